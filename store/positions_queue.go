package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// indexGames and indexRows bound one transaction: its games, and about how many rows their logs have.
	indexGames = 5000
	indexRows  = 150_000
	// backlogGames is how many games from before the index are queued at a time.
	backlogGames = 4000
)

// marksSQL selects the moves of t.game_id as row*64 + col. A limit may follow, and then a bracket must.
const marksSQL = `ARRAY(SELECT coalesce("row" * 64 + col, 0) FROM moves WHERE game_id = t.game_id AND kind = 'place' ORDER BY seq`

// queueBacklogSQL moves the newest $1 games of the backlog to the queue, unless another server is doing so.
const queueBacklogSQL = `
	WITH backlog AS (SELECT last_game FROM position_backlog FOR UPDATE SKIP LOCKED),
	part AS (SELECT game_id, finished_at FROM results WHERE game_id <= (SELECT max(last_game) FROM backlog) ORDER BY game_id DESC LIMIT $1::integer),
	queued AS (INSERT INTO position_queue (game_id, finished_at) TABLE part),
	rest AS (INSERT INTO position_backlog (last_game) SELECT min(game_id) - 1 FROM part HAVING count(*) = $1::integer)
	DELETE FROM position_backlog WHERE last_game IN (TABLE backlog)`

// indexPositions queues a part of the backlog, and then indexes all games that are queued by now.
func (s *Store) indexPositions(ctx context.Context) error {
	var last int64
	var backlog bool
	look := func(b *batch) error {
		each(b.Queue(`SELECT coalesce(max(id), 0), EXISTS (TABLE position_backlog) FROM position_queue`), func() {}, &last, &backlog)
		return s.send(ctx, b)
	}
	err := look(indexed())
	if err == nil && backlog {
		b := indexed()
		b.Queue(queueBacklogSQL, backlogGames)
		err = look(b)
	}
	for after := int64(0); err == nil && after < last; {
		err = s.watched(ctx, reportTimeout, func(ctx context.Context) error {
			return s.transact(ctx, func(tx pgx.Tx) (err error) {
				after, err = s.indexSome(ctx, tx, after, last)
				return err
			})
		})
	}
	return err
}

// indexSome takes the first rows of the queue between two ids, and returns the id that it has reached.
// A game of a variant that this release does not know stays queued for a server that does.
func (s *Store) indexSome(ctx context.Context, tx pgx.Tx, after, last int64) (reached int64, err error) {
	var (
		game       int64
		finishedAt time.Time
		name       string
		gone       bool
		marks      []int32
		done       []int64
		edits      []edit
	)
	reached = last // if there are none
	b := indexed()
	b.Queue(`SELECT pg_advisory_xact_lock(` + positionLock + `)`)
	each(b.Queue(`
		SELECT id, game_id, finished_at, coalesce((SELECT variant FROM games WHERE id = t.game_id), ''),
			finished_at IS DISTINCT FROM (SELECT finished_at FROM results WHERE game_id = t.game_id), `+marksSQL+`)
		FROM (
			SELECT *, sum(least(coalesce((SELECT max(seq) FROM moves WHERE game_id = q.game_id), 0), $5::integer)) OVER (ORDER BY id) AS rows_so_far
			FROM (
				SELECT id, game_id, finished_at FROM position_queue AS q
				WHERE id > $1 AND id <= $2 AND ($3::text[] IS NULL OR ((SELECT variant FROM games WHERE id = q.game_id) = ANY($3)) IS NOT TRUE)
				ORDER BY id LIMIT $4::integer) AS q) AS t
		WHERE rows_so_far <= $5::integer ORDER BY id`, after, last, s.unknownVariantNames(), indexGames, indexRows), func() {
		switch v, err := domain.ParseVariant(name); {
		case name == "": // A row that names no game counts for nothing.
		case err != nil:
			s.unknownVariants.Store(name, true)
			return
		default:
			for _, hash := range positionHashes(v, unpackCells(marks)) {
				edits = append(edits, edit{entry{hash, finishedAt.UnixMicro(), game}, gone})
			}
		}
		done = append(done, reached)
	}, &reached, &game, &finishedAt, &name, &gone, &marks)
	if err := b.send(ctx, tx); err != nil {
		return after, err
	}
	if err := editIndex(ctx, tx, edits); err != nil {
		return after, err
	}
	_, err = tx.Exec(ctx, `DELETE FROM position_queue WHERE id = ANY($1::bigint[])`, done)
	return reached, err
}
