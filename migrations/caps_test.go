package migrations_test

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/store"
)

// ratedRow is a row of player_results. Its Version changes whenever it is written.
type ratedRow struct {
	Variant, Version              string
	At                            time.Time
	Rating, Deviation, Volatility float64
}

func ratedRows(t *testing.T, s *apitest.Server) []ratedRow {
	rows, _ := s.Connect().Query(t.Context(), `SELECT variant, xmin::text, finished_at, rating, deviation, volatility
		FROM player_results WHERE rating IS NOT NULL ORDER BY finished_at, player_id`)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[ratedRow])
	require.NoError(t, err)
	return found
}

// storeStreak adds games in 5x5x5 that Ann wins, ten weeks apart, as release 725ea91 stored
// them, with no caps. That is a short way to a deviation above 350. It stops ten games
// after the first such game, and returns the time of that one.
func storeStreak(t *testing.T, s *apitest.Server) (since time.Time) {
	b, ann, bob := &pgx.Batch{}, rating.New(), rating.New()
	at := time.Date(1890, 1, 1, 0, 0, 0, 0, time.UTC)
	for n, left := 1, 10; left > 0; n++ {
		require.Less(t, n, 700, "the deviation does not grow")
		at, ann, bob = at.AddDate(0, 0, 70), ann.Idle(10), bob.Idle(10)
		ann, bob = ann.After(rating.Game{Opponent: bob, Score: 1}), bob.After(rating.Game{Opponent: ann})
		b.Queue(`WITH g AS (INSERT INTO games (id, created_at, created_by, x_id, o_id, opening_plies, rated, imported, first_mark, public_id, variant)
				VALUES ($1::bigint, $2, 2, 2, 3, 0, true, false, 'X', $1::bigint::text, '5x5x5')),
			m AS (INSERT INTO moves (game_id, at, finished_at, seq, kind, mark) VALUES ($1, $2, $2, 1, 'decision', 'X')),
			q AS (INSERT INTO explorer_queue (game_id, result, weight) VALUES ($1, 'win', 1))
			INSERT INTO results VALUES ($1, $2, 2, 3, NULL, 'decision', true, false, 'X', '5x5x5')`, 1000+n, at)
		b.Queue(`INSERT INTO player_results VALUES ($1, $2, $3, $4, $5, 2, 3, $9, 0, 0, $9, $9, 'win', true, '5x5x5'),
			($1, $2, $6, $7, $8, 3, 2, 0, 0, $9, 0, 0, 'loss', true, '5x5x5')`,
			1000+n, at, ann.Value, ann.Deviation, ann.Volatility, bob.Value, bob.Deviation, bob.Volatility, n)
		if !since.IsZero() {
			left--
		} else if ann.Deviation > 350 {
			since = at
		}
	}
	b.Queue(`INSERT INTO standings SELECT finished_at, rating, deviation, volatility, player_id, round(rating - 2 * deviation),
		wins, draws, losses, streak, best_streak, variant FROM player_results WHERE finished_at = $1`, at)
	require.NoError(t, s.Connect().SendBatch(t.Context(), b).Close())
	return since
}

// restoreRelease returns a store on the released dump, not yet migrated, and a way to its tables.
func restoreRelease(t *testing.T) (*store.Store, *apitest.Server) {
	t.Parallel()
	url := pgtest.NewDatabase(t)
	db := servicetest.OpenStore(t, url)
	require.NoError(t, db.Restore(t.Context(), bytes.NewReader(read(t, "testdata/schema-2.sql"))))
	return db, apitest.New(t, url)
}

func upgradeAndVerify(t *testing.T, db *store.Store) {
	t.Helper()
	require.NoError(t, db.Migrate(t.Context()))
	_, err := db.Verify(t.Context(), store.VerifyOptions{Report: func(d store.Difference) { t.Errorf("%+v", d) }})
	require.NoError(t, err)
}

func TestTheUpgradeCapsRatingsFromTheFirstRowOutsideACap(t *testing.T) {
	db, s := restoreRelease(t)
	since := storeStreak(t, s)
	before := ratedRows(t, s)
	upgradeAndVerify(t, db)
	after := ratedRows(t, s)
	require.Len(t, after, len(before))
	first := slices.IndexFunc(before, func(r ratedRow) bool { return r.At.Equal(since) })
	assert.Equal(t, before[:first], after[:first])
	for _, row := range after[first : first+22] {
		assert.Equal(t, 350.0, row.Deviation)
	}
	assert.Equal(t, before[first+22:], after[first+22:], "the other variants")
}

// Ann's row of game 5 is put outside a cap, and all that follows from it is put off.
func TestTheUpgradeNoticesEachCap(t *testing.T) {
	t.Parallel()
	for _, outside := range []string{"rating = 2e8", "rating = -10001", "deviation = 350.01", "volatility = 0.1001", "rating = 'NaN'"} {
		t.Run(outside, func(t *testing.T) {
			db, s := restoreRelease(t)
			right := ratedRows(t, s)
			since := apitest.Value[time.Time](s, `UPDATE player_results SET `+outside+` WHERE game_id = 5 AND player_id = 2 RETURNING finished_at`)
			s.Exec(`UPDATE player_results SET rating = rating + 99 WHERE variant = '3x3x3' AND finished_at > $1`, since)
			s.Exec(`UPDATE standings SET rating = rating + 99, score = score + 99 WHERE variant = '3x3x3' AND last_game > $1`, since)

			upgradeAndVerify(t, db)
			rated := ratedRows(t, s)
			require.Len(t, rated, len(right))
			for i, row := range rated {
				if want := right[i]; row.At.Before(since) || row.Variant != "3x3x3" {
					assert.Equal(t, want, row)
				} else {
					assert.Less(t, math.Abs(row.Rating-want.Rating)+math.Abs(row.Deviation-want.Deviation)+math.Abs(row.Volatility-want.Volatility), 1e-6)
				}
			}
			require.NoError(t, db.Migrate(t.Context()))
			assert.Equal(t, rated, ratedRows(t, s), "the next start rates nothing")
		})
	}
}
