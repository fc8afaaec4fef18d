package store_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/store"
)

// withReplica is a store that has a ReplicaURL, and a service on it.
type withReplica struct {
	*store.Store
	service *domain.Service
}

func openWithReplica(t *testing.T, primary, replica string) withReplica {
	t.Helper()
	logger := slog.New(slog.NewTextHandler(t.Output(), nil))
	db := ok(store.Open(t.Context(), store.Config{URL: primary, ReplicaURL: replica, Timeout: servicetest.DatabaseTimeout, Logger: logger}))(t)
	t.Cleanup(db.Close)
	require.NoError(t, db.Migrate(t.Context()))
	return withReplica{db, app.NewService(db, app.Config{Logger: logger})}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for began := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		require.Less(t, time.Since(began), 30*time.Second, "waiting until %s", what)
	}
}

func (w withReplica) awaitProblem(t *testing.T, want string) {
	t.Helper()
	eventually(t, "the problem is "+want, func() bool { return strings.Contains(w.Replica().Problem, want) })
}

// onStandby repeats a read until the standby has answered all of it.
func (w withReplica) onStandby(t *testing.T, read func()) {
	t.Helper()
	eventually(t, "the standby answers", func() bool {
		before := w.Replica()
		read()
		return w.Replica().Reads > before.Reads && w.Replica().Fallbacks == before.Fallbacks
	})
}

// export returns the ids of all games, and calls meanwhile after the first.
func (w withReplica) export(t *testing.T, meanwhile func()) (ids []string) {
	assert.NoError(t, w.service.Export(t.Context(), domain.GameFilter{}, func(_ *domain.Record, g *domain.Game) error {
		if ids = append(ids, g.ID); len(ids) == 1 && meanwhile != nil {
			meanwhile()
		}
		return nil
	}))
	return ids
}

// startCluster returns a PostgreSQL of the test's own, and a connection to it.
func startCluster(t *testing.T, dir string) (*localpg.DB, *pgx.Conn) {
	t.Helper()
	db := ok(localpg.Start(t.Context(), localpg.Config{DataDir: dir, Settings: map[string]string{
		"fsync": "off", "hot_standby_feedback": "on", "max_standby_streaming_delay": "0",
	}}))(t)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	conn := ok(pgx.Connect(t.Context(), db.URL()))(t)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return db, conn
}

func TestAStoreOpensWhileItsStandbyIsDown(t *testing.T) {
	t.Parallel()
	primary := servicetest.NewDatabase(t)
	w := openWithReplica(t, primary, "postgres:///absent?host="+url.QueryEscape(t.TempDir()))
	w.awaitProblem(t, "does not answer")
	assert.Empty(t, w.export(t, nil))
	assert.Positive(t, w.Replica().Fallbacks)

	_, err := store.Open(t.Context(), store.Config{URL: primary, ReplicaURL: "postgres://ann:secret@host:port/db"})
	require.ErrorContains(t, err, "the replica: the database URL is not valid")
	assert.NotContains(t, err.Error(), "secret")
}

