package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestAClaimAdmitsOneRowAfterTheRightHistory(t *testing.T) {
	t.Parallel()
	s, err := Open(t.Context(), Config{URL: pgtest.NewDatabase(t), Timeout: patience})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	require.NoError(t, s.Migrate(t.Context()))

	// Games begin in the future, as after the clock was set back.
	created := time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, form := range map[string]struct {
		games    int
		deadline time.Time
	}{"alone": {games: 1}, "alone with a deadline": {1, created.Add(time.Microsecond)}, "in a group": {games: 2}} {
		t.Run(name, func(t *testing.T) {
			keys := make([]int64, form.games)
			for i := range keys {
				require.NoError(t, s.pool.QueryRow(t.Context(), `INSERT INTO games
					(created_at, created_by, opening_plies, rated, imported, first_mark, public_id, variant)
					VALUES ($1, 1, 0, false, false, 'X', gen_random_uuid(), '3x3x3') RETURNING id`, created).Scan(&keys[i]))
			}
			claim := func(seq int, after time.Time) (stored int) {
				var writes []*write
				for _, key := range keys {
					writes = append(writes, &write{
						game:    &domain.Game{Setup: domain.Setup{Key: key}, Seq: seq},
						entries: []domain.Entry{{Kind: domain.KindPlace, Mark: domain.X, Cell: domain.Cell{Row: seq}}},
						after:   after, deadline: form.deadline,
					})
				}
				require.NoError(t, s.flushMoves(t.Context(), writes))
				for _, w := range writes {
					if w.stored {
						stored++
						assert.WithinDuration(t, after, w.stamp.At, 0, "time never runs back")
					}
				}
				return stored
			}
			for seq := 1; seq <= 2; seq++ {
				assert.Zero(t, claim(seq+1, created), "a gap")
				assert.Zero(t, claim(seq, created.Add(time.Microsecond)), "another history")
				assert.Equal(t, form.games, claim(seq, created))
				assert.Zero(t, claim(seq, created), "a turn that is taken")
			}
			var log string
			require.NoError(t, s.pool.QueryRow(t.Context(), `SELECT string_agg(concat_ws(' ', seq, kind, mark, "row", col), ', ' ORDER BY seq)
				FROM moves WHERE game_id = $1`, keys[0]).Scan(&log))
			assert.Equal(t, "1 place X 1 0, 2 place X 2 0", log)
		})
	}
}
