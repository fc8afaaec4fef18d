package engine

// maxFours is the longest chain of fours that is followed at a leaf.
const maxFours = 12

// quiesce scores a leaf in which neither side has a four. An open three is answered
// first, and a chain of fours that wins is found.
func (s *searcher) quiesce(alpha, beta int) int {
	if !s.threatenedFork() {
		guess := s.evaluate()
		if guess < beta {
			if plies := s.winsByFours(maxFours, noCell); plies > 0 {
				return won - s.ply - plies
			}
		}
		return guess
	}
	if plies := s.winsByFours(maxFours, noCell); plies > 0 {
		return won - s.ply - plies
	}
	best := -won + s.ply + 4
	moves := s.defences(s.moves[s.ply][:0])
	s.rate(moves)
	for i := 0; i < len(moves) && best < beta; i++ {
		cell := int(pick(moves[i:]).cell)
		if threats(s.threats[s.side&1][cell&cellMask])&makesFour != 0 && threats(s.threats[1-s.side&1][cell&cellMask])&makesFour == 0 {
			best = max(best, -maxGuess/4) // A four elsewhere may only delay, but the loss is not certain.
			continue
		}
		best = max(best, s.try(cell, max(alpha, best), beta, 0))
	}
	return best
}

// winsByFours returns in how many plies the side to move wins by making one four
// after another, or 0. Each four after the first must lie on a line with the last.
func (s *searcher) winsByFours(most, last int) int {
	if s.census[s.side&1]&fours == 0 || most == 0 || s.ply >= maxPly || s.visit() {
		return 0
	}
	if s.threatenedFives() == 1 { // The block made a four, so only a four that blocks it goes on.
		if cell := s.find(1-s.side, makesFive, 0); threats(s.threats[s.side&1][cell&cellMask])&makesFour != 0 {
			return s.winsAfterFour(cell, most)
		}
		return 0
	}
	wanted := makesFourUp
	if s.side == 1-s.black && s.mayBeTrapped() { // A bare four wins if its block is forbidden.
		wanted = makesFour
	}
	for cell := s.find(s.side, wanted, 0); cell != noCell; cell = s.find(s.side, wanted, cell+1) {
		if last != noCell && s.distance(cell, last) >= 6 {
			continue
		}
		if plies := s.winsAfterFour(cell, most); plies > 0 {
			return plies
		}
	}
	return 0
}

func (s *searcher) winsAfterFour(cell, most int) int {
	if s.forbidden(cell) {
		return 0
	}
	s.play(cell)
	longest := 1
	for _, m := range s.blocks(s.moves[s.ply][:0]) {
		s.play(int(m.cell))
		plies, _ := s.winsSoon()
		if plies == 0 && s.threatenedFives() < 2 {
			plies = s.winsByFours(most-1, cell)
		}
		s.undo()
		if plies == 0 {
			s.undo()
			return 0
		}
		longest = max(longest, plies)
	}
	s.undo()
	return longest + 2
}
