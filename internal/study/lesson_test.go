package study_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/study"
)

// tutor is an engine that says the same of every position, and would play the corner.
type tutor struct {
	study.Engine
	value  game.Result
	chance float64
}

func (e tutor) Study(context.Context, *game.Board, time.Duration, int) (study.Insight, error) {
	return study.Insight{Verdict: study.Verdict{Value: e.value, Best: &game.Cell{}}, Chance: e.chance}, nil
}

func TestALessonAcceptsWhatAReviewWouldNotMark(t *testing.T) {
	played, best, other := game.Cell{Row: 0, Col: 1}, game.Cell{Row: 1, Col: 1}, game.Cell{Row: 2, Col: 2}
	for name, c := range map[string]struct {
		before game.Result
		chance float64
		cell   game.Cell
		// opponent is what the engine says after the move.
		opponent tutor
		good     bool
	}{
		"nearly as good":                    {"", 0.6, other, tutor{chance: 0.45}, true},
		"an inaccuracy":                     {"", 0.6, other, tutor{chance: 0.65}, false},
		"a proved loss in a poor position":  {"", 0.05, other, tutor{value: game.Win, chance: 1}, false},
		"the game's move, on second sight":  {"", 0.6, played, tutor{chance: 0.4}, false},
		"the solution, on second sight":     {"", 0.6, best, tutor{chance: 0.7}, true},
		"another proved win":                {game.Win, 1, other, tutor{value: game.Loss}, true},
		"a likely win for a proved one":     {game.Win, 1, other, tutor{chance: 0.01}, false},
		"the solution, whose proof is lost": {game.Win, 1, best, tutor{chance: 0.2}, true},
	} {
		lesson := study.Lesson{
			Move:  study.JudgedMove{ReviewedMove: study.ReviewedMove{Mark: game.X, Cell: played, Best: best, Before: c.before}, ChanceBefore: c.chance},
			Board: game.NewBoard(game.DefaultVariant(), game.X),
		}
		tried, err := study.NewComputer(c.opponent, 1).Try(t.Context(), lesson, c.cell)
		require.NoError(t, err, name)
		assert.Equal(t, c.good, tried.Good, name)
		assert.Equal(t, &game.Cell{}, tried.Reply, name)
	}
}
