// Package engine is the computer opponent and the analyst. It solves small boards
// exactly, and searches large ones with incremental line patterns.
//
// It may import only domain, internal/study and its own solver.
package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/engine/solver"
)

// DefaultThinkTime keeps the hard level's answer well within a second.
const DefaultThinkTime = 500 * time.Millisecond

// fewCells is how many free cells a position may have for every move to be tried.
const fewCells = 16

// Engine fills domain.Engine. Its zero value is ready, and safe for concurrent use.
// Each call runs on its caller's goroutine alone.
type Engine struct {
	// ThinkTime is the most that the hard level spends on a move; 0 is DefaultThinkTime.
	ThinkTime time.Duration
	// Seed, unless 0, makes each choice among equal moves depend on it and the position alone.
	Seed uint64
}

// Prepare builds the tables for a line length, which otherwise the first move waits for.
func Prepare(winLength int) {
	learnedModel().restricted()
	for rule := range lineRules {
		tableFor(winLength, rule)
	}
}

// Hurried returns an engine that thinks for a part of this one's time.
func (e Engine) Hurried(part float64) domain.Engine {
	e.ThinkTime = max(1, time.Duration(part*float64(cmp.Or(e.ThinkTime, DefaultThinkTime))))
	return e
}

// Move chooses a move on a board that is not over. It fails only if ctx ends.
func (e Engine) Move(ctx context.Context, b *domain.Board, level domain.Level) (domain.Cell, error) {
	budget := cmp.Or(e.ThinkTime, DefaultThinkTime)
	began := time.Now()
	s, random := e.searcher(ctx, b)
	defer searchers.put(s)
	if level != domain.LevelHard {
		return s.cellOf(s.casual(level, random)), ctx.Err()
	}
	// A proof that the game is lost does not say which move is hardest to beat.
	if verdict := s.solve(ctx, b, began.Add(budget*2/3), random); verdict.Value != "" && (verdict.Value != domain.Loss || alwaysSolved(b)) {
		return *verdict.Best, ctx.Err()
	}
	cell, _ := s.choose(began.Add(budget), random)
	return s.cellOf(cell), ctx.Err()
}

// searcher returns a searcher for the board, which goes back to the pool after use.
func (e Engine) searcher(ctx context.Context, b *domain.Board) (*searcher, *rand.Rand) {
	s := searchers.take()
	s.load(ctx, b, learnedModel())
	return s, rand.New(rand.NewPCG(cmp.Or(e.Seed, rand.Uint64()), s.hash))
}

// alwaysSolved reports whether a position is so small that it is solved whatever the time.
func alwaysSolved(b *domain.Board) bool {
	return freeCells(b) <= fewCells && solver.Knows(b.Variant().Rule)
}

func freeCells(b *domain.Board) int { return b.Variant().Rows*b.Variant().Cols - b.Ply() }

func (s *searcher) solve(ctx context.Context, b *domain.Board, deadline time.Time, random *rand.Rand) domain.Verdict {
	if !solver.Knows(b.Variant().Rule) {
		return s.exhaust(deadline, random)
	}
	if freeCells(b) > solver.MaxFree {
		return domain.Verdict{}
	}
	if !alwaysSolved(b) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	return solver.Solve(ctx, b, random)
}
