package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// effort is how many openings are drawn, the nodes for a first look at each, and the
// nodes for a close look at one position.
type effort struct{ openings, glance, study int }

const (
	// finalists is how many of the most even openings get a close look.
	finalists = 4
	// openingSpread is how far an opening's marks may lie from its middle.
	openingSpread = 3
)

func effortOf(level domain.Level) effort {
	if level == domain.LevelHard {
		return effort{openings: 40, glance: 2000, study: 40_000}
	}
	return effort{openings: 12, glance: 256, study: 512} // The lower levels answer at once.
}

// opening is three marks, and how far the search finds them from even.
type opening struct {
	cells []domain.Cell
	board *domain.Board
	tilt  int
}

// Swap2 returns three cells for an empty board, to be marked in turn. On any other
// it returns none, to swap, if the side to move stands worse, and otherwise its
// move. It fails only if ctx ends.
func (e Engine) Swap2(ctx context.Context, b *domain.Board, level domain.Level) ([]domain.Cell, error) {
	e.ThinkTime = cmp.Or(e.ThinkTime, DefaultThinkTime)
	began := time.Now()
	if b.Ply() == 0 {
		return e.evenOpening(ctx, b, effortOf(level), began.Add(e.ThinkTime)), ctx.Err()
	}
	s, _ := e.searcher(ctx, b)
	score := s.judge(began.Add(e.ThinkTime/2), finalists*effortOf(level).study)
	if searchers.put(s); score < 0 {
		return nil, ctx.Err()
	}
	e.ThinkTime = max(1, e.ThinkTime-time.Since(began))
	cell, err := e.Move(ctx, b, level)
	return []domain.Cell{cell}, err
}

// evenOpening draws openings at random, and keeps the one that the search finds most even.
func (e Engine) evenOpening(ctx context.Context, empty *domain.Board, work effort, deadline time.Time) []domain.Cell {
	s, random := e.searcher(ctx, empty)
	defer searchers.put(s)
	openings := make([]opening, work.openings)
	for i := range openings {
		openings[i] = drawOpening(empty, random)
	}
	// mostEven judges as many as the time allows, and at least one.
	mostEven := func(openings []opening, nodes int) []opening {
		judged := 0
		for ; judged == 0 || judged < len(openings) && ctx.Err() == nil && time.Now().Before(deadline); judged++ {
			s.load(ctx, openings[judged].board, learnedModel())
			score := s.judge(deadline, nodes)
			openings[judged].tilt = max(score, -score)
		}
		slices.SortStableFunc(openings[:judged], func(a, b opening) int { return a.tilt - b.tilt })
		return openings[:min(judged, finalists)]
	}
	return mostEven(mostEven(openings, work.glance), work.study)[0].cells
}

func drawOpening(empty *domain.Board, random *rand.Rand) opening {
	o, v := opening{board: empty.Clone()}, empty.Variant()
	near := func(n int) int { return n + random.IntN(2*openingSpread+1) - openingSpread }
	for row, col := random.IntN(v.Rows), random.IntN(v.Cols); len(o.cells) < 3; {
		// A cell that is taken or off the board is refused, and another is drawn.
		if cell := (domain.Cell{Row: near(row), Col: near(col)}); o.board.Place(o.board.Next(), cell) == nil {
			o.cells = append(o.cells, cell)
		}
	}
	return o
}

// judge scores the position within so many nodes. It takes the mean of the last two
// depths, since each favours the side that moved last.
func (s *searcher) judge(deadline time.Time, nodes int) int {
	s.allow(deadline)
	s.maxNodes = nodes
	last := s.evaluate()
	before := last
	for depth := onePly; depth <= maxDepth; depth += onePly {
		score := s.search(-won, won, depth)
		if s.stopped {
			break
		}
		before, last = last, score
	}
	s.maxNodes = 0
	return (before + last) / 2
}
