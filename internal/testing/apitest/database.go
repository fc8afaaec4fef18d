package apitest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/store"
)

// Connect opens a connection to the server's database until the test ends.
func (s *Server) Connect() *pgx.Conn {
	s.t.Helper()
	conn, err := pgx.Connect(s.t.Context(), s.DatabaseURL())
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

// Store opens a store of its own on the server's database, as a command does, until the test ends.
func (s *Server) Store() *store.Store {
	s.t.Helper()
	return servicetest.OpenStore(s.t, s.DatabaseURL())
}

// openPool prepares the connections for a test's own SQL, since a new one costs far more than a
// query. Tests cut connections, so each is tried first.
func openPool(t testing.TB, url string) func() (*pgxpool.Pool, error) {
	var pool *pgxpool.Pool
	t.Cleanup(func() {
		if pool != nil {
			pool.Close()
		}
	})
	return sync.OnceValues(func() (*pgxpool.Pool, error) {
		cfg, err := pgxpool.ParseConfig(url)
		if err == nil {
			cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // It works behind a pooler.
			cfg.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return true }
			pool, err = pgxpool.NewWithConfig(context.Background(), cfg)
		}
		return pool, err
	})
}

func (s *Server) database() *pgxpool.Pool {
	s.t.Helper()
	pool, err := s.pool()
	require.NoError(s.t, err)
	return pool
}

// Exec runs a statement on the server's database.
func (s *Server) Exec(sql string, args ...any) {
	s.t.Helper()
	_, err := s.database().Exec(s.t.Context(), sql, args...)
	require.NoError(s.t, err, sql)
}

// Value returns the one value that a query on the server's database selects.
func Value[T any](s *Server, sql string, args ...any) T {
	s.t.Helper()
	var value T
	require.NoError(s.t, s.database().QueryRow(s.t.Context(), sql, args...).Scan(&value), sql)
	return value
}

// StoredRows counts the rows that the database holds in a game's log.
func (s *Server) StoredRows(gameID string) int {
	s.t.Helper()
	return Value[int](s, `SELECT count(*) FROM moves m JOIN games g ON g.id = m.game_id WHERE g.public_id = $1`, gameID)
}

// AwaitExplorer waits until a server has added all finished games to the explorer and to the index of positions.
func (s *Server) AwaitExplorer() {
	s.t.Helper()
	const queued = `SELECT EXISTS (TABLE explorer_queue) OR EXISTS (TABLE position_queue) OR EXISTS (TABLE position_backlog)`
	for began := time.Now(); Value[bool](s, queued); time.Sleep(50 * time.Millisecond) {
		require.Less(s.t, time.Since(began), Patience, "the explorer's queue does not empty")
	}
}

// Dump returns every row of every table as text, in a stable order. A running
// server first empties the explorer's queue, which would change the next dump.
func (s *Server) Dump() string {
	s.t.Helper()
	if s.app != nil {
		s.AwaitExplorer()
	}
	return Value[string](s, `
		SELECT string_agg(tablename || query_to_xml(
			format('SELECT t::text AS r FROM %I t ORDER BY 1', tablename), true, true, '')::text, '' ORDER BY tablename)
		FROM pg_tables WHERE schemaname = current_schema()`)
}

// Now reads the database's clock, which is the time of every server on it.
func (s *Server) Now() time.Time {
	s.t.Helper()
	return Value[time.Time](s, `SELECT clock()`).UTC()
}

// Advance moves the database's clock forward by d. It goes on running from there.
func (s *Server) Advance(d time.Duration) {
	s.t.Helper()
	conn, err := s.database().Acquire(s.t.Context())
	require.NoError(s.t, err)
	defer conn.Release()
	servicetest.AdvanceClock(s.t, conn.Conn(), d)
}

// AdvanceTo moves the database's clock forward to the given time.
func (s *Server) AdvanceTo(at time.Time) {
	s.t.Helper()
	s.Advance(at.Sub(s.Now()))
}
