package engine

import "slices"

// maxProofs limits the positions that a searcher holds proofs of.
const maxProofs = 1 << 18

// proof says that the side to move wins within so many plies, starting on cell.
type proof struct {
	cell  int16
	plies uint8
}

// goal is what is asked of a proof. Only within binds it: the rest says where to look
// for the winner's moves. The loser's are always tried in full, so no guess makes a proof false.
type goal struct {
	// within is the most plies that the win may take.
	within int
	// twin is the hash of a like position, whose proof may fit this one too.
	twin uint64
	// searching allows a search for a move that is not at hand.
	searching bool
}

// wins returns in how many plies the side to move is proved to win, or 0.
func (s *searcher) wins(g goal) int {
	if known := s.provedWin(); known.plies > 0 && int(known.plies) <= g.within {
		return int(known.plies)
	}
	if g.within < 3 || s.visit() {
		return 0
	}
	if s.threatenedFives() > 0 {
		return s.winsByBlock(g)
	}
	plies := s.winsAtHand(goal{within: g.within, twin: g.twin})
	if plies == 0 && g.searching {
		plies = s.winsBySearch(g)
	}
	return plies
}

// provedWin returns what is proved of the position already, by a threat on the board or earlier work.
func (s *searcher) provedWin() proof {
	if plies, threat := s.winsSoon(); plies > 0 && s.winsDespiteRenju(plies) {
		return proof{cell: int16(s.find(s.side, threat, 0)), plies: uint8(plies)}
	}
	return s.proofs[s.hash]
}

// winsByBlock answers a four. If the twin had none to answer, it stays the twin of what follows.
func (s *searcher) winsByBlock(g goal) int {
	for _, m := range s.blocks(s.moves[s.ply][:0]) {
		next := g
		if known, ok := s.proofs[g.twin]; ok && known.cell == m.cell {
			next.twin = s.hashAfter(g.twin, int(m.cell))
		}
		if plies := s.winsWith(int(m.cell), next); plies > 0 {
			return plies
		}
	}
	return 0
}

// winsAtHand tries the moves that take no search to find: the twin's, the start of
// a chain of fours, and one with which an earlier search won.
func (s *searcher) winsAtHand(g goal) int {
	tried := noCell
	if known, ok := s.proofs[g.twin]; ok {
		tried = int(known.cell)
		if plies := s.winsWith(tried, goal{within: g.within, twin: s.hashAfter(g.twin, tried)}); plies > 0 {
			return plies
		}
	}
	if cell := s.firstOfFours(g.within); cell != noCell && cell != tried {
		if plies := s.winsWith(cell, goal{within: g.within}); plies > 0 {
			return plies
		}
	}
	if cell := s.recalledWin(g.within); cell != noCell && cell != tried {
		return s.winsWith(cell, goal{within: g.within})
	}
	return 0
}

// winsWith proves that a move wins, and keeps the proof. The goal's twin is that of the position after it.
func (s *searcher) winsWith(cell int, g goal) int {
	if !s.isFree(cell) || s.forbidden(cell) {
		return 0
	}
	g.within--
	s.play(cell)
	plies := s.loses(g)
	s.undo()
	if s.stopped = s.stopped || len(s.proofs) >= maxProofs; plies == 0 || s.unsure || s.stopped {
		return 0
	}
	s.proofs[s.hash] = proof{cell: int16(cell), plies: uint8(plies + 1)}
	s.remember(won-s.ply-plies-1, cell, onePly, atLeast)
	return plies + 1
}

// loses returns in how many plies the side to move is proved to lose whatever it plays, or 0.
func (s *searcher) loses(g goal) int {
	moves, longest := s.replies()
	if plies, _ := s.winsSoon(); plies > 0 || g.within < max(longest, 2) || !s.canMove() {
		return 0
	}
	// Most answers to a quiet move change nothing, so the win against a pass fits them.
	var sibling uint64
	if longest == 0 {
		if sibling = s.losesByPassing(g); sibling == 0 {
			return 0
		}
	}
	for _, m := range s.foursLast(moves) {
		cell := int(m.cell)
		next := goal{within: g.within - 1, twin: s.hashAfter(g.twin, cell), searching: g.searching}
		if _, ok := s.proofs[next.twin]; !ok {
			if next.twin = sibling; s.makesFour(cell) {
				next.twin = s.hash // Once the four is blocked, the answers proved here come up again.
			}
		}
		s.play(cell)
		plies := s.wins(next)
		s.undo()
		if plies == 0 {
			return 0
		}
		longest = max(longest, plies+1)
	}
	return longest
}

// losesByPassing returns the hash of the position after a pass if the other side wins it, or 0.
func (s *searcher) losesByPassing(g goal) uint64 {
	s.pass()
	defer s.undo()
	if s.wins(goal{within: g.within - 1, twin: g.twin ^ turnKey, searching: g.searching}) == 0 {
		return 0
	}
	return s.hash
}

// replies returns the moves that do not lose at once to a four or a fork, and in how many
// plies the others lose. With no such threat it returns every allowed move, and 0.
func (s *searcher) replies() (moves []move, othersLoseIn int) {
	none := s.moves[s.ply][:0]
	switch {
	case s.threatenedFives() > 0:
		return s.blocks(none), 2
	case s.threatenedFork() && (s.side != s.black || !s.cramped()):
		return s.defences(none), 4
	}
	return s.freeCells(none), 0
}

// foursLast sorts moves by their promise, with those that make a four at the end.
func (s *searcher) foursLast(moves []move) []move {
	s.rate(moves)
	for i, m := range moves {
		if s.makesFour(int(m.cell)) {
			moves[i].promise -= 100 * orderScale
		}
	}
	slices.SortFunc(moves, byPromise)
	return moves
}

// hashAfter returns the hash of a position after the side that is to move here marks a cell in it.
func (p *position) hashAfter(hash uint64, cell int) uint64 {
	return hash ^ turnKey ^ keyOf(cell, p.side)
}
