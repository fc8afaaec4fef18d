package migrations

import (
	"database/sql"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func open(t *testing.T) *sql.DB {
	t.Helper()
	db, err := sql.Open("pgx", pgtest.NewDatabase(t))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func count(t *testing.T, db *sql.DB, from string) (n int) {
	t.Helper()
	require.NoError(t, db.QueryRowContext(t.Context(), `SELECT count(*) FROM `+from).Scan(&n))
	return n
}

func TestUpDownAndUp(t *testing.T) {
	t.Parallel()
	const objects = `(SELECT relname, relnamespace FROM pg_class UNION ALL SELECT proname, pronamespace FROM pg_proc
		UNION ALL SELECT typname, typnamespace FROM pg_type) AS o(name, space)
		WHERE space::regnamespace::text NOT SIMILAR TO 'pg\_%|information_schema' AND name NOT LIKE '%goose%'`
	db := open(t)
	require.NoError(t, Up(t.Context(), db))
	whole := count(t, db, objects)
	require.Positive(t, whole)

	provider, err := newProvider(db)
	require.NoError(t, err)
	_, err = provider.DownTo(t.Context(), 0)
	require.NoError(t, err)
	assert.Zero(t, count(t, db, objects))

	require.NoError(t, Up(t.Context(), db))
	assert.Equal(t, whole, count(t, db, objects))
}

func TestManyProcessesMigrateAtOnce(t *testing.T) {
	t.Parallel()
	db := open(t)
	var group errgroup.Group
	for range 6 {
		group.Go(func() error { return Up(t.Context(), db) })
	}
	require.NoError(t, group.Wait())
	assert.Equal(t, 1, count(t, db, `goose_db_version WHERE version_id = 1`))
}

func TestANewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	db := open(t)
	require.NoError(t, Up(t.Context(), db))
	_, err := db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	require.NoError(t, err)
	assert.ErrorContains(t, Up(t.Context(), db), "schema version 9999, which is newer than this program's")
}

func TestTheLogIsAppendOnly(t *testing.T) {
	t.Parallel()
	db := open(t)
	require.NoError(t, Up(t.Context(), db))
	_, err := db.ExecContext(t.Context(), `
		INSERT INTO games (id, created_at, created_by, opening_plies, rated, imported, first_mark, public_id, variant)
		VALUES (1, now(), 1, 0, false, false, 'X', 'a', '3x3x3');
		INSERT INTO moves (game_id, seq, at, kind, mark, "row", col) VALUES (1, 1, now(), 'place', 'X', 0, 0)`)
	require.NoError(t, err)
	for _, statement := range []string{
		`UPDATE moves SET col = 1`, `DELETE FROM moves`, `TRUNCATE moves`, `TRUNCATE games CASCADE`, `DELETE FROM games`,
		`INSERT INTO moves SELECT * FROM moves ON CONFLICT (game_id, seq) DO UPDATE SET col = 1`,
	} {
		_, err := db.ExecContext(t.Context(), statement)
		require.ErrorContains(t, err, "is append-only", statement)
	}
	assert.Equal(t, 1, count(t, db, `moves WHERE col = 0`))
}
