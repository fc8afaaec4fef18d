package domain

import (
	"context"
	"runtime"
	"time"
)

// searchQueue is how many searches may wait for each one that runs.
const searchQueue = 16

// Engine chooses moves and judges positions, on boards that are not over. Its
// methods fail only if ctx ends.
type Engine interface {
	Move(ctx context.Context, board *Board, level Level) (Cell, error)
	// Evaluate takes about budget, and gives a value only with a proof.
	Evaluate(ctx context.Context, board *Board, budget time.Duration) (Verdict, error)
}

// Verdict is a position's value for the side to move, "" unless it is proved, and
// the best move found. A position that is over has no move.
type Verdict struct {
	Value Result
	Best  *Cell
}

// DefaultSearches is the default of Config.Searches: half the processors, so that
// the rest are left to moves.
func DefaultSearches() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// ParseLevel reads a level in any letter case. The default is LevelMedium.
func ParseLevel(text string) (Level, error) {
	if text == "" {
		return LevelMedium, nil
	}
	return ParseWord("level", text, LevelRandom, LevelEasy, LevelMedium, LevelHard)
}

// computerPlays reports whether a side is the computer's.
func computerPlays(g *Game, mark Mark) bool {
	return g.Level != "" && mark != "" && g.Seat(mark).Name == ComputerName
}

// reply adds the computer's move to a turn, if it is the computer's turn. The
// search comes before the commit, so that no stored game ever waits for it.
func (s *Service) reply(ctx context.Context, t *turn) error {
	mark := t.game.NextTurn()
	if !computerPlays(t.game, mark) {
		return nil
	}
	pool := s.searching
	if t.game.Level != LevelHard {
		pool = s.glancing
	}
	leave, err := pool.enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	cell, err := s.cfg.Engine.Move(ctx, t.game.Board, t.game.Level)
	if err != nil {
		return interrupted(err)
	}
	return t.add(Entry{Kind: KindPlace, Mark: mark, Cell: cell})
}

func interrupted(cause error) error {
	return &Error{Code: CodeUnavailable, Detail: "The search was interrupted, and nothing was stored.", Cause: cause}
}
