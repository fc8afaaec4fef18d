package engine

import "time"

const (
	// proofKey keeps proofs apart from the search's guesses in the table.
	proofKey        = 0x5851f42d4c957f2d
	maxProofThreats = 20
)

// proveWin looks for a win by threats alone, shortest first. Unlike the search, it
// tries every defence, so a win that it returns is proved.
func (s *searcher) proveWin(deadline time.Time) (cell int, ok bool) {
	s.allow(deadline)
	cell, ok = s.deepenAttack()
	return cell, ok && !s.unsure
}

// proveLoss reports whether every move loses to a proved win.
func (s *searcher) proveLoss(deadline time.Time) bool {
	s.allow(deadline)
	if plies, _ := s.winsSoon(); plies > 0 {
		return false
	}
	moves := s.replies()
	if s.threatenedFives() == 0 && !s.threatenedFork() {
		moves = s.freeCells(moves)
	}
	s.rate(moves)
	for i := range moves {
		s.play(int(pick(moves[i:]).cell))
		_, loses := s.deepenAttack()
		s.undo()
		if !loses {
			return false
		}
	}
	return !s.unsure
}

func (s *searcher) deepenAttack() (cell int, ok bool) {
	for most, searched := 0, -1; most <= maxProofThreats && cell <= 0 && !s.stopped; most++ {
		before := s.nodes
		if cell = s.attack(most); cell != noCell {
			return cell, true
		}
		if s.nodes-before == searched && most > 2 { // More depth found nothing new to try.
			break
		}
		searched = s.nodes - before
	}
	return noCell, false
}

// attack returns a move that wins with at most so many threats before a decisive
// one, or noCell.
func (s *searcher) attack(most int) int {
	if plies, threat := s.winsSoon(); plies > 0 && s.outlastsTie(plies) && !s.mayFreeAFour(threat) {
		return s.find(s.side, threat, 0)
	}
	if most == 0 || s.threatenedFives() > 1 || s.ply >= maxPly || s.visit() {
		return noCell
	}
	hash := s.hash ^ proofKey
	if e := &s.known[hash%tableSize]; e.hash == hash && (e.cell != noCell || int(e.depth) >= most) {
		return int(e.cell)
	}
	moves := s.moves[s.ply][:0]
	if s.threatenedFives() == 1 {
		moves = s.blocks(moves)
	} else {
		moves = s.allowed(s.collect(moves, makesFour|makesThree, 0))
	}
	s.rate(moves)
	found := noCell
	for i := 0; i < len(moves) && found == noCell; i++ {
		cell := int(pick(moves[i:]).cell)
		s.play(cell)
		if s.cannotDefend(most - 1) {
			found = cell
		}
		s.undo()
	}
	if !s.stopped && !s.unsure {
		s.known[hash%tableSize] = entry{hash: hash, cell: int16(found), depth: int16(most)}
	}
	return found
}

// cannotDefend reports whether the side to move is under a threat, and loses
// whatever it answers.
func (s *searcher) cannotDefend(most int) bool {
	if plies, _ := s.winsSoon(); plies > 0 || s.threatenedFives() == 0 && !s.threatenedFork() {
		return false
	}
	moves := s.replies()
	if len(moves) == 0 {
		return s.canMove()
	}
	s.rate(moves)
	for i := range moves {
		s.play(int(pick(moves[i:]).cell))
		wins := s.attack(most+s.threatenedFives()) != noCell // Blocking a four is not a threat spent.
		s.undo()
		if !wins {
			return false
		}
	}
	return true
}

// replies returns the moves that do not lose at once to a four or a fork, and none
// if there is no such threat.
func (s *searcher) replies() []move {
	none := s.moves[s.ply][:0]
	switch {
	case s.threatenedFives() > 0:
		return s.blocks(none)
	case s.threatenedFork() && s.side == s.black && s.cramped():
		return s.freeCells(none)
	case s.threatenedFork():
		return s.defences(none)
	}
	return none
}
