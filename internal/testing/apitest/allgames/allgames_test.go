//go:build !race

// Package allgames_test imports every 3x3 game. That is too slow under the race
// detector, so scripts/test runs it without.
package allgames_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// lines are the winning sets of cells, with an octal digit for each row.
var lines = []int{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// playOn yields each game that goes on from a log, in which the side to move has the cells mine.
func playOn(log []domain.Entry, mine, theirs int, yield func(*domain.Record, error) bool) bool {
	if len(log) == 9 || slices.ContainsFunc(lines, func(line int) bool { return theirs&line == line }) {
		return yield(&domain.Record{Setup: domain.Setup{Variant: domain.DefaultVariant(), First: domain.X}, Log: slices.Clone(log)}, nil)
	}
	for i := range 9 {
		entry := domain.Entry{Kind: domain.KindPlace, Mark: []domain.Mark{domain.X, domain.O}[len(log)%2], Cell: domain.Cell{Row: i / 3, Col: i % 3}}
		if (mine|theirs)&(1<<i) == 0 && !playOn(append(log, entry), theirs, mine|1<<i, yield) {
			return false
		}
	}
	return true
}

func TestExplorerGivesTheKnownCounts(t *testing.T) {
	s := apitest.Start(t)
	db := s.Store()
	service := app.NewService(db, app.Config{RateLimit: domain.DefaultRateLimit})
	importer, err := service.Player(t.Context(), s.Register("ann").Name)
	require.NoError(t, err)
	result, err := service.Import(t.Context(), importer, func(yield func(*domain.Record, error) bool) { playOn(nil, 0, 0, yield) })
	require.NoError(t, err)
	assert.Equal(t, 255_168, result.Imported)

	item := func(row, col, cells, first, draws, second int) string {
		return fmt.Sprintf(`{"row":%d,"col":%d,"games":%d,"first_wins":%d,"draws":%d,"second_wins":%d}`,
			row, col, cells*(first+draws+second), cells*first, cells*draws, cells*second)
	}
	assert.JSONEq(t, `{"games":255168,"first_wins":131184,"draws":46080,"second_wins":77904,"items":[`+
		item(0, 1, 4, 14232, 5184, 10176)+","+item(0, 0, 4, 14652, 5184, 7896)+","+item(1, 1, 1, 15648, 4608, 5616)+`]}`,
		string(s.Get("/v1/explorer").Body))
	assert.Equal(t, 765, apitest.Value[int](s, `SELECT count(DISTINCT position) FROM explorer`), "positions up to symmetry")
	assert.Equal(t, 138, apitest.Value[int](s, `SELECT count(*) FROM explorer WHERE cell = -1`), "final positions up to symmetry")
}
