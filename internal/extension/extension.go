// Package extension names the inner parts of a domain.Service that features in other
// packages build on. domain.Extend hands them out.
//
// It may import domain/game, internal/account, internal/live and internal/study.
package extension

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/live"
	"github.com/tictactoe/tictactoe/internal/study"
)

// Judge decides a request, and returns the rows to append to the game. It returns none for a
// request that has been met already. It must not change the game, and is called again
// whenever another writer came first.
type Judge func(g *game.Game) ([]game.Entry, error)

// Warner is told of games whose deadline is near.
type Warner interface {
	Warn(ctx context.Context, games []*game.Game) error
}

// Hooks are the inner parts of one service.
type Hooks struct {
	// Act appends the rows that a Judge returns, if the rules allow them, and tells the game's
	// streams. It returns the game after them, and reports whether there were any.
	Act func(ctx context.Context, id string, decide Judge) (*game.Game, bool, error)
	// Computer holds the search pools, which all of a server's searches share.
	Computer *study.Computer
	Reviews  *study.Reviews
	Accounts *account.Service
	// AskRematch is the service's Rematch for a new game that is always a challenge.
	AskRematch func(ctx context.Context, caller game.Player, id string) (*game.Game, bool, error)
	// Branch starts a game against the computer on the terms and seats of a record, with the place and
	// swap rows among its first seq rows. It reports false if the caller has used the key before.
	Branch func(ctx context.Context, caller game.Player, from *game.Record, seq int, key string) (*game.Game, bool, error)
	// OnWarning names who is told of the games whose Warning has passed. It may be told of one
	// turn more than once, and is told again if it fails. Call it before the service's Run.
	OnWarning func(Warner)
	// ForgetNames empties the cache of games, so that the next answers have the players' present names.
	ForgetNames func()
	// Streams holds the limits that all of a server's streams share.
	Streams *live.Hub
	// Repeat runs a background job until ctx ends, and logs when it starts and stops failing.
	Repeat func(ctx context.Context, name string, interval time.Duration, job func(context.Context) error)
}
