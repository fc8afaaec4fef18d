package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

// A plan is made once and kept, so this one is made while the table is empty.
func TestAPageOfImportsOrOfPlayedGamesReadsNoneOfTheOthers(t *testing.T) {
	t.Parallel()
	db, ctx := openAt(t, pgtest.NewDatabase(t)), t.Context()
	require.NoError(t, db.Migrate(ctx))
	for _, imported := range []bool{true, false} {
		tx, err := db.pool.Begin(ctx)
		require.NoError(t, err)
		rowsRead := func() int {
			const counter = `SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relid = 'results'::regclass`
			var before, after int
			b := indexed()
			each(b.Queue(counter), func() {}, &before)
			for _, status := range []domain.Status{"", domain.Finished} {
				q := domain.GameQuery{Imported: &imported, Status: status, Limit: 50}
				b.Queue(`SELECT * FROM `+pageOfGamesSQL(listing{GameQuery: q}), listArgs(q))
			}
			each(b.Queue(counter), func() {}, &after)
			require.NoError(t, b.send(ctx, tx))
			return after - before
		}
		require.Zero(t, rowsRead())
		_, err = tx.Exec(ctx, `INSERT INTO results (game_id, finished_at, imported_by, rated, aborted, variant)
			SELECT i, to_timestamp(i), CASE WHEN imported THEN 2 END, NOT imported AND i % 2 = 0, false, '3x3x3'
			FROM generate_series(1, 3000) AS i, LATERAL (SELECT (i <= 10) = $1::boolean) AS kind(imported)`, imported)
		require.NoError(t, err)
		assert.LessOrEqual(t, rowsRead(), 20, "imported=%v", imported)
		require.NoError(t, tx.Rollback(ctx))
	}
}
