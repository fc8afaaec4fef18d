// Package study puts the engine to work, for the computer's moves, the analysis of a
// position and the review of a game, and reads the opening explorer.
//
// It may import domain/game, internal/account and internal/limit. The engine fills
// its interface.
package study

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// SearchQueue is how many searches may wait for each one that runs.
const SearchQueue = 256

// Engine chooses moves and judges positions, on boards that are not over. Its
// methods fail only if ctx ends.
type Engine interface {
	Move(ctx context.Context, board *game.Board, level game.Level) (game.Cell, error)
	// Evaluate takes about budget, and gives a value only with a proof.
	Evaluate(ctx context.Context, board *game.Board, budget time.Duration) (Verdict, error)
}

// Verdict is a position's value for the side to move, "" unless it is proved, and
// the best move found. A position that is over has no move.
type Verdict struct {
	Value game.Result
	Best  *game.Cell
}

// hurriedEngine is an Engine that can be told to choose its moves sooner.
type hurriedEngine interface {
	// Hurried returns an engine that takes this part of the usual time, at most 1.
	Hurried(part float64) Engine
}

// swap2Engine is an Engine that also makes the choices of Swap2.
type swap2Engine interface {
	// Swap2 returns three cells for an empty board. For three marks it returns none to swap, one
	// to move, or two to place. For five it returns none or one.
	Swap2(ctx context.Context, board *game.Board, level game.Level) ([]game.Cell, error)
}

// Computer shares an Engine among all callers. The more callers wait, the less time
// each gets, so that a crowd is answered about as soon as one person.
type Computer struct {
	engine Engine
	places int
	// The levels that do not search have a pool of their own, so that they wait for no search.
	searches, quickMoves, reviews *limit.Pool
}

// NewComputer returns a Computer that runs so many searches at once.
func NewComputer(engine Engine, searches int) *Computer {
	newPool := func() *limit.Pool {
		return limit.NewPool(limit.Size{Places: searches, Share: searches, Queue: SearchQueue * searches},
			"The computer is busy with other games, and nothing was stored. Try again shortly.")
	}
	return &Computer{engine: engine, places: searches, searches: newPool(), quickMoves: newPool(), reviews: newPool()}
}

// Move chooses the computer's move on a board that is not over.
func (c *Computer) Move(ctx context.Context, board *game.Board, level game.Level) (cell game.Cell, err error) {
	err = c.think(ctx, level, func(engine Engine) (err error) {
		cell, err = engine.Move(ctx, board, level)
		return err
	})
	return cell, err
}

// Swap2 makes the computer's choice in a phase of Swap2, in the form that game.Game.Choose takes.
func (c *Computer) Swap2(ctx context.Context, board *game.Board, level game.Level) (cells []game.Cell, err error) {
	if !c.PlaysSwap2() {
		return nil, game.Errorf(game.CodeInvalidValue, "This server's computer does not play Swap2.")
	}
	err = c.think(ctx, level, func(engine Engine) (err error) {
		chooser, ok := engine.(swap2Engine)
		if !ok {
			chooser = c.engine.(swap2Engine)
		}
		cells, err = chooser.Swap2(ctx, board, level)
		return err
	})
	return cells, err
}

// PlaysSwap2 reports whether the engine makes the choices of Swap2.
func (c *Computer) PlaysSwap2() bool {
	_, ok := c.engine.(swap2Engine)
	return ok
}

// think waits for a place in the level's pool, and lends the engine to a job.
func (c *Computer) think(ctx context.Context, level game.Level, job func(Engine) error) error {
	pool := c.quickMoves
	if level == game.LevelHard {
		pool = c.searches
	}
	part, leave, err := c.enter(ctx, pool)
	if err != nil {
		return err
	}
	defer leave()
	engine := c.engine
	if hurried, ok := engine.(hurriedEngine); ok && part < 1 {
		engine = hurried.Hurried(part)
	}
	if err := job(engine); err != nil {
		return interrupted(err)
	}
	return nil
}

// Searches counts the searches that run and those that wait.
func (c *Computer) Searches() int {
	running, waiting := c.searches.Jobs()
	return running + waiting
}

// enter waits for a place, and returns the part of its usual time that the job may
// take: those who queued with it, ahead or behind, divide one job's time among them.
// Another caller counts once, so their many jobs shorten only their own.
func (c *Computer) enter(ctx context.Context, pool *limit.Pool) (part float64, leave func(), err error) {
	limit.EndTurn(ctx)
	ahead := pool.Rivals(ctx)
	if leave, err = pool.Enter(ctx); err != nil {
		return 0, nil, err
	}
	behind := pool.Rivals(ctx)
	return float64(c.places) / float64(c.places+max(ahead, behind)), leave, nil
}

func scaled(d time.Duration, part float64) time.Duration { return time.Duration(part * float64(d)) }

func interrupted(cause error) error {
	return &game.Error{Code: game.CodeUnavailable, Detail: "The search was interrupted, and nothing was stored.", Cause: cause}
}
