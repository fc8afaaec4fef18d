package study

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// Insight is all that is known of a position, for the side to move.
type Insight struct {
	Verdict
	// Chance is the expected score. It is exactly 1, 0.5 or 0 only if Value is proved.
	Chance float64
	// WinIn counts the plies to the end of a proved win or loss, and is 0 otherwise.
	WinIn int
	// Line holds the expected moves, from Best on. It runs to the end of a proved win or loss.
	Line []game.Cell
	// Candidates are the best moves, best first.
	Candidates []Candidate
}

// Candidate is a move, with its value ("" unless it is proved) and expected score for the side that plays it.
type Candidate struct {
	Cell   game.Cell
	Value  game.Result
	Chance float64
}

// analyst is an Engine that can tell more than a Verdict.
type analyst interface {
	// Study takes about budget, and returns at most so many candidates.
	Study(ctx context.Context, board *game.Board, budget time.Duration, candidates int) (Insight, error)
}
