package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

func randomVariant(random *rand.Rand) domain.Variant {
	v := domain.Variant{Rows: 3 + random.IntN(9), Cols: 3 + random.IntN(9)}
	if random.IntN(8) == 0 {
		v.Rows, v.Cols = 3+random.IntN(2), domain.MaxSide
	}
	v.WinLength = 3 + random.IntN(1+random.IntN(max(v.Rows, v.Cols)-2))
	v.Rule = [...]domain.Rule{domain.Freestyle, domain.Exact}[random.IntN(2)]
	if min(v.Rows, v.Cols) >= 5 && random.IntN(2) == 0 {
		v.WinLength, v.Rule = 5, [...]domain.Rule{domain.Renju, domain.Caro}[random.IntN(2)]
	}
	return v
}

func requireSame(t *testing.T, b *domain.Board, got, fresh *position) {
	t.Helper()
	fresh.set(b, learnedModel())
	fresh.recent = got.recent
	n := got.cells
	require.True(t, fresh.summary == got.summary && slices.Equal(fresh.crosses[:n], got.crosses[:n]) &&
		slices.Equal(fresh.threats[0][:n], got.threats[0][:n]) && slices.Equal(fresh.threats[1][:n], got.threats[1][:n]), "%s\n%s", b.Variant(), b)
}

func TestTheFastBoardAgreesWithTheRules(t *testing.T) {
	t.Parallel()
	random, p, fresh := rand.New(rand.NewPCG(7, 8)), new(position), new(position)
	for range 120 {
		v := randomVariant(random)
		boards := []*domain.Board{randomBoard(v, 2+random.IntN(v.Rows*v.Cols), random)}
		p.set(boards[0], learnedModel())
		for b := boards[0]; len(boards) < 12; b = boards[len(boards)-1] {
			cells := legal(b)
			for _, cell := range cells {
				wins := threats(p.threats[p.side][cell.Row*v.Cols+cell.Col])&makesFive != 0
				if wins != (after(b, cell).Winner() != "") {
					require.Failf(t, "a win is misjudged", "%s at %v\n%s", v, cell, b)
				}
			}
			cell := cells[random.IntN(len(cells))]
			next := after(b, cell)
			if next.Over() {
				break
			}
			p.play(cell.Row*v.Cols + cell.Col)
			boards = append(boards, next)
			requireSame(t, next, p, fresh)
		}
		for range boards[1:] {
			p.undo()
		}
		requireSame(t, boards[0], p, fresh)
	}
}

func TestASearchAllocatesNothing(t *testing.T) {
	s, random := Engine{Seed: 1}.searcher(t.Context(), boardOf(t, "15x15x5", [2]int{7, 7}, [2]int{6, 8}, [2]int{9, 9}))
	s.maxNodes = 10_000
	assert.Zero(t, testing.AllocsPerRun(2, func() { s.choose(time.Now().Add(time.Minute), random) }))
	assert.GreaterOrEqual(t, s.nodes, s.maxNodes)
}

func TestACellOnNoLineIsLessPromisingThanOneOnALine(t *testing.T) {
	t.Parallel()
	useless, useful := learnedModel().order[0], learnedModel().order[cross(openTwo)]
	assert.Less(t, useless.attack, useful.attack)
	assert.Less(t, useless.defend, useful.defend)
}
