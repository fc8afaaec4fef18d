package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
)

// Months counts a player's latest results. It leaves out the variants that this release cannot read.
func (s directoryStore) Months(ctx context.Context, player int32, latest int) (months []directory.Month, more bool, err error) {
	var variant string
	var m directory.Month
	b := indexed()
	each(b.Queue(`
		SELECT variant, date_trunc('month', finished_at AT TIME ZONE 'UTC') AS month, `+tallySQL+`
		FROM (SELECT variant, finished_at, result FROM player_results
			WHERE player_id = $1 ORDER BY finished_at DESC LIMIT $2::integer) AS latest
		WHERE result IS NOT NULL GROUP BY variant, month ORDER BY month`, player, latest),
		func() {
			if m.Variant, _ = domain.ParseVariant(variant); m.Variant != (domain.Variant{}) {
				months = append(months, m)
			}
		}, &variant, &m.Start, &m.Wins, &m.Draws, &m.Losses)
	each(b.Queue(`SELECT EXISTS (SELECT FROM player_results WHERE player_id = $1 ORDER BY finished_at DESC OFFSET $2::integer)`,
		player, latest), func() {}, &more)
	err = s.send(ctx, b)
	return months, more, err
}

// Starts returns how a player's latest games began. Their seats come from results, which has those after any swap.
func (s directoryStore) Starts(ctx context.Context, q directory.StartQuery) (starts []directory.Start, err error) {
	b := indexed()
	collect(b.Queue(`
		SELECT (SELECT x_id IS NOT DISTINCT FROM $1 FROM results WHERE game_id = t.game_id)
				= (SELECT first_mark = 'X' FROM games WHERE id = t.game_id),
			ARRAY(SELECT "row" * 64 + col FROM moves WHERE game_id = t.game_id AND kind = 'place' ORDER BY seq LIMIT $5::integer),
			result::text
		FROM (SELECT game_id, finished_at, variant, result FROM player_results
			WHERE player_id = $1 ORDER BY finished_at DESC LIMIT $3::integer) AS t
		WHERE variant = $2 AND result IS NOT NULL ORDER BY finished_at DESC LIMIT $4::integer`,
		q.Player, q.Variant.String(), q.Among, q.Limit, q.Plies),
		&starts, func(row pgx.CollectableRow) (start directory.Start, err error) {
			var packed []int32
			err = row.Scan(&start.MovedFirst, &packed, (*string)(&start.Result))
			start.Moves = unpackCells(packed)
			return start, err
		})
	err = s.send(ctx, b)
	return starts, err
}
