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

// On an open board nothing can try every game, so the proof is played out on the game's own
// board, against a defender who also makes moves that the proof took to lose at once.
func TestAProofBeatsAnyDefenderInTime(t *testing.T) {
	t.Parallel()
	random, s := rand.New(rand.NewPCG(17, 18)), new(searcher)
	for _, name := range []string{"15x15x5", "15x15x5-exact", "15x15x5-renju", "15x15x5-caro", "8x9x4-exact"} {
		for longest := 0; longest < 7; {
			b := boardOf(t, name)
			for ; !b.Over() && b.Ply() < 60; b = after(b, s.cellOf(s.greedy(random))) {
				if value, line := proofOf(t, s, b, 500); value == domain.Win {
					longest = max(longest, len(line))
					for range len(line) / 3 {
						playOut(t, s, b, b.Next(), len(line), random)
					}
				}
				s.set(b, learnedModel())
			}
		}
	}
}

func playOut(t *testing.T, s *searcher, start *domain.Board, winner domain.Mark, plies int, random *rand.Rand) {
	t.Helper()
	b := start.Clone()
	for !b.Over() {
		s.set(b, learnedModel())
		cell := s.casual([...]domain.Level{domain.LevelRandom, domain.LevelEasy, domain.LevelMedium, domain.LevelMedium}[random.IntN(4)], random)
		if b.Next() == winner {
			require.NotZero(t, s.provedWin().plies, "%s\n%s", b.Variant(), b)
			cell = int(s.provedWin().cell)
		}
		require.NoError(t, b.Place(b.Next(), s.cellOf(cell)))
	}
	require.Equal(t, winner, b.Winner(), "%s\n%s", b.Variant(), start)
	require.LessOrEqual(t, b.Ply()-start.Ply(), plies, "%s\n%s", b.Variant(), start)
}

func TestAWinThatStartsWithAQuietMoveIsProved(t *testing.T) {
	t.Parallel()
	random, s := rand.New(rand.NewPCG(19, 20)), new(searcher)
	for _, name := range []string{"15x15x5", "15x15x5-exact"} {
		// X's last move made no three, so O may answer anywhere.
		b := boardOf(t, name, [][2]int{{7, 7}, {0, 0}, {7, 8}, {0, 14}, {8, 8}}...)
		value, line := proofOf(t, s, b, 300_000)
		require.Equal(t, domain.Loss, value, name)
		for range 100 {
			playOut(t, s, b, domain.X, len(line), random)
		}
	}
}
