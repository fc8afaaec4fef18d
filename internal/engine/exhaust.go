package engine

import (
	"cmp"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// exhaustKey keeps exact values apart from the rest of the table.
const exhaustKey = 0x2545f4914f6cdd1d

// exhaust solves a position with few free cells by trying every move, under any
// rule, with the quickest win or the slowest loss. It returns no value if there are more, or if the time runs out.
func (s *searcher) exhaust(deadline time.Time, random *rand.Rand) domain.Verdict {
	if s.free > fewCells {
		return domain.Verdict{}
	}
	s.allow(deadline)
	moves := s.freeCells(s.moves[0][:0])
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	value, cell := s.bestOf(moves, -1, 1)
	if s.stopped || s.unsure {
		return domain.Verdict{}
	}
	if value != 0 {
		if _, best := s.bestOf(moves, -fewCells, fewCells); !s.stopped && !s.unsure {
			cell = best
		} else if value < 0 { // A slower win is still one, but a loss needs its longest defence.
			return domain.Verdict{}
		}
	}
	return domain.Verdict{Value: [...]domain.Result{domain.Loss, domain.Draw, domain.Win}[cmp.Compare(value, 0)+1], Best: new(s.cellOf(cell))}
}

// value counts the cells that are free before the winning move. It is negative if the side
// to move loses, and 0 for a draw. At alpha or beta it is only a bound.
func (s *searcher) value(alpha, beta int) int {
	hash := s.hash ^ exhaustKey
	e := &s.known[hash%tableSize]
	if score := int(e.score); e.hash == hash && (e.bound == atLeast|atMost || e.bound == atLeast && score >= beta || e.bound == atMost && score <= alpha) {
		return score
	}
	moves := s.freeCells(s.moves[s.ply][:0])
	if len(moves) == 0 || s.visit() {
		return 0
	}
	value, _ := s.bestOf(moves, alpha, beta)
	var b bound
	if value > alpha {
		b |= atLeast
	}
	if value < beta {
		b |= atMost
	}
	if !s.stopped && !s.unsure {
		*e = entry{hash: hash, score: int16(value), bound: b}
	}
	return value
}

// bestOf returns the value of the best of all allowed moves, and its cell.
func (s *searcher) bestOf(moves []move, alpha, beta int) (best, bestCell int) {
	if cell := s.find(s.side, makesFive, 0); cell != noCell {
		return s.free, cell
	}
	beta = min(beta, max(s.free-2, alpha+1)) // No win comes before the mover's next turn.
	s.rate(moves)
	for i := 0; i == 0 || i < len(moves) && best < beta; i++ {
		cell := int(pick(moves[i:]).cell)
		if i > 0 {
			alpha = max(alpha, best)
		}
		s.play(cell)
		if value := -s.value(-beta, -alpha); i == 0 || value > best {
			best, bestCell = value, cell
		}
		s.undo()
	}
	return best, bestCell
}
