package game

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/outside"
)

// drawn returns a board on which X was first, from rows of X, O and -.
func drawn(rule Rule, next Mark, rows ...string) *Board {
	b := NewBoard(Variant{Rows: len(rows), Cols: len(rows[0]), WinLength: 5, Rule: rule}, X)
	for i, content := range []byte(strings.Join(rows, "")) {
		if content != '-' {
			b.cells[i] = content
			b.ply++
		}
	}
	b.next = next
	b.restrict()
	return b
}

func TestWhichLinesWinUnderEachRule(t *testing.T) {
	for _, tc := range []struct {
		mover  Mark
		row    string // The move is on the star.
		winsIn []Rule
	}{
		{X, "-XX*XX---", []Rule{Freestyle, Exact, Renju, Caro}},
		{X, "OXX*XX---", []Rule{Freestyle, Exact, Renju, Caro}},
		{X, "XX*XXO---", []Rule{Freestyle, Exact, Renju, Caro}},
		{X, "OXX*XX-O-", []Rule{Freestyle, Exact, Renju, Caro}},
		{X, "OXX*XXO--", []Rule{Freestyle, Exact, Renju}},
		{O, "XOO*OOX--", []Rule{Freestyle, Exact, Renju}},
		{X, "OXX*XXXO-", []Rule{Freestyle, Caro}},
		{O, "XOO*OOOX-", []Rule{Freestyle, Renju, Caro}},
	} {
		for _, rule := range Rules() {
			b := drawn(rule, tc.mover, strings.Replace(tc.row, "*", "-", 1), "---------", "---------")
			_ = b.Place(tc.mover, Cell{0, strings.Index(tc.row, "*")}) // Renju refuses the first player's six.
			assert.Equal(t, slices.Contains(tc.winsIn, rule), b.Winner() == tc.mover, "%s under %s", tc.row, rule)
		}
	}
}

func TestRenjuAndCaroAreVariantsOfFive(t *testing.T) {
	for text, want := range map[string][2]string{"Renju": {"15x15x5-renju", "Renju 15×15"}, "19x19-CARO": {"19x19x5-caro", "Caro 19×19"}} {
		v, err := ParseVariant(text)
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{v.String(), v.Title()})
	}
	for _, text := range []string{"15x15x4-renju", "15x15x6-caro", "4x4-renju", "15x15x5-pente"} {
		_, err := ParseVariant(text)
		assert.Equal(t, CodeInvalidValue, CodeOf(err), text)
	}
}

func TestAForbiddenMoveSaysWhy(t *testing.T) {
	const free = "---------"
	for want, rows := range map[Foul][]string{
		Overline:    {free, free, free, "XXX-XX---", free, free, free},
		DoubleFour:  {free, free, free, "X-X-X-X--", free, free, free},
		DoubleThree: {free, free, "---X-----", "--X-X----", "---X-----", free, free},
		"":          {free, free, "---X-----", "-XX-XX---", "--XXX----", "---X-----", free}, // Five come first.
	} {
		b := drawn(Renju, X, rows...)
		assert.Equal(t, want, b.Foul(Cell{3, 3}))
		if err := b.Place(X, Cell{3, 3}); want == "" {
			assert.Equal(t, X, b.Winner())
		} else {
			assert.Equal(t, Errorf(CodeForbiddenMove, "That move is forbidden: it makes %s.", want.Makes()), err)
			assert.Contains(t, b.Forbidden(), ForbiddenCell{Cell{3, 3}, want})
		}
		assert.Empty(t, drawn(Renju, O, rows...).Forbidden())
	}
}

func TestRenjuIsTiedWhenNoCellIsAllowed(t *testing.T) {
	g := New(Setup{Variant: Variant{3, 6, 5, Renju}, First: X})
	g.Board = drawn(Renju, O, "XXX-XX", "OOXOOX", "OOXOO-")
	require.NoError(t, g.Apply(Entry{Kind: KindPlace, Mark: O, Cell: Cell{2, 5}}))
	assert.Equal(t, EndingBoardFull, g.Ending)
	assert.Equal(t, "Game is tied!", g.Message())
	assert.Empty(t, g.Forbidden())
}

func TestForbiddenCellsAgreeWithOtherRefereesUnderEverySymmetry(t *testing.T) {
	text, err := os.ReadFile(outside.Path(t, "renju-forbidden.ndjson"))
	require.NoError(t, err)
	v, positions := Variant{15, 15, 5, Renju}, 0
	for line := range strings.Lines(string(text)) {
		var position struct{ Moves, Forbidden [][2]int }
		require.NoError(t, json.Unmarshal([]byte(line), &position))
		positions++
		for symmetry := range v.Symmetries() {
			b := NewBoard(v, [...]Mark{X, O}[symmetry%2])
			for _, move := range position.Moves {
				if err := b.Place(b.Next(), v.Reflect(Cell{move[0], move[1]}, symmetry)); err != nil {
					t.Fatalf("position %d: %v", positions, err)
				}
			}
			var want, got []int
			for _, cell := range position.Forbidden {
				want = append(want, v.number(v.Reflect(Cell{cell[0], cell[1]}, symmetry)))
			}
			for _, f := range RestoreBoard(v, b.Next(), b.At).Forbidden() {
				got = append(got, v.number(f.Cell))
			}
			slices.Sort(want)
			require.Equal(t, want, got, "position %d, symmetry %d", positions, symmetry)
		}
	}
	assert.Equal(t, 1200, positions)
}

func TestACraftedBoardCannotProlongTheJudging(t *testing.T) {
	// Between pairs of full rows, each three hangs on further threes all across the board.
	rows := make([]string, MaxSide)
	for i := range rows {
		rows[i] = strings.Repeat(string("X----X"[i%6]), MaxSide)
	}
	b := drawn(Renju, X, rows...)
	judge := renjuJudge{variant: b.variant, cells: slices.Clone(b.cells), own: 'X'}
	stopped := 0
	for row := 19; row < 23; row++ {
		judge.lookAhead = maxLookAhead
		if judge.foul(Cell{row, 22}); judge.lookAhead == 0 {
			stopped++
		}
	}
	assert.Positive(t, stopped)
	assert.Equal(t, b.cells, judge.cells)
}
