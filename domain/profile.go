package domain

import (
	"cmp"
	"context"
	"time"
)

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

// RatingPoint is a player's standing just after a game.
type RatingPoint struct {
	GameID   string
	Opponent Player
	Result   Result
	Standing
}

// RatingQuery asks for a player's RatingPoints in a variant, oldest first.
type RatingQuery struct {
	Player  int32
	Variant Variant
	From    time.Time
	Limit   int
	// Newest takes the last Limit points in place of the first.
	Newest bool
}

// Ratings lists a player's rating after each game in a variant, oldest first.
func (s *Service) Ratings(ctx context.Context, name string, variant Variant, page PageRequest) (Page[RatingPoint], error) {
	const list = "ratings"
	limit, start, err := page.resolve(list)
	if err != nil {
		return Page[RatingPoint]{}, err
	}
	player, err := s.Player(ctx, name)
	if err != nil {
		return Page[RatingPoint]{}, err
	}
	query := RatingQuery{Player: player.Key, Variant: cmp.Or(variant, DefaultVariant()), Limit: limit + 1}
	if start != nil {
		query.From = time.UnixMicro(start.Value)
	}
	points, err := s.cfg.Tables.Ratings(ctx, query)
	return paginate(list, points, limit, func(p RatingPoint) Position { return Position{Value: p.LastGame.UnixMicro()} }), err
}

// LatestRatings returns a player's rating after each of their last games, oldest first.
func (s *Service) LatestRatings(ctx context.Context, player Player, variant Variant, games int) ([]RatingPoint, error) {
	return s.cfg.Tables.Ratings(ctx, RatingQuery{Player: player.Key, Variant: variant, Limit: games, Newest: true})
}

// Versus counts a player's results in all finished games against another, rated
// or not. A zero variant is all of them.
func (s *Service) Versus(ctx context.Context, name, other string, variant Variant) (Tally, error) {
	var keys [2]int32
	for i, name := range [...]string{name, other} {
		player, err := s.Player(ctx, name)
		if CodeOf(err) == CodeNotFound {
			err = Errorf(CodeNotFound, "There is no player named %.40q.", name)
		}
		if err != nil {
			return Tally{}, err
		}
		keys[i] = player.Key
	}
	return s.cfg.Tables.Versus(ctx, keys[0], keys[1], variant)
}
