package engine

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/outside"
)

func TestTheSearchKnowsEveryForbiddenCell(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(outside.Path(t, "renju-forbidden.ndjson"))
	require.NoError(t, err)
	p, count := new(position), 0
	for line := range bytes.Lines(text) {
		var known struct{ Moves, Forbidden [][2]int }
		require.NoError(t, json.Unmarshal(line, &known))
		marks := map[domain.Cell]domain.Mark{}
		for i, m := range known.Moves {
			marks[domain.Cell{Row: m[0], Col: m[1]}] = [...]domain.Mark{domain.X, domain.O}[i%2]
		}
		p.set(domain.RestoreBoard(variant(t, "15x15x5-renju"), domain.X, func(c domain.Cell) domain.Mark { return marks[c] }), learnedModel())
		p.pass() // Below the root, the engine judges for itself.
		p.pass()
		var found [][2]int
		for cell := range p.cells {
			if p.isFree(cell) && p.forbidden(cell) {
				found = append(found, [2]int{cell / 15, cell % 15})
			}
		}
		require.ElementsMatch(t, known.Forbidden, found, "%s", line)
		count++
	}
	assert.Equal(t, 1200, count)
}

// crowdedBoard leaves its free cells among long lines, where the rules differ.
func crowdedBoard(v domain.Variant, free int, random *rand.Rand) *domain.Board {
	for {
		marks, empty, share := map[domain.Cell]domain.Mark{}, random.Perm(v.Rows * v.Cols)[:free], 0.35+0.3*random.Float64()
		for i := range v.Rows * v.Cols {
			if cell := (domain.Cell{Row: i / v.Cols, Col: i % v.Cols}); !slices.Contains(empty, i) {
				marks[cell] = map[bool]domain.Mark{true: domain.X, false: domain.O}[random.Float64() < share]
			}
		}
		next := [...]domain.Mark{domain.X, domain.O}[random.IntN(2)]
		if b := domain.RestoreBoard(v, next, func(c domain.Cell) domain.Mark { return marks[c] }); !b.Over() {
			return b
		}
	}
}

// withoutAWin gives the other side each cell on which the side to move would win at once.
func withoutAWin(b *domain.Board) *domain.Board {
	return domain.RestoreBoard(b.Variant(), b.Next(), func(c domain.Cell) domain.Mark {
		if b.At(c) == "" && b.Foul(c) == "" && after(b, c).Winner() != "" {
			return b.Next().Other()
		}
		return b.At(c)
	})
}

func TestRenjuAndCaroProofsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	random, values := rand.New(rand.NewPCG(9, 10)), map[domain.Result]int{}
	for i := range 150 {
		b, m := crowdedBoard(variant(t, []string{"7x7x5-renju", "7x7x5-caro"}[i%2]), 2+random.IntN(5), random), minimax{}
		verdict, err := Engine{Seed: 1}.Evaluate(t.Context(), b, time.Minute)
		require.NoError(t, err)
		require.Equal(t, resultOf(m.score(b)), verdict.Value, "%s, %s to move\n%s", b.Variant(), b.Next(), b)
		require.Equal(t, verdict.Value, resultOf(m.scoreOf(b, *verdict.Best)))
		values[verdict.Value]++
	}
	assert.Len(t, values, 3, "the sample must hold wins, draws and losses")
}

func TestNoLevelMakesAForbiddenMove(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(13, 14))
	for tried := 0; tried < 40; {
		if b := crowdedBoard(variant(t, "8x8x5-renju"), 3+random.IntN(25), random); len(b.Forbidden()) > 0 {
			tried++
			for _, level := range []domain.Level{domain.LevelRandom, domain.LevelEasy, domain.LevelMedium, domain.LevelHard} {
				cell, err := Engine{ThinkTime: time.Millisecond, Seed: 1}.Move(t.Context(), b, level)
				require.NoError(t, err)
				require.Contains(t, legal(b), cell, "%s\n%s", level, b)
			}
		}
	}
}

func TestWhiteWinsByAFourThatMayNotBeBlocked(t *testing.T) {
	t.Parallel()
	// X would make two threes at 7,7, where O's diagonal ends.
	b := boardOf(t, "15x15x5-renju", [][2]int{{7, 5}, {3, 3}, {7, 6}, {4, 4}, {5, 7}, {5, 5}, {6, 7}, {14, 0}, {2, 2}}...)
	verdict, err := Engine{Seed: 1}.Evaluate(t.Context(), b, time.Minute)
	require.NoError(t, err)
	assert.Equal(t, domain.Verdict{Value: domain.Win, Best: &domain.Cell{Row: 6, Col: 6}}, verdict)
	cell, err := Engine{ThinkTime: time.Minute, Seed: 1}.Move(t.Context(), b, domain.LevelHard)
	require.NoError(t, err)
	assert.Equal(t, domain.Cell{Row: 6, Col: 6}, cell)
}

func TestCaroStopsTwoFoursWithOneMark(t *testing.T) {
	t.Parallel()
	// X has an open four, but O already stands just beyond one of its ends.
	b := boardOf(t, "15x15x5-caro", [][2]int{{7, 4}, {7, 9}, {7, 5}, {0, 0}, {7, 6}, {0, 14}, {7, 7}}...)
	verdict, err := Engine{Seed: 1}.Evaluate(t.Context(), b, 20*time.Millisecond)
	require.NoError(t, err)
	assert.Equal(t, domain.Cell{Row: 7, Col: 3}, *verdict.Best)
	assert.Empty(t, verdict.Value)
}

func TestAnOpeningIsThreeCellsOnAnyBoard(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"9x9x4", "9x9x5-renju", "15x15x5-caro", "9x50x5-exact", "50x50x30"} {
		b := boardOf(t, name)
		cells, err := Engine{Seed: 1}.Swap2(t.Context(), b, domain.LevelMedium)
		require.NoError(t, err)
		require.Len(t, cells, 3, name)
		for _, cell := range cells {
			require.NoError(t, b.Place(b.Next(), cell), name)
		}
	}
}

func TestTwoThreesProveNothingIfTheyFreeAForbiddenCell(t *testing.T) {
	t.Parallel()
	// Each cell that would give X a four is forbidden. O's two threes on 7,5 spoil one of the
	// two fours of 7,6, so X may answer there, with a four that also stops a three.
	rows := []string{
		"---------------",
		"---------------",
		"-----O---------",
		"-----X---------",
		"-----XO--------",
		"-----XO--O-----",
		"----XX-XXXO----",
		"---OO--XXXO----",
		"-----XXO-------",
		"---O-OX--------",
		"--O---X--------",
		"------O--------",
		"---------------",
		"---------------",
		"O--------------",
	}
	b := domain.RestoreBoard(variant(t, "15x15x5-renju"), domain.O, func(c domain.Cell) domain.Mark {
		return domain.Mark(strings.Trim(rows[c.Row][c.Col:c.Col+1], "-"))
	})
	threes, answer := domain.Cell{Row: 7, Col: 5}, domain.Cell{Row: 7, Col: 6}
	require.Empty(t, after(b, threes).Foul(answer))
	s, _ := Engine{Seed: 1}.searcher(t.Context(), b)
	defer searchers.put(s)
	assert.Zero(t, s.provedWin(), "the answers to the threes must be searched")
}
