// Package directory answers the small questions that pages ask in passing: which names start
// with some letters, which boards are played, how a game's players are rated, and how a player does.
//
// It may import domain, internal/account and internal/rating.
package directory

import (
	"context"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/account"
)

// maxNames is the most names that Names returns.
const maxNames = 10

var errNotOffered = domain.Errorf(domain.CodeForbidden, "This server does not list its players and boards.")

// Store finds names, boards, ratings and results.
type Store interface {
	// Names returns the names whose keys start with prefix, in the order of their keys. It
	// leaves out the computer, and banned and deleted players.
	Names(ctx context.Context, prefix string, limit int) ([]string, error)
	// CountVariants counts the games of each variant, and returns the most played first.
	// Its cost grows with the number of games.
	CountVariants(ctx context.Context, limit int) ([]Played, error)
	// ListVariants returns variants that have games. Its cost grows only with limit.
	ListVariants(ctx context.Context, limit int) ([]domain.Variant, error)
	// LastRatings returns each player's last two ratings in a variant, the later one first.
	// Unless until is zero, it leaves out the games that ended after that time.
	LastRatings(ctx context.Context, players []int32, v domain.Variant, until time.Time) (map[int32][]GameRating, error)
	// Months counts the finished ones among a player's latest games, by variant and month in the
	// order of time. It also reports whether they have older games.
	Months(ctx context.Context, player int32, latest int) (months []Month, more bool, err error)
	// Starts returns the games newest first, and reads no more of a log than its first marks.
	Starts(ctx context.Context, query StartQuery) ([]Start, error)
}

// Service is safe for concurrent use. A nil Service refuses everything.
type Service struct {
	store  Store
	census census
}

// New returns a Service on a store.
func New(store Store) *Service { return &Service{store: store, census: census{store: store}} }

// Names returns up to 10 players whose names start with prefix, compared as names are. It leaves
// out the computer, and banned and deleted players. An empty prefix finds nobody.
func (s *Service) Names(ctx context.Context, prefix string) ([]string, error) {
	if s == nil {
		return nil, errNotOffered
	}
	key := strings.TrimSpace(prefix)
	if strings.Trim(key, ".") != "" { // Dots alone are no name, but may start one.
		_, key, _ = account.ParseName(key) // What no name can start with has no key.
	}
	if key == "" {
		return nil, nil
	}
	return s.store.Names(ctx, key, maxNames)
}