// Each step leaves the standby as the next one needs it.
func TestAStandby(t *testing.T) {
	t.Parallel()
	primaryDir := t.TempDir()
	primary, _ := startCluster(t, primaryDir)
	standbyDir := pgtest.CopyAsStandby(t, primary, primaryDir)
	standby, conn := startCluster(t, standbyDir)
	ask := func(t *testing.T, sql string) (yes bool) {
		t.Helper()
		require.NoError(t, conn.QueryRow(t.Context(), sql).Scan(&yes))
		return yes
	}
	pause := func(t *testing.T) {
		ok(conn.Exec(t.Context(), `SELECT pg_wal_replay_pause()`))(t)
		eventually(t, "replay pauses", func() bool { return ask(t, `SELECT pg_get_wal_replay_pause_state() = 'paused'`) })
	}
	resume := func(t *testing.T) { ok(conn.Exec(t.Context(), `SELECT pg_wal_replay_resume()`))(t) }

	step := func(name string, run func(*testing.T)) { require.True(t, t.Run(name, run)) }

	pause(t)
	w := openWithReplica(t, primary.URL(), standby.URL())
	c := servicetest.Start(t, func(cfg *app.Config) { cfg.DatabaseURL = primary.URL() })
	ann, bob := c.Register("ann"), c.Register("bob")
	oldest := c.Begun(ann, bob)
	games := []string{oldest.ID, c.Win(ann, bob).ID}
	for i := range paging.MaxSize { // These put the oldest on an export's second page.
		games = append(games, c.Create(c.Register(fmt.Sprint("player", i)), bob).ID)
	}
	require.NoError(t, c.Store.FoldQueue(t.Context()))

	step("of an older schema is not used, nor by an export that began then", func(t *testing.T) {
		w.awaitProblem(t, "older schema")
		assert.ElementsMatch(t, games, w.export(t, func() {
			resume(t)
			eventually(t, "it catches up", func() bool { return w.Replica().Problem == "" })
		}))
		assert.Zero(t, w.Replica().Reads)
	})

	step("takes the reads that may lag, and no others", func(t *testing.T) {
		eventually(t, "it has all games", func() bool {
			return ask(t, `SELECT NOT EXISTS (TABLE explorer_queue) AND NOT EXISTS (TABLE position_queue) AND EXISTS (TABLE explorer)`)
		})
		w.onStandby(t, func() { assert.ElementsMatch(t, games, w.export(t, nil)) })
		for _, filter := range []domain.ExplorerFilter{{}, {Player: "ann"}} {
			filter.Variant = oldest.Variant
			w.onStandby(t, func() { assert.Equal(t, 1, ok(w.service.Explore(t.Context(), filter))(t).Wins) })
		}
		w.onStandby(t, func() {
			corner := domain.GameFilter{Position: &catalog.Position{Moves: []domain.Cell{{}}}}
			assert.Equal(t, games[1:2], servicetest.IDs(ok(w.service.Games(t.Context(), corner, domain.PageRequest{}))(t).Items...))
		})
		w.onStandby(t, func() {
			past := domain.TableFilter{Variant: oldest.Variant, By: domain.ByPoints, Period: domain.Period{To: c.Now()}}
			assert.Len(t, ok(w.service.Leaderboard(t.Context(), past, domain.PageRequest{}))(t).Items, 2)
		})
		before := w.Replica().Reads
		ok(w.service.Games(t.Context(), domain.GameFilter{}, domain.PageRequest{}))(t)
		ok(w.service.Leaderboard(t.Context(), domain.TableFilter{}, domain.PageRequest{}))(t)
		ok(w.LoadGames(t.Context(), []int64{oldest.Key}))(t)
		assert.Equal(t, before, w.Replica().Reads)
	})

	step("is 5 s behind at most, and of no use to another database", func(t *testing.T) {
		stranger := openWithReplica(t, servicetest.NewDatabase(t), standby.URL())
		stranger.awaitProblem(t, "another database")
		assert.Empty(t, stranger.export(t, nil))

		pause(t)
		defer resume(t)
		games = append(games, c.Win(bob, ann).ID)
		past := domain.TableFilter{Variant: oldest.Variant, By: domain.ByPoints, Period: domain.Period{To: c.Now()}}
		leadersGames := func() int {
			return ok(w.service.Leaderboard(t.Context(), past, domain.PageRequest{}))(t).Items[0].Games()
		}
		leadersGames() // The table that this leaves in the cache lacks the game.
		time.Sleep(5 * time.Second)
		assert.Equal(t, 2, leadersGames())
		assert.ElementsMatch(t, games, w.export(t, nil))
		w.awaitProblem(t, "5 s behind")
		assert.Greater(t, w.Replica().Lag, 4*time.Second)
	})

	step("that hangs in a read, or cancels it for recovery, leaves it to the primary", func(t *testing.T) {
		const clock = `CREATE OR REPLACE FUNCTION clock() RETURNS timestamptz LANGUAGE sql AS 'SELECT clock_timestamp() %s'`
		c.Exec(fmt.Sprintf(clock, `FROM pg_sleep(60 * pg_is_in_recovery()::integer)`))
		defer c.Exec(fmt.Sprintf(clock, ""))
		eventually(t, "a read was cancelled", func() bool {
			var read sync.WaitGroup
			read.Go(func() { assert.ElementsMatch(t, games, w.export(t, nil)) })
			time.Sleep(100 * time.Millisecond)
			c.Exec(`BEGIN; LOCK heartbeats; SELECT pg_current_xact_id(); COMMIT`)
			read.Wait()
			return ask(t, `SELECT sum(confl_lock) > 0 FROM pg_stat_database_conflicts`)
		})
		eventually(t, "a read was given up", func() bool {
			began := time.Now()
			assert.ElementsMatch(t, games, w.export(t, nil))
			require.Less(t, time.Since(began), time.Minute, "it waited for the standby")
			return time.Since(began) > time.Second
		})
	})

	step("that stops during an export costs no game, not even one that ends meanwhile", func(t *testing.T) {
		w.onStandby(t, func() { w.export(t, nil) })
		assert.ElementsMatch(t, games, w.export(t, func() {
			c.Resign(bob, oldest.ID).Game()
			require.NoError(t, standby.Close())
		}))
		w.awaitProblem(t, "does not answer")
	})

	step("that was promoted is not used", func(t *testing.T) {
		standby, conn = startCluster(t, standbyDir)
		w := openWithReplica(t, primary.URL(), standby.URL())
		w.onStandby(t, func() { w.export(t, nil) })
		require.True(t, ask(t, `SELECT pg_promote()`))
		games = append(games, c.Win(ann, bob).ID)
		assert.ElementsMatch(t, games, w.export(t, nil))
		w.awaitProblem(t, "promoted")
	})
}
