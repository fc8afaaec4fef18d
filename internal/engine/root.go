package engine

import (
	"math/rand/v2"
	"slices"
	"time"
)

const (
	maxDepth = 60 * onePly
	// aspiration is how far from the last depth's score the next is first looked for.
	aspiration = 40
)

// choose returns the best move that deeper and deeper searches find by the
// deadline, and its score. Among equal moves it picks at random.
func (s *searcher) choose(deadline time.Time, random *rand.Rand) (cell, score int) {
	s.allow(deadline)
	moves, score := s.rootMoves(random)
	for depth := onePly; len(moves) > 1 && depth <= maxDepth && !s.stopped; depth += onePly {
		score = s.deepen(moves, depth, score)
		// A few plies past a win's length, no quicker one is left to find.
		if plies := won - max(score, -score); depth > (plies+2)*onePly {
			break
		}
	}
	return int(moves[0].cell), score
}

// rootMoves returns the moves to choose from, most promising first. If there is
// only one, the score is known or does not matter.
func (s *searcher) rootMoves(random *rand.Rand) (moves []move, score int) {
	none := s.moves[0][:0]
	plies, threat := s.winsSoon()
	switch {
	case plies > 0:
		moves, score = s.collect(none, threat, 0), won-plies
	case s.threatenedFives() > 0:
		if moves = s.blocks(none); len(moves) == 0 {
			moves = s.collect(none, 0, makesFive)
		}
	default:
		if moves = s.candidates(none); len(moves) == 0 && s.threatenedFork() {
			moves = s.collect(none, 0, makesFork)
		}
	}
	if moves = s.allowed(moves); len(moves) == 0 {
		return append(none, move{cell: int16(s.central(random))}), 0
	}
	s.rate(moves)
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	slices.SortStableFunc(moves, byPromise)
	if plies > 0 {
		return moves[:1], score
	}
	return moves, 0
}

// central returns a free cell at or next to the middle, for a board with no line begun.
func (s *searcher) central(random *rand.Rand) int {
	best, least := noCell, 0
	for cell := range s.cells {
		c := s.cellOf(cell)
		up, across := 2*c.Row+1-s.variant.Rows, 2*c.Col+1-s.variant.Cols
		slack := min(s.variant.Rows, s.variant.Cols) - 2*s.variant.WinLength // Where all lines have room, cells are equal.
		far := max(up*up+across*across, min(slack*2, 8))<<8 + random.IntN(256)
		if s.isFree(cell) && (best == noCell || far < least) && !s.forbidden(cell) {
			best, least = cell, far
		}
	}
	return best
}

// deepen searches to one depth, in a window around the last score that widens
// until it holds the result.
func (s *searcher) deepen(moves []move, depth, last int) int {
	for width := aspiration; ; width *= 3 {
		alpha, beta := last-width, last+width
		if depth < 4*onePly || max(last, -last)+width > maxGuess {
			alpha, beta = -won, won
		}
		score := s.searchRoot(moves, alpha, beta, depth)
		if s.stopped {
			return last
		}
		if last = score; score > alpha && score < beta {
			return score
		}
	}
}

// searchRoot keeps the best move first, even if it is stopped half way.
func (s *searcher) searchRoot(moves []move, alpha, beta, depth int) int {
	best := -won
	for i := 0; i < len(moves) && best < beta; i++ {
		m := moves[i]
		var score int
		if i == 0 {
			score = s.try(int(m.cell), alpha, beta, depth-onePly)
		} else {
			score = s.tryLater(int(m.cell), alpha, beta, depth-onePly, reduction(depth, i, max(int(moves[0].promise-m.promise), 0), true))
		}
		if s.stopped {
			break
		}
		if best = max(best, score); score > alpha {
			alpha = score
			copy(moves[1:i+1], moves[:i])
			moves[0] = m
		}
	}
	return best
}
