package engine

import "slices"

// maxGuessedLine is the most plies that are shown of a line that is not proved.
const maxGuessedLine = 8

// winningLine reads a proved win to its end, against the longest defence. No defence
// lasts longer than the line. It is nil if the win is not proved.
func (s *searcher) winningLine() []int {
	known := s.provedWin()
	switch known.plies {
	case 0:
		return nil
	case 1:
		return []int{int(known.cell)}
	}
	s.play(int(known.cell))
	rest := s.losingLine()
	s.undo()
	if rest == nil {
		return nil
	}
	// Parts of the proof may have been shortened since it was made.
	s.proofs[s.hash] = proof{cell: known.cell, plies: uint8(1 + len(rest))}
	return slices.Insert(rest, 0, int(known.cell))
}

// losingLine is winningLine for the side that loses.
func (s *searcher) losingLine() []int {
	for {
		cell, plies := s.longestDefence()
		if plies == 0 {
			return nil
		}
		s.play(cell)
		rest := s.winningLine()
		s.undo()
		if rest == nil || len(rest) > plies {
			return nil
		}
		if len(rest) == plies {
			return slices.Insert(rest, 0, cell)
		}
	}
}

// longestDefence returns the most promising of the moves after which the other side's
// proved win is longest, and its plies. They are 0 if some move is not proved to lose.
func (s *searcher) longestDefence() (cell, plies int) {
	moves, _ := s.replies()
	if len(moves) == 0 { // All lose alike.
		moves = s.freeCells(moves)
	}
	for _, m := range s.foursLast(moves) {
		s.play(int(m.cell))
		length := int(s.provedWin().plies)
		s.undo()
		if length == 0 {
			return noCell, 0
		}
		if length > plies {
			cell, plies = int(m.cell), length
		}
	}
	return cell, plies
}

// guessedLine follows a move with those that the search remembers as best.
func (s *searcher) guessedLine(cell int) (line []int) {
	for cell != noCell && len(line) < maxGuessedLine && s.isFree(cell) && !s.forbidden(cell) {
		if line = append(line, cell); s.makesFive(cell) {
			break
		}
		s.play(cell)
		defer s.undo()
		if cell = int(s.recall().cell); s.threatenedFives() > 0 {
			cell = s.find(1-s.side, makesFive, 0)
		}
		if known := s.provedWin(); known.plies > 0 {
			cell = int(known.cell)
		}
	}
	return line
}
