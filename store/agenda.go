package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/catalog"
)

// AwaitingHeads returns the most urgent games in which it is a player's turn, and counts
// them all. If the game with the id after is among them, the list starts behind it.
func (l lists) AwaitingHeads(ctx context.Context, player int32, after string, limit int) (heads []catalog.Head, total int, err error) {
	b := indexed()
	collect(b.Queue(`
		WITH turns AS (
			SELECT game_id AS id, public_id, time_limit, coalesce(
				(SELECT at FROM moves WHERE game_id = t.game_id AND kind IN ('place', 'join') ORDER BY seq DESC LIMIT 1),
				created_at) AS at
			FROM open_games AS t, LATERAL (SELECT public_id, time_limit FROM games WHERE id = t.game_id LIMIT 1) AS g
			WHERE `+turnSQL+`),
		ranked AS (SELECT *, row_number() OVER (ORDER BY at + time_limit * interval '1 second' NULLS LAST, at, id) AS rank FROM turns)
		SELECT (SELECT count(*) FROM ranked), `+headColumns+` FROM (
			SELECT *, rank <= coalesce((SELECT rank FROM ranked WHERE public_id = @after), 0) AS passed
			FROM ranked ORDER BY passed, rank LIMIT @limit::integer) AS page`+headJoins+`
		ORDER BY passed, rank`, pgx.NamedArgs{"turn": player, "after": after, "limit": limit}),
		&heads, func(row pgx.CollectableRow) (catalog.Head, error) { return scanHeadAfter(row, &total) })
	err = l.send(ctx, b)
	return heads, total, err
}
