package engine

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/study"
)

// requireCoherent checks all that an insight promises and that takes no search to check.
func requireCoherent(t *testing.T, b *domain.Board, in study.Insight) {
	t.Helper()
	where := b.Variant().String() + ", " + string(b.Next()) + " to move\n" + b.String()
	certain := map[float64]domain.Result{1: domain.Win, 0.5: domain.Draw, 0: domain.Loss}
	require.Equal(t, in.Value, certain[in.Chance], where)
	require.Equal(t, *in.Best, in.Line[0], where)
	end := b.Clone()
	for _, cell := range in.Line {
		require.NoError(t, end.Place(end.Next(), cell), where)
	}
	if winner, decided := map[domain.Result]domain.Mark{domain.Win: b.Next(), domain.Loss: b.Next().Other()}[in.Value]; decided {
		require.Equal(t, winner, end.Winner(), where)
		require.Len(t, in.Line, in.WinIn, where)
	} else {
		require.Zero(t, in.WinIn, where)
	}
	require.Len(t, in.Candidates, min(3, len(legal(b))), where)
	require.Equal(t, study.Candidate{Cell: *in.Best, Value: in.Value, Chance: in.Chance}, in.Candidates[0], where)
	cells, most := map[domain.Cell]bool{}, 1.0
	for _, c := range in.Candidates {
		require.Contains(t, legal(b), c.Cell, where)
		require.False(t, cells[c.Cell], where)
		require.Equal(t, c.Value, certain[c.Chance], where)
		require.LessOrEqual(t, c.Chance, most, where)
		cells[c.Cell], most = true, c.Chance
	}
}

func studied(t *testing.T, b *domain.Board, budget time.Duration) study.Insight {
	t.Helper()
	in, err := Engine{Seed: 1}.Study(t.Context(), b, budget, 3)
	require.NoError(t, err)
	requireCoherent(t, b, in)
	return in
}

func TestAnIgnoredThreeLosesAndABlockIsAdvised(t *testing.T) {
	t.Parallel()
	b := boardOf(t, "15x15x5", [][2]int{{7, 7}, {6, 7}, {7, 8}, {6, 8}, {7, 6}}...)
	assert.Contains(t, []domain.Cell{{Row: 7, Col: 5}, {Row: 7, Col: 9}}, *studied(t, b, 20*time.Millisecond).Best)
	in := studied(t, after(b, domain.Cell{}), 20*time.Millisecond)
	assert.Equal(t, domain.Win, in.Value)
	assert.Equal(t, 3, in.WinIn)
}

func TestTheStudyOfASmallPositionIsExact(t *testing.T) {
	t.Parallel()
	random, values := rand.New(rand.NewPCG(15, 16)), map[domain.Result]int{}
	for i := range 120 {
		v := variant(t, []string{"7x7x5-renju", "7x7x5-caro", "7x7x5-exact", "7x7x5"}[i%4])
		b, m := withoutAWin(crowdedBoard(v, 3+random.IntN(5), random)), minimax{}
		if b.Over() {
			continue
		}
		in, score := studied(t, b, time.Minute), m.score(b)
		require.Equal(t, resultOf(score), in.Value, "%s\n%s", v, b)
		if values[in.Value]++; score != 0 {
			require.Equal(t, 100-max(score, -score), in.WinIn, "%s\n%s", v, b)
		}
		for _, c := range in.Candidates {
			require.Equal(t, resultOf(m.scoreOf(b, c.Cell)), c.Value, "%s %v\n%s", v, c.Cell, b)
		}
	}
	assert.Len(t, values, 3, "the sample must hold wins, draws and losses")
}

func TestEveryPositionOfAGameIsStudiedCoherently(t *testing.T) {
	t.Parallel()
	values := map[domain.Result]int{}
	for i, name := range []string{"15x15x5", "15x15x5-exact", "15x15x5-renju", "15x15x5-caro", "9x12x4", "12x12x6", "9x9x3", "30x30x5"} {
		for b := boardOf(t, name); !b.Over() && b.Ply() < 40; {
			values[studied(t, b, time.Duration(b.Ply()%3)*2*time.Millisecond).Value]++
			cell, err := Engine{Seed: uint64(i + 1)}.Move(t.Context(), b, domain.LevelMedium)
			require.NoError(t, err)
			b = after(b, cell)
		}
	}
	assert.Greater(t, min(values[domain.Win], values[domain.Loss], values[""]), 5)
}
