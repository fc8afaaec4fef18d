package engine

import "math"

// onePly is the unit of depth, so that a move may cost a part of it.
const onePly = 4

// How hard the search prunes, as tuned in play against itself.
const (
	// The score that a position may gain or lose with each ply of depth.
	futilityMargin = 60
	razorMargin    = 120
	// The moves that are tried at depth 0, and at depth d also 2d and a share of d².
	leastMoves  = 5
	movesGrowth = 13.0 / 32
	// A move is searched a ply less deep for each gapPerPly that its promise is below
	// the first's, and less deep again the later it comes.
	gapPerPly     = 156
	lateReduction = 1.65
	// The depth that a pass costs, and an answer to an open three. Blocking a four is free.
	passCost    = 11
	defenceCost = 3
)

// search is a principal variation search that prunes hard, so its wins and losses
// guide the play but are no proofs.
func (s *searcher) search(alpha, beta, depth int) int {
	if score, over := s.settled(); over {
		return score
	}
	if s.threatenedFives() > 0 {
		return s.block(alpha, beta, depth)
	}
	if depth <= 0 {
		return s.quiesce(alpha, beta)
	}
	// Nothing here is won in fewer than five plies, or lost in fewer than four.
	if alpha, beta = max(alpha, -won+s.ply+4), min(beta, won-s.ply-5); alpha >= beta {
		return alpha
	}
	known, narrow := s.recall(), beta-alpha == 1
	if score := int(known.score); narrow && (int(known.depth) >= depth || score >= proved || score <= -proved) &&
		(known.bound&atLeast != 0 && score >= beta || known.bound&atMost != 0 && score <= alpha) {
		return score
	}
	if plies := s.winsInRenju(); plies > 0 {
		return won - s.ply - plies
	}
	if narrow && !s.threatenedFork() && beta > -proved && beta < proved {
		if score, cut := s.shortcut(beta, depth); cut {
			return score
		}
	}
	if known.cell == noCell && depth >= 5*onePly {
		depth -= onePly
	}
	best, cell := s.searchMoves(alpha, beta, depth, int(known.cell))
	switch {
	case s.stopped:
	case best >= beta:
		s.remember(best, cell, depth, atLeast)
	case best > alpha:
		s.remember(best, cell, depth, atLeast|atMost)
	default:
		s.remember(best, noCell, depth, atMost)
	}
	return best
}

// block scores a position in which the other side has a four.
func (s *searcher) block(alpha, beta, depth int) int {
	best := -won + s.ply + 2
	for _, m := range s.blocks(s.moves[s.ply][:0]) {
		if best = max(best, s.try(int(m.cell), max(alpha, best), beta, depth)); best >= beta {
			break
		}
	}
	return best
}

// try scores a move for its player.
func (s *searcher) try(cell, alpha, beta, depth int) int {
	s.play(cell)
	score := -s.search(-beta, -alpha, depth)
	s.undo()
	return score
}

// settled returns the score of a position that needs no search, or can have none.
func (s *searcher) settled() (int, bool) {
	if plies, _ := s.winsSoon(); plies > 0 {
		return won - s.ply - plies, true
	}
	switch {
	case s.threatenedFives() > 1 && !s.caro:
		return -won + s.ply + 2, true
	case s.free == 0 || s.visit():
		return 0, true
	case s.ply >= maxPly:
		return s.evaluate(), true
	}
	return 0, false
}

// shortcut spares the search of a quiet position that is far above or below beta.
func (s *searcher) shortcut(beta, depth int) (int, bool) {
	guess := s.evaluate()
	dangerous := s.census[1-s.side&1]&(fourThrees|doubleThrees) != 0 || s.side == s.black && s.mayBeTrapped()
	switch {
	case !dangerous && guess-futilityMargin*depth/onePly-futilityMargin >= beta && depth <= 6*onePly:
		return guess, true
	case guess+razorMargin*depth/onePly+razorMargin < beta && depth <= 3*onePly:
		return s.quiesce(beta-1, beta), true
	case !dangerous && guess >= beta && depth >= 3*onePly && s.recent[0] != noCell:
		// If passing still holds, so will a move.
		s.pass()
		score := -s.search(-beta, 1-beta, depth-passCost-depth/4)
		s.undo()
		return min(score, maxGuess), score >= beta
	}
	return 0, false
}

// searchMoves tries the remembered move, then the others by their promise: the
// later a move comes, the less deep it is searched, and the last not at all.
func (s *searcher) searchMoves(alpha, beta, depth, remembered int) (best, bestCell int) {
	best, bestCell = -won+s.ply+4, noCell
	defending, wide := s.threatenedFork(), beta-alpha > 1
	next, limit := depth-onePly, leastMoves+2*depth/onePly+int(movesGrowth*float64(depth*depth)/(onePly*onePly))
	if defending {
		next = depth - defenceCost
	}
	if remembered != noCell && s.isFree(remembered) {
		if best, bestCell = s.try(remembered, alpha, beta, next), remembered; best >= beta {
			return best, bestCell
		}
	}
	moves := s.candidates(s.moves[s.ply][:0])
	if len(moves) == 0 && !defending {
		return 0, noCell
	}
	s.rate(moves)
	var top int16
	for i := 0; i < len(moves) && best < beta && !s.stopped && (i < limit || defending || best <= -proved); i++ {
		m := pick(moves[i:])
		if i == 0 {
			top = m.promise
		}
		if int(m.cell) == remembered {
			continue
		}
		alpha = max(alpha, best)
		var score int
		if bestCell == noCell {
			score = s.try(int(m.cell), alpha, beta, next)
		} else {
			score = s.tryLater(int(m.cell), alpha, beta, next, reduction(depth, i, int(top-m.promise), wide))
		}
		if score > best || bestCell == noCell {
			best, bestCell = score, int(m.cell)
		}
	}
	return best, bestCell
}

// tryLater scores a move that is expected to fail, with as little work as that takes.
func (s *searcher) tryLater(cell, alpha, beta, depth, reduced int) int {
	s.play(cell)
	score := -s.search(-alpha-1, -alpha, depth-reduced)
	if score > alpha && reduced > 0 && depth > 0 {
		score = -s.search(-alpha-1, -alpha, depth)
	}
	if score > alpha && score < beta {
		score = -s.search(-beta, -alpha, depth)
	}
	s.undo()
	return score
}

var logs = func() (table [256]float64) {
	for i := range table {
		table[i] = math.Log(float64(i + 1))
	}
	return table
}()

// reduction is how much less deep the index-th move is searched, whose promise is
// gap below the first's.
func reduction(depth, index, gap int, wide bool) int {
	r := int(lateReduction*logs[depth/onePly&255]*logs[min(index, 255)]) + min(gap, 8*orderScale)*onePly/gapPerPly
	if wide {
		r -= onePly / 2
	}
	return max(r, 0)
}
