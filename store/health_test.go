package store

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

// patience is servicetest.DatabaseTimeout, which the tests inside this package cannot import.
const patience = 30 * time.Second

func openAt(t *testing.T, url string) *Store {
	t.Helper()
	db, err := Open(t.Context(), Config{URL: url, Timeout: patience})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

// databaseWith returns a new database that has a setting of its own, which unlike one in the URL passes a pooler.
func databaseWith(t *testing.T, setting string) string {
	t.Helper()
	url := pgtest.NewDatabase(t)
	db := openAt(t, url)
	require.NoError(t, db.exec(t.Context(), "ALTER DATABASE "+db.pool.Config().ConnConfig.Database+" SET "+setting))
	// This ends the connections that were made before, its own among them.
	require.Error(t, db.exec(t.Context(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() ORDER BY pid = pg_backend_pid()`))
	return url
}

func TestADatabaseThatRefusesTheLogsFunctionsIsReady(t *testing.T) {
	t.Parallel()
	// A function of the same name comes first on the search path, and fails as Aurora's does.
	db := openAt(t, databaseWith(t, "search_path = public, pg_catalog"))
	require.NoError(t, db.exec(t.Context(), `CREATE FUNCTION pg_current_wal_lsn() RETURNS pg_lsn
		LANGUAGE plpgsql AS 'BEGIN RAISE feature_not_supported; END'`))
	require.Error(t, db.exec(t.Context(), `SELECT pg_current_wal_lsn()`))
	require.NoError(t, db.Ping(t.Context()))
}

func TestAReadOnlyDatabaseIsNotReadyButFinishesItsReports(t *testing.T) {
	t.Parallel()
	db := openAt(t, databaseWith(t, "default_transaction_read_only = on"))
	assert.Equal(t, domain.CodeUnavailable, domain.CodeOf(db.Ping(t.Context())))
	require.NoError(t, db.watched(t.Context(), time.Minute, func(ctx context.Context) error {
		_, err := db.pool.Exec(ctx, `SELECT pg_sleep($1)`, 1.5*pingInterval.Seconds())
		return err
	}))
}

func TestAReadThatTimesOutIsAnOutageOnlyIfAPingGetsNoAnswer(t *testing.T) {
	t.Parallel()
	db := openAt(t, pgtest.NewDatabase(t))
	db.timeout = 8 * time.Second // A ping must have the time to answer.
	ctx, _ := limit.NewRequest(t.Context(), "ann", limit.NewPool(limit.Size{Places: 1, Share: 1}, "busy"))
	require.NoError(t, limit.NextTurn(ctx))

	err := db.exec(ctx, `SELECT pg_sleep(60)`)
	assert.Equal(t, domain.CodeUnavailable, domain.CodeOf(err))
	assert.NotErrorIs(t, err, limit.ErrOutage)

	held, err := db.probe.Acquire(t.Context()) // Now a ping hangs too.
	require.NoError(t, err)
	defer held.Release()
	db.timeout = defaultTimeout
	err = db.exec(ctx, `SELECT pg_sleep(60)`)
	assert.Equal(t, domain.CodeUnavailable, domain.CodeOf(err))
	assert.ErrorIs(t, err, limit.ErrOutage)
}

func TestACrowdOfPingsDoesNotQueueForTheConnection(t *testing.T) {
	t.Parallel()
	const crowd = 500
	db := openAt(t, pgtest.NewDatabase(t))
	held, err := db.probe.Acquire(t.Context())
	require.NoError(t, err)
	// A ping that is given up has still asked, so all of these ask while the first one waits.
	givenUp, giveUp := context.WithCancel(t.Context())
	giveUp()
	for range crowd {
		require.ErrorIs(t, db.Ping(givenUp), context.Canceled)
	}
	shared := db.pings.DoChan("", func() (any, error) { return nil, errors.New("no ping was under way") })
	held.Release()
	require.NoError(t, (<-shared).Err)
	assert.EqualValues(t, 2, db.probe.Stat().AcquireCount(), "the test's own, and one for all the pings")
}
