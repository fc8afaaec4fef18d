package store

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestTheStoredFormOfPositionsStaysAsItIs(t *testing.T) {
	v := domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: domain.Freestyle}
	assert.Equal(t, []int64{310205787295, 619723794565, 990614910994}, positionHashes(v, []domain.Cell{{Row: 7, Col: 7}, {Row: 6, Col: 8}, {Row: 0, Col: 3}}))
	assert.Equal(t, []byte{2, 3, 6, 0, 0x80, 1, 1}, packEntries([]entry{{1, -2, 3}, {1, 62, 2}}))
}

// TestPositionsWithOneHashAreToldApart relies on these two.
func TestTwoPositionsThatShareAHash(t *testing.T) {
	v := domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: domain.Freestyle}
	assert.Equal(t,
		positionHashes(v, []domain.Cell{{Row: 9, Col: 7}, {Row: 3, Col: 4}, {Row: 14, Col: 8}, {Row: 5, Col: 14}})[3],
		positionHashes(v, []domain.Cell{{Row: 0, Col: 14}, {Row: 3, Col: 8}, {Row: 10, Col: 10}, {Row: 14, Col: 1}})[3])
}

func FuzzUnpackEntries(f *testing.F) {
	f.Add(packEntries([]entry{{0, math.MinInt64, 1}, {0, -1, 7}, {0, 0, 2}, {0, 0, 3}, {1 << 39, math.MaxInt64, 1}}))
	f.Add([]byte{2, 2, 2, 0, 0, 0})
	f.Add([]byte{2, 2, 0xff})
	f.Fuzz(func(t *testing.T, packed []byte) {
		entries := unpackEntries(packed)
		for i := 1; i < len(entries); i++ {
			require.Negative(t, bytes.Compare(entries[i-1].key(), entries[i].key()))
		}
		require.True(t, slices.Equal(entries, unpackEntries(packEntries(entries))))
	})
}

func TestTheIndexEqualsASortedSet(t *testing.T) {
	t.Parallel()
	db, ctx := openAt(t, pgtest.NewDatabase(t)), t.Context()
	require.NoError(t, db.Migrate(ctx))
	random, model := rand.New(rand.NewPCG(1, 0)), map[entry]bool{}
	some := func() entry { return entry{random.Int64N(4), random.Int64N(100) - 50, 1 + random.Int64N(20)} }
	// The set grows by many and by few, shrinks until chunks are nearly empty or gone, and grows again.
	for _, step := range []struct{ edits, removals int }{{1, 0}, {2500, 0}, {30, 50}, {3000, 20}, {30_000, 100}, {500, 0}} {
		changes := map[entry]bool{}
		for range step.edits {
			changes[some()] = random.IntN(100) < step.removals
		}
		var edits []edit
		for e, remove := range changes {
			edits, model[e] = append(edits, edit{e, remove}), !remove
		}
		require.NoError(t, db.transact(ctx, func(tx pgx.Tx) error { return editIndex(ctx, tx, edits) }))
		for range 20 {
			first, last, n := some(), some(), 1+random.IntN(300)
			var want []entry
			for e, present := range model {
				if present && first.compare(e) <= 0 && e.compare(last) <= 0 {
					want = append(want, e)
				}
			}
			slices.SortFunc(want, func(a, b entry) int { return b.compare(a) })
			got, err := db.current().entriesBetween(ctx, first, last, n)
			require.NoError(t, err)
			require.Equal(t, want[:min(n, len(want))], got)
		}
	}
}
