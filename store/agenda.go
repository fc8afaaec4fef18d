package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/catalog"
)

// AwaitingHeads returns games in which it is a player's turn, the likeliest to be urgent first, and counts them all.
func (l lists) AwaitingHeads(ctx context.Context, player int32, limit int) (heads []catalog.Head, total int, err error) {
	b := indexed()
	collect(b.Queue(`
		WITH turns AS (
			SELECT game_id AS id, time_limit, clock_initial, coalesce(
				(SELECT at FROM moves WHERE game_id = t.game_id AND kind IN ('place', 'join', 'swap') ORDER BY seq DESC LIMIT 1),
				created_at) AS at
			FROM open_games AS t, LATERAL (SELECT time_limit, clock_initial FROM games WHERE id = t.game_id LIMIT 1) AS g
			WHERE `+turnSQL+`)
		SELECT page.total, `+headColumns+` FROM (
			SELECT id, at, count(*) OVER () AS total,
				row_number() OVER (ORDER BY clock_initial IS NULL, at + time_limit * interval '1 second' NULLS LAST, at, id) AS rank
			FROM turns ORDER BY rank LIMIT @limit::integer) AS page`+headJoins+`
		ORDER BY rank`, pgx.NamedArgs{"turn": player, "limit": limit}),
		&heads, func(row pgx.CollectableRow) (catalog.Head, error) { return scanHeadAfter(row, &total) })
	err = l.send(ctx, b)
	return heads, total, err
}
