package engine

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

var levels = []domain.Level{domain.LevelRandom, domain.LevelEasy, domain.LevelMedium, domain.LevelHard}

func moveOf(t *testing.T, b *domain.Board, level domain.Level, seed int) domain.Cell {
	t.Helper()
	cell, err := Engine{Seed: uint64(seed + 1), ThinkTime: time.Millisecond}.Move(t.Context(), b, level)
	require.NoError(t, err)
	return cell
}

// choices returns the moves that a level makes under some seeds.
func choices(t *testing.T, b *domain.Board, level domain.Level) map[domain.Cell]bool {
	t.Helper()
	cells := map[domain.Cell]bool{}
	for seed := range 24 {
		cells[moveOf(t, b, level, seed)] = true
	}
	return cells
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	const games = 20
	for i, level := range levels[1:] {
		halves := 0
		for game := range games {
			b := domain.NewBoard(variant(t, "15x15x5"), [...]domain.Mark{domain.X, domain.O}[game%2])
			s := new(searcher)
			s.maxNodes = 1500 // Hard thinks as long on any machine.
			for random := rand.New(rand.NewPCG(uint64(game), 9)); !b.Over(); {
				s.load(t.Context(), b, learnedModel())
				var cell int
				switch {
				case b.Next() == domain.O:
					cell = s.casual(levels[i], random)
				case level == domain.LevelHard:
					cell, _ = s.choose(time.Now().Add(time.Hour), random)
				default:
					cell = s.casual(level, random)
				}
				b = after(b, s.cellOf(cell))
			}
			halves += map[domain.Mark]int{domain.X: 2, "": 1}[b.Winner()]
		}
		assert.GreaterOrEqual(t, halves*100/(2*games), 70, "%s against %s", level, levels[i])
	}
}

func TestEveryLevelPlaysEveryVariantToItsEnd(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(10, 11))
	for i := range 40 {
		v := randomVariant(random)
		for b := randomBoard(v, 70, random); !b.Over(); {
			require.NoError(t, b.Place(b.Next(), moveOf(t, b, levels[(i+b.Ply()%2)%4], i)), "%s\n%s", v, b)
		}
	}
	for _, level := range levels {
		for _, name := range []string{"50x50x3", "50x50x5-exact", "50x50x50"} {
			b := boardOf(t, name, [2]int{49, 49})
			require.NoError(t, b.Place(domain.O, moveOf(t, b, level, 0)))
		}
	}
}

func TestWhoTakesAWinAndWhoBlocks(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"3x3x3", "20x20x3"} {
		block := boardOf(t, name, [2]int{0, 0}, [2]int{2, 0}, [2]int{0, 1})
		win := boardOf(t, name, [2]int{0, 0}, [2]int{2, 0}, [2]int{0, 1}, [2]int{2, 1})
		only := map[domain.Cell]bool{{Row: 0, Col: 2}: true}
		for _, level := range levels[1:] {
			assert.Equal(t, only, choices(t, win, level), "%s on %s", level, name)
		}
		assert.Equal(t, only, choices(t, block, domain.LevelMedium))
		assert.NotEqual(t, only, choices(t, block, domain.LevelEasy))
		assert.NotEqual(t, only, choices(t, win, domain.LevelRandom))
	}
}

func TestMediumFallsToAForkAndHardDoesNot(t *testing.T) {
	t.Parallel()
	trap, m := boardOf(t, "3x3x3", [2]int{0, 0}, [2]int{1, 1}, [2]int{2, 2}), minimax{}
	losing := func(level domain.Level) (n int) {
		for cell := range choices(t, trap, level) {
			if m.scoreOf(trap, cell) < 0 {
				n++
			}
		}
		return n
	}
	assert.Positive(t, losing(domain.LevelMedium))
	assert.Zero(t, losing(domain.LevelHard))
}

func TestHardVariesAmongEqualMoves(t *testing.T) {
	t.Parallel()
	for _, b := range []*domain.Board{boardOf(t, "3x3x3"), boardOf(t, "15x15x5"), boardOf(t, "15x15x5", [2]int{7, 7})} {
		assert.Greater(t, len(choices(t, b, domain.LevelHard)), 2, b.Variant())
	}
}

func TestAChainOfFoursIsProvedOnALargeBoard(t *testing.T) {
	t.Parallel()
	// X has two blocked threes side by side, and O has nothing.
	b := boardOf(t, "15x15x5",
		[2]int{7, 4}, [2]int{7, 3}, [2]int{7, 5}, [2]int{4, 7}, [2]int{7, 6}, [2]int{8, 3},
		[2]int{5, 7}, [2]int{0, 0}, [2]int{6, 7}, [2]int{0, 14}, [2]int{8, 4}, [2]int{14, 0},
		[2]int{8, 5}, [2]int{14, 14}, [2]int{8, 6}, [2]int{0, 7})
	for want := domain.Win; !b.Over(); want = map[domain.Result]domain.Result{domain.Win: domain.Loss, domain.Loss: domain.Win}[want] {
		verdict, err := Engine{}.Evaluate(t.Context(), b, time.Minute)
		require.NoError(t, err)
		require.Equal(t, want, verdict.Value, "\n%s", b)
		b = after(b, *verdict.Best)
	}
	assert.Equal(t, domain.X, b.Winner())
}
