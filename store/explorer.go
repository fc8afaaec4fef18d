package store

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

const foldBatch = 5000

// openingSQL selects the first moves of t.game_id: one more than the deepest position in explorer has.
const openingSQL = marksSQL + ` LIMIT 10)`

const _ = uint(10 - 1 - domain.ExplorerPlies) // openingSQL must reach that deep.

func unpackCells(packed []int32) []domain.Cell {
	cells := make([]domain.Cell, len(packed))
	for i, n := range packed {
		cells[i] = domain.Cell{Row: int(n / 64), Col: int(n % 64)}
	}
	return cells
}

type stepKey struct {
	variant domain.Variant
	step    domain.Step
}

// stepCounts are changes to the explorer.
type stepCounts map[stepKey]domain.Tally

// add counts a game with the given result for its first player, weight times.
func (c stepCounts) add(v domain.Variant, moves []domain.Cell, result domain.Result, weight int) {
	tally := domain.TallyOf(result, weight)
	for _, step := range domain.Steps(v, moves) {
		key := stepKey{v, step}
		c[key] = c[key].Plus(tally)
	}
}

// addQueued queues a statement that returns rows t of explorer_queue, and counts
// their games with sign times their weight. It tells seen the variant of each row, and
// whether this release knows it.
func (c stepCounts) addQueued(b *batch, queued string, sign int, seen func(variant string, known bool), args ...any) {
	var name, result string
	var weight int
	var packed []int32
	variants := map[string]domain.Variant{}
	each(b.Queue(`WITH t AS (`+queued+`)
		SELECT coalesce((SELECT variant FROM games WHERE id = t.game_id), ''), result::text, weight, `+openingSQL+` FROM t`, args...), func() {
		if _, ok := variants[name]; !ok {
			variants[name], _ = domain.ParseVariant(name) // A row that names no game counts for nothing.
		}
		known := variants[name] != domain.Variant{}
		if seen(name, known); known {
			c.add(variants[name], unpackCells(packed), domain.Result(result), sign*weight)
		}
	}, &name, &result, &weight, &packed)
}

type explorerRow struct {
	Variant    string `json:"variant"`
	Position   string `json:"position"`
	Cell       int    `json:"cell"`
	FirstWins  int    `json:"first_wins"`
	Draws      int    `json:"draws"`
	SecondWins int    `json:"second_wins"`
}

func (c stepCounts) rows() []explorerRow {
	rows := make([]explorerRow, 0, len(c))
	for key, t := range c {
		rows = append(rows, explorerRow{key.variant.String(), byteaText(key.step.Position), key.step.Cell, t.Wins, t.Draws, t.Losses})
	}
	return rows
}

func byteaText(bytes string) string { return `\x` + hex.EncodeToString([]byte(bytes)) }

// FoldQueue adds the queued games to the explorer and to the index of positions. While
// that index lacks older games, each call adds some of those too.
func (s *Store) FoldQueue(ctx context.Context) error {
	return cmp.Or(s.foldExplorer(ctx), s.indexPositions(ctx))
}

// foldExplorer adds the queued games to the explorer. Every game goes through the
// empty board's rows, so one server at a time does this, many games at once. A game of a
// variant that this release does not know stays queued for a server that does.
func (s *Store) foldExplorer(ctx context.Context) error {
	var last int64
	b := indexed()
	each(b.Queue(`SELECT coalesce(max(id), 0) FROM explorer_queue`), func() {}, &last)
	err := s.send(ctx, b)
	for folded := foldBatch; err == nil && last > 0 && folded == foldBatch; {
		err = s.watched(ctx, reportTimeout, func(ctx context.Context) error {
			return s.transact(ctx, func(tx pgx.Tx) (err error) {
				folded, err = s.fold(ctx, tx, last)
				return err
			})
		})
		if errors.Is(err, errUnreadable) { // The next try passes over them.
			folded, err = foldBatch, nil
		}
	}
	return err
}

func (s *Store) unknownVariantNames() (names []string) {
	for name := range s.unknownVariants.Range {
		names = append(names, name.(string))
	}
	return names
}

func (s *Store) fold(ctx context.Context, tx pgx.Tx, last int64) (folded int, err error) {
	var unreadable error
	seen := func(variant string, known bool) {
		if folded++; !known && variant != "" {
			s.unknownVariants.Store(variant, true)
			unreadable = errUnreadable
		}
	}
	counts := stepCounts{}
	b := indexed()
	b.Queue(`SELECT pg_advisory_xact_lock(` + explorerLock + `)`)
	counts.addQueued(b, `DELETE FROM explorer_queue WHERE id = ANY(ARRAY(
			SELECT id FROM explorer_queue AS q
			WHERE id <= $1 AND ($3::text[] IS NULL OR ((SELECT variant FROM games WHERE id = q.game_id) = ANY($3)) IS NOT TRUE)
			ORDER BY id LIMIT $2::integer))
		RETURNING *`, 1, seen, last, foldBatch, s.unknownVariantNames())
	if err := cmp.Or(b.send(ctx, tx), unreadable); err != nil || len(counts) == 0 {
		return folded, err
	}
	b = &batch{}
	b.Queue(insertSQL("explorer", explorerColumns)+`
		ON CONFLICT (variant, position, cell) DO UPDATE SET first_wins = explorer.first_wins + excluded.first_wins,
			draws = explorer.draws + excluded.draws, second_wins = explorer.second_wins + excluded.second_wins`, jsonRows[explorerRow](counts.rows()))
	return folded, b.send(ctx, tx)
}

// Outcomes returns how games went on from a position: everyone's from the
// explorer's table, and one player's by replaying their games.
func (s *Store) Outcomes(ctx context.Context, v domain.Variant, position string, player int32) (map[int]domain.Tally, error) {
	outcomes := map[int]domain.Tally{}
	reset := func() { clear(outcomes) }
	b := indexed()
	if player == 0 {
		var cell int
		var t domain.Tally
		eachAfresh(b.Queue(`SELECT cell, first_wins, draws, second_wins FROM explorer WHERE variant = $1 AND position = $2::text::bytea`,
			v.String(), byteaText(position)), reset, func() { outcomes[cell] = t }, &cell, &t.Wins, &t.Draws, &t.Losses)
		return outcomes, s.mayLag().send(ctx, b)
	}
	var first, winner string
	var packed []int32
	ply := len(position) / 2
	eachAfresh(b.Queue(`SELECT (SELECT first_mark FROM games WHERE id = t.game_id),
			coalesce((SELECT winner FROM results WHERE game_id = t.game_id), ''), `+openingSQL+`
		FROM player_results AS t WHERE player_id = $1 AND variant = $2 AND result IS NOT NULL`, player, v.String()), reset, func() {
		if steps := domain.Steps(v, unpackCells(packed)); ply < len(steps) && steps[ply].Position == position {
			result := domain.ResultOf(domain.Mark(first), domain.Mark(winner))
			outcomes[steps[ply].Cell] = outcomes[steps[ply].Cell].Plus(domain.TallyOf(result, 1))
		}
	}, &first, &winner, &packed)
	return outcomes, s.mayLag().report(ctx, b)
}
