package study

import (
	"context"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// positionBudget is the time for one position. Boards that may be solved whole get solveBudget.
	positionBudget = 700 * time.Millisecond
	solveBudget    = 1800 * time.Millisecond
	solvableCells  = 64

	shownCandidates = 3
)

// Study judges the position after some moves, for the side to move.
func (c *Computer) Study(ctx context.Context, variant game.VariantRequest, moves []game.Cell) (Insight, error) {
	v, err := variant.Resolve()
	if err != nil {
		return Insight{}, err
	}
	board, err := PlayOut("moves", v, moves)
	if err != nil {
		return Insight{}, err
	}
	return c.StudyBoard(ctx, board)
}

// StudyBoard judges a position for the side to move. One that is over has a value, and no move.
func (c *Computer) StudyBoard(ctx context.Context, board *game.Board) (Insight, error) {
	part, leave, err := c.enter(ctx, c.searches)
	if err != nil {
		return Insight{}, err
	}
	defer leave()
	budget := positionBudget
	if v := board.Variant(); v.Rows*v.Cols-board.Ply() <= solvableCells {
		budget = solveBudget
	}
	return c.study(ctx, board, scaled(budget, part), shownCandidates)
}

// study searches a board. The caller must hold a place among the searches.
func (c *Computer) study(ctx context.Context, board *game.Board, budget time.Duration, candidates int) (found Insight, err error) {
	switch engine, tellsMore := c.engine.(analyst); {
	case board.Winner() != "":
		found = insightOf(Verdict{Value: game.Loss})
	case board.Over():
		found = insightOf(Verdict{Value: game.Draw})
	case tellsMore:
		found, err = engine.Study(ctx, board, budget, candidates)
	default:
		found.Verdict, err = c.engine.Evaluate(ctx, board, budget)
		found = insightOf(found.Verdict)
	}
	if err != nil {
		return Insight{}, interrupted(err)
	}
	return found, nil
}

// insightOf says what follows from a verdict alone. Without a proof, that is an even chance.
func insightOf(v Verdict) Insight {
	found := Insight{Verdict: v, Chance: chanceOf(v.Value, 0.5)}
	if v.Best != nil {
		found.Line = []game.Cell{*v.Best}
		found.Candidates = []Candidate{{Cell: *v.Best, Value: v.Value, Chance: found.Chance}}
	}
	return found
}

// chanceOf is the score of a proved value, or else the estimate.
func chanceOf(value game.Result, guess float64) float64 {
	switch value {
	case game.Win:
		return 1
	case game.Draw:
		return 0.5
	case game.Loss:
		return 0
	}
	return estimate(guess)
}

// estimate rounds a chance to thousandths, but never to 0, 0.5 or 1, which are left to proofs.
func estimate(chance float64) float64 {
	thousandths := min(max(math.Round(1000*chance), 1), 999)
	if thousandths == 500 {
		thousandths++
	}
	return thousandths / 1000
}

// PlayOut plays the moves of the named field, X first.
func PlayOut(field string, v game.Variant, moves []game.Cell) (*game.Board, error) {
	board := game.NewBoard(v, game.X)
	for i, cell := range moves {
		if err := board.Place(board.Next(), cell); err != nil {
			return nil, game.Errorf(game.CodeInvalidValue, "%s: move %d is refused: %v", field, i+1, err)
		}
	}
	return board, nil
}
