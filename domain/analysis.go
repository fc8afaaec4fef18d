package domain

import (
	"cmp"
	"context"
	"time"
)

const (
	// positionBudget is the time for one position. Boards that may be solved whole get solveBudget.
	positionBudget = 700 * time.Millisecond
	solveBudget    = 1800 * time.Millisecond
	solvableCells  = 64
	// reviewBudget is the time for all positions of a game. It is spent in turns of
	// reviewTurn, between which other searches get the pool.
	reviewBudget = 3 * time.Second
	reviewTurn   = time.Second

	reviewCacheSize = 256
)

// Analyse judges the position after some moves, for the side to move.
func (s *Service) Analyse(ctx context.Context, variant VariantRequest, moves []Cell) (Verdict, error) {
	v, err := variant.Resolve()
	if err != nil {
		return Verdict{}, err
	}
	board, err := playOut("moves", v, moves)
	if err != nil {
		return Verdict{}, err
	}
	leave, err := s.searching.enter(ctx)
	if err != nil {
		return Verdict{}, err
	}
	defer leave()
	if v.Rows*v.Cols-len(moves) <= solvableCells {
		return s.evaluate(ctx, board, solveBudget)
	}
	return s.evaluate(ctx, board, positionBudget)
}

func (s *Service) evaluate(ctx context.Context, board *Board, budget time.Duration) (Verdict, error) {
	switch {
	case board.Winner() != "":
		return Verdict{Value: Loss}, nil
	case board.Over():
		return Verdict{Value: Draw}, nil
	}
	verdict, err := s.cfg.Engine.Evaluate(ctx, board, budget)
	if err != nil {
		return Verdict{}, interrupted(err)
	}
	return verdict, nil
}

// ReviewedMove is a move with the position's value for its player before and
// after it, each "" unless proved.
type ReviewedMove struct {
	Mark          Mark
	Cell, Best    Cell
	Before, After Result
}

// Mistake reports whether the move provably gave away a win or a draw.
func (m ReviewedMove) Mistake() bool {
	return m.Before != "" && m.After != "" && m.After != m.Before
}

// Review judges each move of a game that is over. The result is shared: do not change it.
func (s *Service) Review(ctx context.Context, id string) ([]ReviewedMove, error) {
	record, game, err := s.load(ctx, id)
	if err != nil {
		return nil, err
	}
	if !game.Over() {
		return nil, errNotOver
	}
	if review, ok := s.reviews.Get(id); ok {
		return review, nil
	}
	// Anyone may ask for reviews, so they queue apart, and leave the pool's queue to games.
	leave, err := s.reviewing.enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	if review, ok := s.reviews.Get(id); ok {
		return review, nil
	}
	moves := record.Moves()
	boards := []*Board{NewBoard(game.Variant, game.First)}
	for i, cell := range moves {
		boards = append(boards, boards[i].Clone())
		if err := boards[i+1].Place(boards[i].Next(), cell); err != nil {
			return nil, err
		}
	}
	verdicts, err := s.evaluateAll(ctx, boards)
	if err != nil {
		return nil, err
	}
	review := compare(boards, moves, verdicts)
	s.reviews.Add(id, review)
	return review, nil
}

// evaluateAll goes from the end of a game to its start, so that what the engine
// learns of later positions, and the time that they leave, serves earlier ones.
// Positions that no time is left for get no verdict.
func (s *Service) evaluateAll(ctx context.Context, boards []*Board) ([]Verdict, error) {
	verdicts := make([]Verdict, len(boards))
	i, left := len(boards)-1, reviewBudget
	takeTurn := func() error {
		leave, err := s.searching.enter(ctx)
		if err != nil {
			return err
		}
		defer leave()
		began := time.Now()
		for ; i >= 0 && err == nil && time.Since(began) < reviewTurn; i-- {
			budget := (left - time.Since(began)) / time.Duration(i/2+1)
			verdicts[i], err = s.evaluate(ctx, boards[i], min(budget, reviewTurn/2))
		}
		left -= time.Since(began)
		return err
	}
	for i >= 0 && left > -reviewTurn {
		if err := takeTurn(); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// compare joins the verdicts on a game's positions, and adds what they prove of each other.
func compare(boards []*Board, moves []Cell, verdicts []Verdict) []ReviewedMove {
	for i := len(moves) - 1; i >= 0; i-- {
		if verdicts[i+1].Value == Loss && verdicts[i].Value == "" {
			verdicts[i] = Verdict{Value: Win, Best: &moves[i]}
		}
	}
	review := make([]ReviewedMove, len(moves))
	for i, cell := range moves {
		m := ReviewedMove{
			Mark: boards[i].Next(), Cell: cell, Best: *cmp.Or(verdicts[i].Best, &cell),
			Before: verdicts[i].Value, After: opposite(verdicts[i+1].Value),
		}
		// Any move from a lost position, and the proved best from any other, keeps the value.
		if m.After == "" && (m.Before == Loss || m.Best == cell) {
			m.After = m.Before
		}
		if m.After == Win {
			verdicts[i+1].Value = Loss
		}
		review[i] = m
	}
	return review
}

// opposite is the other side's result.
func opposite(r Result) Result {
	switch r {
	case Win:
		return Loss
	case Loss:
		return Win
	}
	return r
}
