package leaderboard

import (
	"cmp"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// Profile is a player with a standing in each variant played, most played first.
type Profile struct {
	Player   game.Player
	Variants []VariantStanding
}

// Profile returns the named player's profile.
func (s *Service) Profile(ctx context.Context, name string) (Profile, error) {
	player, err := s.accounts.Player(ctx, name)
	if err != nil {
		return Profile{}, err
	}
	variants, err := s.store.Standings(ctx, player.Key)
	return Profile{Player: player, Variants: variants}, err
}

// RatingPoint is a player's standing just after a game.
type RatingPoint struct {
	GameID   string
	Opponent game.Player
	Result   game.Result
	Standing
}

// RatingQuery asks for a player's RatingPoints in a variant, oldest first.
type RatingQuery struct {
	Player  int32
	Variant game.Variant
	From    time.Time
	Limit   int
	// Newest takes the last Limit points in place of the first.
	Newest bool
}

// Ratings lists a player's rating after each game in a variant, oldest first.
func (s *Service) Ratings(ctx context.Context, name string, variant game.Variant, page paging.Request) (paging.Page[RatingPoint], error) {
	const list = "ratings"
	limit, start, err := paging.Resolve(list, page)
	if err != nil {
		return paging.Page[RatingPoint]{}, err
	}
	player, err := s.accounts.Player(ctx, name)
	if err != nil {
		return paging.Page[RatingPoint]{}, err
	}
	query := RatingQuery{Player: player.Key, Variant: cmp.Or(variant, game.DefaultVariant()), Limit: limit + 1}
	if start != nil {
		query.From = time.UnixMicro(start.Value)
	}
	points, err := s.store.Ratings(ctx, query)
	return paging.Cut(list, points, limit, func(p RatingPoint) paging.Position { return paging.Position{Value: p.LastGame.UnixMicro()} }), err
}

// LatestRatings returns a player's rating after each of their last games, oldest first.
func (s *Service) LatestRatings(ctx context.Context, player game.Player, variant game.Variant, games int) ([]RatingPoint, error) {
	return s.store.Ratings(ctx, RatingQuery{Player: player.Key, Variant: variant, Limit: games, Newest: true})
}

// Versus counts a player's results in all finished games against another, rated
// or not. A zero variant is all of them.
func (s *Service) Versus(ctx context.Context, name, other string, variant game.Variant) (game.Tally, error) {
	var keys [2]int32
	for i, name := range [...]string{name, other} {
		player, err := s.accounts.Player(ctx, name)
		if game.CodeOf(err) == game.CodeNotFound {
			err = game.Errorf(game.CodeNotFound, "There is no player named %.40q.", name)
		}
		if err != nil {
			return game.Tally{}, err
		}
		keys[i] = player.Key
	}
	return s.store.Versus(ctx, keys[0], keys[1], variant)
}
