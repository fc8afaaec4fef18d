package domain_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

var computer = domain.Player{Name: domain.ComputerName}

// startThinking opens a club with one place in its pool, and verifies its data when the test ends.
func startThinking(t *testing.T, think time.Duration) (*servicetest.Club, domain.Player) {
	t.Helper()
	c, ann, _ := start(t, func(cfg *app.Config) { cfg.ThinkTime, cfg.Searches = think, 1 })
	t.Cleanup(c.Verify)
	return c, ann
}

func firstFree(game *domain.Game) domain.Cell {
	for i := 0; ; i++ {
		if cell := at(i/game.Variant.Cols, i%game.Variant.Cols); game.Board.At(cell) == "" {
			return cell
		}
	}
}

func TestRepeatsAndRacesGetOneReply(t *testing.T) {
	c, ann := startThinking(t, 20*time.Millisecond)
	servers := []*servicetest.Club{c, c.Second()}
	sameForAll := func(answers []servicetest.Answer) *domain.Game {
		require.Equal(t, map[string]int{"fresh": 1, "repeat": 5}, outcomes(answers))
		game := c.Game(answers[0].Game().ID)
		for _, answer := range answers {
			assert.Equal(t, game, answer.Game())
		}
		return game
	}
	game := sameForAll(servicetest.Together(6, func(i int) servicetest.Answer {
		return servers[i%2].Ask(ann, domain.GameRequest{
			Opponent: "computer", Level: domain.LevelHard, First: "opponent", Variant: board(15, 15, 5, ""), IdempotencyKey: "once",
		})
	}))
	sameForAll(servicetest.Together(6, func(i int) servicetest.Answer { return servers[i%2].MoveAt(ann, game.ID, at(0, 0), 2) }))

	answers := servicetest.Together(6, func(i int) servicetest.Answer { return servers[i%2].MoveAt(ann, game.ID, at(14, i), 4) })
	assert.Equal(t, map[string]int{"fresh": 1, "stale_move": 5}, outcomes(answers))
	assert.Equal(t, []string{"O place", "X place", "O place", "X place", "O place"}, story(c, game.ID))
}

func TestEveryLevelPlaysOnOddBoards(t *testing.T) {
	c, ann := startThinking(t, 5*time.Millisecond)
	for _, level := range []domain.Level{domain.LevelRandom, domain.LevelEasy, domain.LevelMedium, domain.LevelHard} {
		for _, size := range [][3]int{{3, 3, 3}, {3, 7, 7}, {50, 3, 4}, {3, 50, 50}, {5, 4, 3}, {9, 11, 6}, {50, 50, 50}} {
			for _, rule := range []domain.Rule{domain.Freestyle, domain.Exact} {
				game := c.Create(ann, computer, domain.GameRequest{First: "random", Level: level, Variant: board(size[0], size[1], size[2], rule)})
				for game.Status == domain.Active && game.Board.Ply() < min(12, 2500/(size[0]*size[1])+1) {
					require.Equal(t, domain.X, game.NextTurn(), "%s on %v", level, size)
					game = c.Move(ann, game.ID, firstFree(game)).Fresh()
				}
				assert.Equal(t, game, c.Game(game.ID))
				assert.NotEqual(t, domain.O, game.NextTurn())
			}
		}
	}
}
