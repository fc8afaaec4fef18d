// Package catalog lists and exports games. A list costs little however long its
// games are: the store sends only short logs with it, and the state of a long game
// is kept from the last time that it was replayed.
//
// It may import domain/game, internal/account, internal/limit and internal/paging.
package catalog

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// Store finds games.
type Store interface {
	// Heads returns the games that match, newest first.
	Heads(ctx context.Context, query Query) ([]Head, error)
	// DueHeads returns the games whose deadline is due to be checked, earliest first and
	// without those of some players. It also returns the store's time before it read them.
	DueHeads(ctx context.Context, limit int, except []int32) ([]Head, time.Time, error)
	// LoadGames returns the records with these keys that it can read, in any order.
	LoadGames(ctx context.Context, keys []int64) ([]*game.Record, error)
}

// Head is a game in a list, with its log only if that is short.
type Head struct {
	// Record has the present names of the players.
	Record *game.Record
	// Seq is the length of the whole log, and LastRow the time of its last row.
	Seq     int
	LastRow time.Time
	// At is the time by which the list is ordered.
	At time.Time
	// Unreadable says why this server cannot read the game, as when a later release
	// stored it. The Record then has only its key, id and players.
	Unreadable error
}

func (h Head) position() paging.Position {
	return paging.Position{Value: h.At.UnixMicro(), Key: h.Record.Key}
}

// Catalog reads lists of games. It is safe for concurrent use.
type Catalog struct {
	store    Store
	accounts *account.Service
	logger   *slog.Logger
	replayed *lru.Cache[int64, *game.Game]
}

// New returns a Catalog.
func New(store Store, accounts *account.Service, logger *slog.Logger) *Catalog {
	replayed, _ := lru.New[int64, *game.Game](cacheSize) // Fails only for a size below 1.
	return &Catalog{store: store, accounts: accounts, logger: logger, replayed: replayed}
}

// mayLag returns a Catalog for one series of reads that may be a few seconds old, if the store
// has a standby for those. None of them sees an older state than the one before.
func (c *Catalog) mayLag() *Catalog {
	store, ok := c.store.(interface{ MayLag() Store })
	if !ok {
		return c
	}
	return &Catalog{store: store.MayLag(), logger: c.logger} // It has no cache, so it can spoil none.
}

// List returns a page of games, newest first. It leaves out a game that cannot be read.
// A search by position may lag.
func (c *Catalog) List(ctx context.Context, filter Filter, page paging.Request) (none paging.Page[*game.Game], err error) {
	const list = "games"
	size, start, err := paging.Resolve(list, page)
	if err != nil {
		return none, err
	}
	query, err := c.query(ctx, filter)
	if errors.Is(err, account.ErrNobody) {
		return none, nil
	}
	if err != nil {
		return none, err
	}
	query.Start, query.Limit = start, size+1
	source := c
	if query.Position != nil {
		source = c.mayLag()
	}
	heads, err := source.store.Heads(ctx, query)
	if err != nil {
		return none, err
	}
	cut := paging.Cut(list, heads, size, Head.position)
	games, err := c.Games(ctx, cut.Items)
	return paging.Page[*game.Game]{Items: readable(games), NextCursor: cut.NextCursor}, err
}

func readable(games []*game.Game) []*game.Game {
	return slices.DeleteFunc(games, func(g *game.Game) bool { return g == nil })
}
