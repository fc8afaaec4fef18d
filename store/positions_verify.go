package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// checkedGroups bounds the memory of a positionCheck. With more games than that, neighbours share a sum.
const checkedGroups = 1 << 18

// digest sums up some entries, in any order.
type digest struct {
	entries int
	sum     uint64
}

func (d *digest) add(e entry) {
	d.entries++
	d.sum += scramble(scramble(scramble(uint64(e.hash))+uint64(e.at)) + uint64(e.game))
}

// positionCheck compares the index with the logs, by a digest of the entries of each group of games.
type positionCheck struct {
	width          int64 // of a group, in keys
	wanted, stored []digest
	// The index need not be right yet about the games up to backlog, nor about those in excused, which is sorted.
	backlog int64
	excused []int64
	// broken counts the chunks that are damaged, or hold an entry outside their range or of no game.
	broken int
}

func newPositionCheck(ctx context.Context, tx pgx.Tx) (*positionCheck, error) {
	c := &positionCheck{}
	var last int64
	err := tx.QueryRow(ctx, `SELECT (SELECT coalesce(max(id), 0) FROM games), (SELECT coalesce(max(last_game), 0) FROM position_backlog),
		ARRAY(SELECT game_id FROM position_queue ORDER BY 1)`).Scan(&last, &c.backlog, &c.excused)
	c.width = last/checkedGroups + 1
	c.wanted, c.stored = make([]digest, last/c.width+1), make([]digest, last/c.width+1)
	return c, err
}

// excuse passes over a game whose log is damaged.
func (c *positionCheck) excuse(game int64) {
	i, _ := slices.BinarySearch(c.excused, game)
	c.excused = slices.Insert(c.excused, i, game)
}

func (c *positionCheck) due(game int64) bool {
	_, excused := slices.BinarySearch(c.excused, game)
	return game > c.backlog && !excused
}

// expect notes the entries of a game that is over.
func (c *positionCheck) expect(g *domain.Game, moves []domain.Cell) {
	if c.due(g.Key) {
		for _, hash := range positionHashes(g.Variant, moves) {
			c.wanted[g.Key/c.width].add(entry{hash, g.FinishedAt.UnixMicro(), g.Key})
		}
	}
}

// known reports whether an entry's game belongs to a group.
func (c *positionCheck) known(e entry) bool {
	return e.game > 0 && e.game/c.width < int64(len(c.stored))
}

func (c *positionCheck) differs(group int64) bool { return c.wanted[group] != c.stored[group] }

// compare reads the whole index, and reports what differs.
func (c *positionCheck) compare(ctx context.Context, tx pgx.Tx, report func(Difference)) error {
	err := eachChunk(ctx, tx, func(ch chunk, whole bool) error {
		for _, e := range ch.entries {
			if !c.known(e) {
				whole = false
			} else if c.due(e.game) {
				c.stored[e.game/c.width].add(e)
			}
		}
		if !whole {
			c.broken++
			report(Difference{Table: "positions", Found: fmt.Sprintf(`{"start":"%x","damaged":true}`, ch.start)})
		}
		return nil
	})
	for group := int64(0); err == nil && group < int64(len(c.stored)); group++ {
		if c.differs(group) {
			d := Difference{Table: "positions", Found: c.describe(group, c.stored), Expected: c.describe(group, c.wanted)}
			if c.width == 1 {
				err = tx.QueryRow(ctx, `SELECT coalesce((SELECT public_id FROM games WHERE id = $1), '')`, group).Scan(&d.Game)
			}
			report(d)
		}
	}
	return err
}

func (c *positionCheck) describe(group int64, digests []digest) string {
	return fmt.Sprintf(`{"first_game":%d,"last_game":%d,"entries":%d,"sum":"%x"}`,
		group*c.width, (group+1)*c.width-1, digests[group].entries, digests[group].sum)
}

// eachChunk visits the index in order. A chunk that is not whole comes without the entries outside its range.
func eachChunk(ctx context.Context, tx pgx.Tx, visit func(c chunk, whole bool) error) error {
	const atOnce = 1000
	for from := []byte{}; ; {
		var chunks []chunk
		b := indexed()
		collect(b.Queue(`SELECT start, entries FROM positions WHERE start >= $1::bytea ORDER BY start LIMIT $2::integer`, from, atOnce+1), &chunks, scanChunk)
		if err := b.send(ctx, tx); err != nil {
			return err
		}
		for i, c := range chunks[:min(len(chunks), atOnce)] {
			size := len(c.entries)
			c.entries = slices.DeleteFunc(c.entries, func(e entry) bool {
				key := e.key()
				return bytes.Compare(key, c.start) < 0 || i+1 < len(chunks) && bytes.Compare(key, chunks[i+1].start) >= 0
			})
			if err := visit(c, size > 0 && len(c.entries) == size); err != nil {
				return err
			}
		}
		if len(chunks) <= atOnce {
			return nil
		}
		from = chunks[atOnce].start
	}
}

// repairPositions takes the games that differed out of the index, and indexes them anew. It holds up no game.
func (s *Store) repairPositions(ctx context.Context, c *positionCheck) error {
	var firsts []int64
	for group := range int64(len(c.stored)) {
		if c.differs(group) {
			firsts = append(firsts, group*c.width)
		}
	}
	if len(firsts) == 0 && c.broken == 0 {
		return nil
	}
	err := s.transact(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(`+positionLock+`)`); err != nil {
			return err
		}
		var last int64 // Games that have ended since the check are in none of its groups.
		if err := tx.QueryRow(ctx, `SELECT coalesce(max(id), 0) FROM games`).Scan(&last); err != nil {
			return err
		}
		err := eachChunk(ctx, tx, func(ch chunk, whole bool) error {
			size := len(ch.entries)
			ch.entries = slices.DeleteFunc(ch.entries, func(e entry) bool {
				return e.game <= 0 || e.game > last || c.known(e) && c.differs(e.game/c.width)
			})
			if whole && len(ch.entries) == size {
				return nil
			}
			return saveChunks([]chunk{ch}).send(ctx, tx)
		})
		if err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO position_queue (game_id, finished_at)
				SELECT game_id, finished_at FROM unnest($1::bigint[]) AS first JOIN results ON game_id >= first AND game_id < first + $2::bigint`, firsts, c.width)
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.indexPositions(ctx)
}
