// Package leaderboard rates games, and reads tables, profiles and the history of ratings.
//
// It may import domain/game, internal/account, internal/paging and internal/rating.
package leaderboard

import (
	"context"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Store reads what is derived from finished, rated games.
type Store interface {
	Table(ctx context.Context, query TableQuery) ([]TableRow, error)
	Standings(ctx context.Context, player int32) ([]VariantStanding, error)
	Ratings(ctx context.Context, query RatingQuery) ([]RatingPoint, error)
	Versus(ctx context.Context, player, opponent int32, variant game.Variant) (game.Tally, error)
}

// Service reads tables and profiles. It is safe for concurrent use.
type Service struct {
	store    Store
	accounts *account.Service
}

// New returns a Service.
func New(store Store, accounts *account.Service) *Service {
	return &Service{store: store, accounts: accounts}
}
