package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// Standings returns a player's standing in each variant, most played first.
func (s *Store) Standings(ctx context.Context, player int32) ([]domain.VariantStanding, error) {
	var standings []domain.VariantStanding
	b := indexed()
	collect(b.Queue(`SELECT variant, last_game, `+figureColumns+` FROM standings
		WHERE player_id = $1 ORDER BY wins + draws + losses DESC, variant`, player),
		&standings, func(row pgx.CollectableRow) (s domain.VariantStanding, err error) {
			var variant string
			if err = row.Scan(standingFields(&s.Standing, &variant)...); err == nil {
				s.Variant, _ = domain.ParseVariant(variant) // One that this release does not know is left out.
			}
			return s, err
		})
	err := s.send(ctx, b)
	return slices.DeleteFunc(standings, func(s domain.VariantStanding) bool { return s.Variant == domain.Variant{} }), err
}

// Ratings returns a player's standing after each rated game, oldest first.
func (s *Store) Ratings(ctx context.Context, q domain.RatingQuery) ([]domain.RatingPoint, error) {
	order := `finished_at`
	if q.Newest {
		order += ` DESC`
	}
	var points []domain.RatingPoint
	b := indexed()
	collect(b.Queue(`SELECT (SELECT public_id FROM games WHERE id = game_id), o.public_id, o.name, result::text, finished_at, `+figureColumns+`
		FROM (SELECT * FROM player_results WHERE player_id = $1 AND variant = $2 AND rating IS NOT NULL AND finished_at >= $3::timestamptz
			ORDER BY `+order+` LIMIT $4::integer) AS page, LATERAL (SELECT * FROM players WHERE id = opponent_id LIMIT 1) AS o
		ORDER BY finished_at`, q.Player, q.Variant.String(), q.From, q.Limit),
		&points, func(row pgx.CollectableRow) (p domain.RatingPoint, err error) {
			err = row.Scan(standingFields(&p.Standing, &p.GameID, &p.Opponent.ID, &p.Opponent.Name, (*string)(&p.Result))...)
			return p, err
		})
	err := s.send(ctx, b)
	return points, err
}

// tallySQL counts rows of player_results.
const tallySQL = `count(*) FILTER (WHERE result = 'win'), count(*) FILTER (WHERE result = 'draw'), count(*) FILTER (WHERE result = 'loss')`

// Versus counts a player's results against an opponent, in one variant or in all.
func (s *Store) Versus(ctx context.Context, player, opponent int32, variant domain.Variant) (domain.Tally, error) {
	var t domain.Tally
	b := indexed()
	each(b.Queue(`SELECT `+tallySQL+` FROM player_results WHERE player_id = $1 AND opponent_id = $2 AND ($3::boolean OR variant = $4)`,
		player, opponent, variant == domain.Variant{}, variant.String()), func() {}, &t.Wins, &t.Draws, &t.Losses)
	err := s.send(ctx, b)
	return t, err
}
