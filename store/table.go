package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// Table returns a page of a leaderboard.
func (s *Store) Table(ctx context.Context, q domain.TableQuery) ([]domain.TableRow, error) {
	args := pgx.NamedArgs{"variant": q.Variant.String(), "from": q.Period.From, "to": q.Period.To, "limit": q.Limit}
	var start where
	if q.Start != nil {
		args["score"], args["player"] = q.Start.Value, q.Start.Key
		start = where{`(halves < @score::bigint OR halves = @score AND player_id >= @player::bigint)`}
	}
	w := where{`variant = @variant AND rated AND NOT aborted`}
	w.during("finished_at", q.Period)
	var rows []domain.TableRow
	b := &batch{}
	collect(b.Queue(`
		WITH tally AS (
			SELECT player_id, count(*) FILTER (WHERE winner = mark) AS wins, count(*) FILTER (WHERE winner IS NULL) AS draws,
				count(*) FILTER (WHERE winner <> mark) AS losses
			FROM results, LATERAL (VALUES (x_id, 'X'), (o_id, 'O')) AS side(player_id, mark)`+w.String()+` GROUP BY player_id),
		ranked AS (SELECT *, 2 * wins + draws AS halves, rank() OVER (ORDER BY 2 * wins + draws DESC) FROM tally
			WHERE player_id NOT IN (SELECT id FROM players WHERE banned OR deleted)),
		page AS (SELECT * FROM ranked`+start.String()+` ORDER BY halves DESC, player_id LIMIT @limit::integer)
		SELECT rank, id, public_id, name, halves / 2.0::float8, rating, deviation, page.wins, page.draws, page.losses
		FROM page JOIN players ON id = page.player_id JOIN standings AS s ON s.player_id = id AND variant = @variant
		ORDER BY halves DESC, id`, args), &rows, func(row pgx.CollectableRow) (r domain.TableRow, err error) {
		err = row.Scan(&r.Rank, &r.Player.Key, &r.Player.ID, &r.Player.Name, &r.Score, &r.Rating, &r.Deviation, &r.Wins, &r.Draws, &r.Losses)
		return r, err
	})
	err := s.report(ctx, func(ctx context.Context) error { return b.send(ctx, s.pool) })
	return rows, err
}
