package study

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// positionBudget is the time for one position. Boards that may be solved whole get solveBudget.
	positionBudget = 700 * time.Millisecond
	solveBudget    = 1800 * time.Millisecond
	solvableCells  = 64
)

// Analyse judges the position after some moves, for the side to move.
func (c *Computer) Analyse(ctx context.Context, variant game.VariantRequest, moves []game.Cell) (Verdict, error) {
	v, err := variant.Resolve()
	if err != nil {
		return Verdict{}, err
	}
	board, err := PlayOut("moves", v, moves)
	if err != nil {
		return Verdict{}, err
	}
	part, leave, err := c.enter(ctx, c.searches)
	if err != nil {
		return Verdict{}, err
	}
	defer leave()
	if v.Rows*v.Cols-len(moves) <= solvableCells {
		return c.evaluate(ctx, board, scaled(solveBudget, part))
	}
	return c.evaluate(ctx, board, scaled(positionBudget, part))
}

func (c *Computer) evaluate(ctx context.Context, board *game.Board, budget time.Duration) (Verdict, error) {
	switch {
	case board.Winner() != "":
		return Verdict{Value: game.Loss}, nil
	case board.Over():
		return Verdict{Value: game.Draw}, nil
	}
	verdict, err := c.engine.Evaluate(ctx, board, budget)
	if err != nil {
		return Verdict{}, interrupted(err)
	}
	return verdict, nil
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
