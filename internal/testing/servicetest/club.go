// Package servicetest gives a test the services on a real PostgreSQL database of its
// own, with no HTTP between them. The limits are those that are shipped, except for
// DatabaseTimeout, and no background job runs.
//
// A package that uses it calls pgtest.Main from its TestMain.
//
// It may import any package, and no part of the product imports it.
package servicetest

import (
	"context"
	"log/slog"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/store"
)

// Club is a Service and its store, with short ways to play on it.
type Club struct {
	Service *domain.Service
	Store   *store.Store

	t      testing.TB
	config app.Config
	conn   *pgx.Conn // for the test's own SQL, from its own goroutine
}

// Start returns a club on a fresh database. Each option changes its configuration.
func Start(t testing.TB, options ...func(*app.Config)) *Club {
	t.Helper()
	config := app.Config{
		DatabaseURL: NewDatabase(t), DatabaseTimeout: DatabaseTimeout,
		RateLimit: domain.DefaultRateLimit, Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
	for _, option := range options {
		option(&config)
	}
	conn, err := pgx.Connect(t.Context(), config.DatabaseURL)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return (&Club{t: t, config: config, conn: conn}).Second()
}

// Second returns a club that shares only the database, as another server or a restarted one does.
func (c *Club) Second() *Club {
	c.t.Helper()
	db := OpenStore(c.t, c.config.DatabaseURL)
	return &Club{Service: app.NewService(db, c.config), Store: db, t: c.t, config: c.config, conn: c.conn}
}

// Register signs a player up.
func (c *Club) Register(name string) domain.Player {
	c.t.Helper()
	login, err := c.Service.Register(c.t.Context(), domain.SignUp{Name: name})
	require.NoError(c.t, err)
	return login.Player
}

// Standings returns a player's standing in each variant, most played first.
func (c *Club) Standings(name string) []domain.VariantStanding {
	c.t.Helper()
	profile, err := c.Service.Profile(c.t.Context(), name)
	require.NoError(c.t, err)
	return profile.Variants
}

// Explore reads the explorer, once it holds all finished games.
func (c *Club) Explore(filter domain.ExplorerFilter) domain.Exploration {
	c.t.Helper()
	require.NoError(c.t, c.Store.FoldQueue(c.t.Context()))
	found, err := c.Service.Explore(c.t.Context(), filter)
	require.NoError(c.t, err)
	return found
}

// Listed returns the ids of the games that match, newest first, read in short pages.
func (c *Club) Listed(filter domain.GameFilter) []string {
	c.t.Helper()
	return IDs(All(c.t, 2, func(page domain.PageRequest) (domain.Page[*domain.Game], error) {
		return c.Service.Games(c.t.Context(), filter, page)
	})...)
}

// IDs returns the games' ids.
func IDs(games ...*domain.Game) (ids []string) {
	for _, game := range games {
		ids = append(ids, game.ID)
	}
	return ids
}

// All follows a list's cursor to its end and returns the items of all pages.
func All[T any](t testing.TB, limit int, read func(domain.PageRequest) (domain.Page[T], error)) (items []T) {
	t.Helper()
	seen := map[string]bool{}
	for cursor := ""; ; {
		page, err := read(domain.PageRequest{Limit: &limit, Cursor: cursor})
		require.NoError(t, err)
		require.LessOrEqual(t, len(page.Items), limit)
		if items, cursor = append(items, page.Items...), page.NextCursor; cursor == "" {
			return items
		}
		require.False(t, seen[cursor], "the cursor goes round in a circle")
		seen[cursor] = true
	}
}
