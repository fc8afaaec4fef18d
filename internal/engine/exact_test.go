package engine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/engine/solver"
	"github.com/tictactoe/tictactoe/internal/testing/outside"
)

// requirePerfect checks the value, and that the move is a quickest win, a slowest loss or a draw.
func requirePerfect(t *testing.T, m minimax, b *domain.Board) {
	t.Helper()
	verdict, err := Engine{Seed: 1}.Evaluate(t.Context(), b, 0)
	require.NoError(t, err)
	require.Equal(t, resultOf(m.score(b)), verdict.Value, "%s, %s to move\n%s", b.Variant(), b.Next(), b)
	require.Equal(t, m.score(b), m.scoreOf(b, *verdict.Best), "%s, %s at %v\n%s", b.Variant(), b.Next(), verdict.Best, b)
}

func TestEvery3x3PositionIsSolved(t *testing.T) {
	t.Parallel()
	m, seen := minimax{}, map[string]bool{}
	var visit func(*domain.Board)
	visit = func(b *domain.Board) {
		if key := b.String(); !seen[key] {
			if seen[key] = true; !b.Over() {
				requirePerfect(t, m, b)
				for _, cell := range legal(b) {
					visit(after(b, cell))
				}
			}
		}
	}
	visit(boardOf(t, "3x3x3"))
	assert.Len(t, seen, 5478)
}

func TestPositionsWithFewFreeCellsAreSolved(t *testing.T) {
	t.Parallel()
	random, values := rand.New(rand.NewPCG(1, 2)), map[domain.Result]int{}
	for range 250 {
		v := domain.Variant{Rows: 3 + random.IntN(3), Cols: 4 + random.IntN(3), WinLength: 3 + random.IntN(2)}
		v.Rule = [...]domain.Rule{domain.Freestyle, domain.Exact}[random.IntN(2)]
		if b, m := randomBoard(v, 4+random.IntN(5), random), (minimax{}); freeCells(b) <= 8 {
			requirePerfect(t, m, b)
			values[resultOf(m.score(b))]++
		}
	}
	assert.Len(t, values, 3, "the sample must hold wins, draws and losses")
}

// Beyond a plain search's reach, a value must be the best of its moves' values.
func TestLargerPositionsAgreeWithTheirMoves(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	rank := map[domain.Result]int{domain.Loss: -1, domain.Win: 1}
	for _, name := range []string{"4x4x3", "4x4x4", "3x5x3-exact", "4x4x3-exact", "5x4x4", "5x5x4", "5x5x4-exact", "6x5x4"} {
		for range 12 {
			b := randomBoard(variant(t, name), 14+random.IntN(8), random)
			best := -1
			for _, cell := range legal(b) {
				if next := after(b, cell); next.Winner() != "" {
					best = 1
				} else {
					best = max(best, -rank[solver.Solve(t.Context(), next, random).Value])
				}
			}
			require.Equal(t, resultOf(best), solver.Solve(t.Context(), b, random).Value, "%s\n%s", name, b)
		}
	}
}

func TestKnownBoardsAreProved(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(outside.Path(t, "solved-boards.tsv"))
	require.NoError(t, err)
	proved := 0
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		v, result := domain.Variant{Rule: domain.Freestyle}, ""
		_, err := fmt.Sscan(line, &v.Rows, &v.Cols, &v.WinLength, &result)
		require.NoError(t, err)
		// The table also has boards with a side under 3. The engine takes those, though no game does.
		verdict, err := Engine{Seed: 1}.Evaluate(t.Context(), domain.NewBoard(v, domain.X), time.Minute)
		require.NoError(t, err)
		assert.Equal(t, map[string]domain.Result{"draw": domain.Draw, "first": domain.Win}[result], verdict.Value, line)
		proved++
	}
	assert.Equal(t, 42, proved)
}

func TestNothingIsClaimedWithoutAProof(t *testing.T) {
	t.Parallel()
	for _, b := range []*domain.Board{boardOf(t, "15x15x5"), boardOf(t, "8x8x5"), boardOf(t, "15x15x5", [2]int{7, 7}, [2]int{6, 8})} {
		verdict, err := Engine{}.Evaluate(t.Context(), b, time.Millisecond)
		require.NoError(t, err)
		assert.Empty(t, verdict.Value)
		assert.Contains(t, legal(b), *verdict.Best)
	}
}

func TestASearchStopsWithItsContext(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"8x8x5", "50x50x5", "50x50x30"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := Engine{ThinkTime: time.Hour}.Move(ctx, boardOf(t, name, [2]int{4, 4}, [2]int{3, 5}), domain.LevelHard)
		cancel()
		assert.ErrorIs(t, err, context.DeadlineExceeded, name)
	}
}
