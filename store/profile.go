package store

import (
	"context"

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
				s.Variant, err = domain.ParseVariant(variant)
			}
			return s, err
		})
	err := s.send(ctx, b)
	return standings, err
}
