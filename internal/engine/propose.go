package engine

import "slices"

// firstOfFours returns a move that seems to win by a chain of fours within so many plies, or noCell.
func (s *searcher) firstOfFours(within int) int {
	best := noCell
	for cell := s.find(s.side, makesFour, 0); cell != noCell; cell = s.find(s.side, makesFour, cell+1) {
		if plies := s.winsAfterFour(cell, min(maxFours, within/2)); plies > 0 && plies <= within {
			best, within = cell, plies-2
		}
	}
	return best
}

// recalledWin returns the move with which a search won within so many plies, or noCell.
func (s *searcher) recalledWin(within int) int {
	if known := s.recall(); known.bound&atLeast != 0 && int(known.score) >= won-s.ply-within {
		return int(known.cell)
	}
	return noCell
}

// winsBySearch searches deeper and deeper, and tries to prove each move that seems to win.
func (s *searcher) winsBySearch(g goal) int {
	g.twin = 0
	if cell := s.recalledWin(g.within); cell != noCell {
		if plies := s.winsWith(cell, g); plies > 0 {
			return plies
		}
	}
	moves := s.candidates(s.moves[s.ply][:0])
	s.rate(moves)
	slices.SortFunc(moves, byPromise)
	enough := won - s.ply - g.within
	for depth := onePly; len(moves) > 0 && depth <= min(maxDepth, (g.within+2)*onePly) && !s.stopped; depth += onePly {
		unsure := s.unsure // What the search cannot judge is no part of the proof.
		score := s.searchRoot(moves, -won, enough, depth)
		if s.unsure = unsure; score <= -proved {
			break
		}
		if score >= enough {
			if plies := s.winsWith(int(moves[0].cell), g); plies > 0 {
				return plies
			}
			moves = moves[1:]
		}
	}
	return 0
}
