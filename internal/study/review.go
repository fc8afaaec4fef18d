package study

import (
	"cmp"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// reviewBudget is the time for all positions of a game. It is spent in stretches of
	// reviewStretch, between which other searches get the pool.
	reviewBudget  = 3 * time.Second
	reviewStretch = time.Second

	reviewCacheSize = 256
)

// ReviewedMove is a move with the position's value for its player before and
// after it, each "" unless proved. A stone of a Swap2 start has neither.
type ReviewedMove struct {
	Mark          game.Mark
	Cell, Best    game.Cell
	Before, After game.Result
}

// Mistake reports whether the move provably gave away a win or a draw.
func (m ReviewedMove) Mistake() bool {
	return m.Before != "" && m.After != "" && m.After != m.Before
}

// review is a game's moves as they were judged in some part of the full time.
type review struct {
	moves []ReviewedMove
	part  float64
}

// Review judges each move of a game that is over. A review that was made in haste is
// made again once there is more time. The result is shared: do not change it.
func (c *Computer) Review(ctx context.Context, record *game.Record) ([]ReviewedMove, error) {
	if known, ok := c.reviewed.Get(record.ID); ok && known.part == 1 {
		return known.moves, nil
	}
	// Anyone may ask for reviews, so they queue apart, and leave the searches' queue to games.
	part, leave, err := c.enter(ctx, c.reviews)
	if err != nil {
		return nil, err
	}
	defer leave()
	if known, ok := c.reviewed.Get(record.ID); ok && known.part >= part {
		return known.moves, nil
	}
	moves := record.Moves()
	boards := []*game.Board{game.NewBoard(record.Variant, record.First)}
	for i, cell := range moves {
		boards = append(boards, boards[i].Clone())
		if err := boards[i+1].Place(boards[i].Next(), cell); err != nil {
			return nil, err
		}
	}
	verdicts, err := c.evaluateAll(ctx, boards, scaled(reviewBudget, part))
	if err != nil {
		return nil, err
	}
	made := review{moves: compare(boards, moves, verdicts), part: part}
	if err := excuseStones(record, made.moves); err != nil {
		return nil, err
	}
	c.reviewed.Add(record.ID, made)
	return made.moves, nil
}

// excuseStones takes the judgement off the stones of a Swap2 start. They are placed for
// both sides before anyone has one, so they are neither side's moves.
func excuseStones(record *game.Record, moves []ReviewedMove) error {
	g, err := game.ReplayTo(record, 0)
	for ; err == nil && g.Phase() != ""; err = g.Advance(record) {
		if ply := g.Board.Ply(); ply > 0 {
			stone := &moves[ply-1]
			*stone = ReviewedMove{Mark: stone.Mark, Cell: stone.Cell, Best: stone.Cell}
		}
		if g.Seq == len(record.Log) {
			break
		}
	}
	return err
}

// evaluateAll goes from the end of a game to its start, so that what the engine
// learns of later positions, and the time that they leave, serves earlier ones.
// It overruns the budget by about a third at most, and leaves the rest without a verdict.
func (c *Computer) evaluateAll(ctx context.Context, boards []*game.Board, budget time.Duration) ([]Verdict, error) {
	verdicts := make([]Verdict, len(boards))
	i, left, stretch := len(boards)-1, budget, min(reviewStretch, budget/3)
	work := func() error {
		leave, err := c.searches.Enter(ctx)
		if err != nil {
			return err
		}
		defer leave()
		began := time.Now()
		for ; i >= 0 && err == nil && time.Since(began) < stretch; i-- {
			share := (left - time.Since(began)) / time.Duration(i/2+1)
			verdicts[i], err = c.evaluate(ctx, boards[i], min(share, stretch/2))
		}
		left -= time.Since(began)
		return err
	}
	for i >= 0 && left > -stretch {
		if err := work(); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// compare joins the verdicts on a game's positions, and adds what they prove of each other.
func compare(boards []*game.Board, moves []game.Cell, verdicts []Verdict) []ReviewedMove {
	for i := len(moves) - 1; i >= 0; i-- {
		if verdicts[i+1].Value == game.Loss && verdicts[i].Value == "" {
			verdicts[i] = Verdict{Value: game.Win, Best: &moves[i]}
		}
	}
	review := make([]ReviewedMove, len(moves))
	for i, cell := range moves {
		m := ReviewedMove{
			Mark: boards[i].Next(), Cell: cell, Best: *cmp.Or(verdicts[i].Best, &cell),
			Before: verdicts[i].Value, After: opposite(verdicts[i+1].Value),
		}
		// Any move from a lost position, and the proved best from any other, keeps the value.
		if m.After == "" && (m.Before == game.Loss || m.Best == cell) {
			m.After = m.Before
		}
		if m.After == game.Win {
			verdicts[i+1].Value = game.Loss
		}
		review[i] = m
	}
	return review
}

// opposite is the other side's result.
func opposite(r game.Result) game.Result {
	switch r {
	case game.Win:
		return game.Loss
	case game.Loss:
		return game.Win
	}
	return r
}
