package store

import (
	"context"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
)

// DueGames returns the games whose check is due, earliest first.
func (s *Store) DueGames(ctx context.Context, limit int) ([]domain.DueGame, time.Time, error) {
	var due []domain.DueGame
	var now time.Time
	b := indexed()
	each(b.Queue(`SELECT clock()`), func() {}, &now)
	collect(b.Queue(`SELECT check_at, `+recordColumns+`
		FROM (SELECT game_id AS id, check_at FROM open_games WHERE check_at <= (SELECT clock()) ORDER BY check_at LIMIT $1::integer) AS page`+
		pageJoins+` ORDER BY check_at`, limit), &due, func(row pgx.CollectableRow) (d domain.DueGame, err error) {
		d.Record, err = scanRecordAfter(row, &d.CheckAt)
		return d, err
	})
	err := s.lookUp(ctx, b)
	return due, now, err
}

// DueHeads returns the games whose check is due, earliest first, but for some players'.
func (l lists) DueHeads(ctx context.Context, limit int, except []int32) (heads []catalog.Head, now time.Time, err error) {
	b := indexed()
	each(b.Queue(`SELECT clock()`), func() {}, &now)
	collect(b.Queue(`SELECT `+headColumns+` FROM (
			SELECT check_at AS at, game_id AS id FROM open_games
			WHERE check_at <= (SELECT clock()) AND (ARRAY[x_id, o_id] && $2::integer[]) IS NOT TRUE
			ORDER BY check_at LIMIT $1::integer) AS page`+headJoins+`
		ORDER BY page.at`, limit, except), &heads, scanHead)
	err = l.lookUp(ctx, b)
	return heads, now, err
}

// nameWriter must come before a statement that may put off a check. Without it, a trigger takes
// the transaction for an earlier server's, and silently drops the whole update of the row.
func nameWriter(b *batch) {
	b.Queue(`SELECT set_config('tictactoe.writer', $1, true)`, strconv.Itoa(writer))
}

// Postpone moves checks, and counts those that it moved. It passes over a game
// that another transaction holds, so it never waits and never deadlocks.
func (s *Store) Postpone(ctx context.Context, checks []domain.Postponement) (moved int, err error) {
	if len(checks) == 0 {
		return 0, nil
	}
	b := indexed()
	nameWriter(b)
	for _, check := range checks {
		each(b.Queue(`UPDATE open_games SET check_at = $3::timestamptz WHERE game_id = (
				SELECT game_id FROM open_games WHERE game_id = $1 AND (check_at = $2::timestamptz) IS TRUE FOR NO KEY UPDATE SKIP LOCKED)
			RETURNING true`, check.Game, check.From, zeronull.Timestamptz(check.To)), func() { moved++ }, nil)
	}
	err = s.lookUp(ctx, b)
	return moved, err
}

// soonerSQL is a check_at that is due. It always differs from the one before, so that a
// sweeper which read the game before this change cannot postpone it.
const soonerSQL = `least(check_at, clock()) - interval '1 microsecond'`

// checkNowSQL makes the open games that meet a condition due. It waits for no game that
// another transaction holds: whoever next reads or checks that one does what is due.
func checkNowSQL(condition string) string {
	return `UPDATE open_games SET check_at = ` + soonerSQL + ` WHERE game_id = ANY(ARRAY(
		SELECT game_id FROM open_games WHERE ` + condition + ` FOR NO KEY UPDATE SKIP LOCKED))`
}
