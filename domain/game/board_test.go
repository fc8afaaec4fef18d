package game

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/outside"
)

// walk visits every position that play can reach from b, once for each way there.
func walk(b *Board, visit func(*Board)) {
	visit(b)
	for i := range 9 {
		if cell := (Cell{i / 3, i % 3}); !b.Over() && b.At(cell) == "" {
			next := b.Clone()
			if err := next.Place(b.Next(), cell); err != nil {
				panic(err)
			}
			walk(next, visit)
		}
	}
}

func TestEvery3x3Game(t *testing.T) {
	results, positions := map[Mark]int{}, map[string]bool{}
	walk(NewBoard(DefaultVariant(), X), func(b *Board) {
		positions[string(b.cells)] = true
		if b.Over() {
			results[b.Winner()]++
		}
	})
	assert.Equal(t, map[Mark]int{X: 131_184, O: 77_904, "": 46_080}, results)
	assert.Len(t, positions, 5_478)
}

// The boards and their labels are David W. Aha's, from the UCI repository.
func TestUCIEndgames(t *testing.T) {
	text, err := os.ReadFile(outside.Path(t, "uci-endgames.csv"))
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	require.NoError(t, err)
	want := map[string]bool{}
	for _, row := range rows[1:] {
		want[strings.NewReplacer("x", "X", "o", "O", "b", "\x00").Replace(strings.Join(row[:9], ""))] = row[9] == "true"
	}
	require.Len(t, want, 958)

	got := map[string]bool{}
	walk(NewBoard(DefaultVariant(), X), func(b *Board) {
		if b.Over() {
			got[string(b.cells)] = b.Winner() == X
		}
	})
	assert.Equal(t, want, got)
}

func play(t *testing.T, v Variant, cells ...Cell) *Board {
	t.Helper()
	b := NewBoard(v, X)
	for _, cell := range cells {
		require.NoError(t, b.Place(b.Next(), cell))
	}
	return b
}

func TestRefusalsComeInOrder(t *testing.T) {
	open := play(t, DefaultVariant(), Cell{0, 0})
	won := play(t, DefaultVariant(), Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{0, 2})
	for _, test := range []struct {
		board  *Board
		mark   Mark
		cell   Cell
		code   Code
		detail string
	}{
		{won, X, Cell{9, 9}, CodeGameOver, "Game is over."},
		{open, X, Cell{9, 9}, CodeNotYourTurn, `"O" moves next.`},
		{open, O, Cell{0, 3}, CodeOutOfRange, "Position out of range."},
		{open, O, Cell{-1, 0}, CodeOutOfRange, "Position out of range."},
		{open, O, Cell{0, 0}, CodePositionTaken, "Position already taken."},
	} {
		before := test.board.Clone()
		err := test.board.Place(test.mark, test.cell)
		require.EqualError(t, err, test.detail)
		assert.Equal(t, test.code, CodeOf(err))
		assert.Equal(t, before, test.board)
	}
}

func TestALongerLineWinsOnlyUnderFreestyle(t *testing.T) {
	moves := []Cell{{0, 0}, {2, 0}, {0, 1}, {2, 2}, {0, 3}, {2, 4}, {0, 2}}
	assert.Equal(t, []Cell{{0, 0}, {0, 1}, {0, 2}, {0, 3}}, play(t, Variant{3, 5, 3, Freestyle}, moves...).Line())
	assert.False(t, play(t, Variant{3, 5, 3, Exact}, moves...).Over())
}

func TestVariantsAreReadAsTheyAreWritten(t *testing.T) {
	for text, want := range map[string]Variant{
		"3x3x3": DefaultVariant(), "15X15X5-Exact": {15, 15, 5, Exact}, "3x50x50": {3, 50, 50, Freestyle},
	} {
		got, err := ParseVariant(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Equal(t, strings.ToLower(text), got.String())
	}
	for _, text := range []string{"", "3", "2x3", "3x3x", "gomoku5", "2x3x3", "3x51x3", "3x3x4", "3x3x2", "3x3x3-renju", "99999999999999999999x3x3"} {
		_, err := ParseVariant(text)
		assert.Equal(t, CodeInvalidValue, CodeOf(err), text)
	}
}

func TestVariantsAreReadAsPeopleNameThem(t *testing.T) {
	for text, want := range map[string]string{
		"15x15": "15x15x5", "3X3": "3x3x3", "9 × 4": "9x4x4", "19x19-exact": "19x19x5-exact", " Tic-Tac-Toe": "3x3x3", "GOMOKU": "15x15x5",
	} {
		got, err := ParseVariant(text)
		require.NoError(t, err)
		assert.Equal(t, want, got.String())
	}
}
