package servicetest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/store"
)

// DatabaseTimeout is how long an ordinary operation may take in a test. On a machine that also
// compiles and runs a browser, the 3 s that are shipped can pass with nothing wrong.
const DatabaseTimeout = 30 * time.Second

var migrated = pgtest.Template{Prepare: func(url string) error {
	db, err := store.Open(context.Background(), store.Config{URL: url, Timeout: DatabaseTimeout})
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Migrate(context.Background())
}}

// OpenStore connects to a database until the test ends.
func OpenStore(t testing.TB, url string) *store.Store {
	t.Helper()
	db, err := store.Open(context.Background(), store.Config{URL: url, Timeout: DatabaseTimeout})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

// NewDatabase returns the URL of a new, migrated database, which is dropped when the test ends.
func NewDatabase(t testing.TB) string {
	t.Helper()
	return migrated.Copy(t)
}

// AdvanceClock moves a database's clock forward by d. It goes on running from there.
func AdvanceClock(t testing.TB, conn *pgx.Conn, d time.Duration) {
	t.Helper()
	require.GreaterOrEqual(t, d, time.Duration(0), "the clock only moves forward")
	// The comment on the function keeps the offset, so that all servers on a database add to one sum.
	var offset int64
	require.NoError(t, conn.QueryRow(t.Context(),
		`SELECT coalesce(substring(obj_description('clock()'::regprocedure, 'pg_proc') FROM '^offset (\d+)$'), '0')::bigint`).Scan(&offset))
	_, err := conn.Exec(t.Context(), fmt.Sprintf(`
		CREATE OR REPLACE FUNCTION clock() RETURNS timestamptz LANGUAGE sql
		AS $$SELECT clock_timestamp() + interval '%[1]d microseconds'$$;
		COMMENT ON FUNCTION clock() IS 'offset %[1]d'`, offset+d.Microseconds()))
	require.NoError(t, err)
}

// Exec runs a statement on the club's database.
func (c *Club) Exec(sql string, args ...any) {
	c.t.Helper()
	_, err := c.conn.Exec(c.t.Context(), sql, args...)
	require.NoError(c.t, err, sql)
}

// Value returns the one value that a query on the club's database selects.
func Value[T any](c *Club, sql string, args ...any) (value T) {
	c.t.Helper()
	require.NoError(c.t, c.conn.QueryRow(c.t.Context(), sql, args...).Scan(&value), sql)
	return value
}

// Now reads the database's clock.
func (c *Club) Now() time.Time {
	c.t.Helper()
	return Value[time.Time](c, `SELECT clock()`).UTC()
}

// Advance moves the database's clock forward by d.
func (c *Club) Advance(d time.Duration) {
	c.t.Helper()
	AdvanceClock(c.t, c.conn, d)
}

// Verify fails the test if any derived data differs from the log. It may run as a clean-up.
func (c *Club) Verify() {
	c.t.Helper()
	_, err := c.Store.Verify(context.Background(), store.VerifyOptions{Report: func(d store.Difference) { c.t.Errorf("verify: %+v", d) }})
	require.NoError(c.t, err)
}
