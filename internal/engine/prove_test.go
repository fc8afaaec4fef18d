package engine

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/engine/solver"
)

// proofOf asks for a win and then a loss, whatever the search thinks of the position. It
// returns the proved value, if any, and checks that its line ends as it says.
func proofOf(t *testing.T, s *searcher, b *domain.Board, nodes int) (value domain.Result, line []int) {
	t.Helper()
	s.load(t.Context(), b, learnedModel())
	s.maxNodes = nodes
	defer func() { s.maxNodes = 0 }()
	g, winner := goal{within: maxPly - 1, searching: true}, b.Next()
	if s.allow(time.Now().Add(time.Hour)); s.wins(g) > 0 {
		value, line = domain.Win, s.winningLine()
	} else if s.allow(time.Now().Add(time.Hour)); s.loses(g) > 0 {
		value, line, winner = domain.Loss, s.losingLine(), winner.Other()
	} else {
		return "", nil
	}
	end := b.Clone()
	for _, cell := range line {
		require.NoError(t, end.Place(end.Next(), s.cellOf(cell)), "%s\n%s", b.Variant(), b)
	}
	require.Equal(t, winner, end.Winner(), "%s, %s to move\n%s", b.Variant(), b.Next(), b)
	return value, line
}

// The prover and the solver share no code, so each checks the other.
func TestProofsAgreeWithTheSolver(t *testing.T) {
	t.Parallel()
	random, found, s := rand.New(rand.NewPCG(5, 6)), map[domain.Result]int{}, new(searcher)
	for i := range 600 {
		v := variant(t, []string{"5x5x4", "6x5x4-exact", "7x6x5", "7x7x5-exact", "8x7x6", "4x6x3-exact"}[i%6])
		b := randomBoard(v, 16+random.IntN(10), random)
		value, line := proofOf(t, s, b, 1000)
		if found[value]++; value == "" {
			continue
		}
		require.Equal(t, value, solver.Solve(t.Context(), b, random).Value, "%s\n%s", v, b)
		if next := after(b, s.cellOf(line[0])); value == domain.Win && !next.Over() {
			require.Equal(t, domain.Loss, solver.Solve(t.Context(), next, random).Value, "%s\n%s", v, next)
		}
	}
	assert.Greater(t, found[domain.Win], 100)
	assert.Greater(t, found[domain.Loss], 10)
}

func TestProofsAgreeWithEveryMoveTried(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"7x7x5", "7x7x5-exact", "7x7x5-renju", "7x7x5-caro"} {
		random, found, s := rand.New(rand.NewPCG(11, 12)), map[domain.Result]int{}, new(searcher)
		for range 400 {
			b := withoutAWin(crowdedBoard(variant(t, name), 5+random.IntN(10), random))
			if b.Over() {
				continue
			}
			value, line := proofOf(t, s, b, 500)
			if found[value]++; value == "" {
				continue
			}
			s.allow(time.Now().Add(time.Hour))
			exact := s.value(-fewCells, fewCells)
			require.Equal(t, value, resultOf(exact), "%s, %s to move\n%s", name, b.Next(), b)
			require.GreaterOrEqual(t, len(line), s.free+1-max(exact, -exact), "no defence may outlast the line: %s\n%s", name, b)
		}
		assert.Greater(t, found[domain.Win], 10, name)
		assert.Greater(t, found[domain.Loss], 5, name)
	}
}
