package domain

import "context"

// Profile is a player with a standing in each variant played, most played first.
type Profile struct {
	Player   Player
	Variants []VariantStanding
}

// Profile returns the named player's profile.
func (s *Service) Profile(ctx context.Context, name string) (Profile, error) {
	player, err := s.Player(ctx, name)
	if err != nil {
		return Profile{}, err
	}
	variants, err := s.cfg.Tables.Standings(ctx, player.Key)
	return Profile{Player: player, Variants: variants}, err
}
