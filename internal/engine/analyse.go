package engine

import (
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// glance is how many nodes each step of an analysis gets even if its time is up.
const glance = 512

// finding is a move, with the line that it starts and what that is worth.
type finding struct {
	// value is "" unless it is proved. Then score does not count.
	value domain.Result
	score int
	line  []int
}

// analyse searches until searchEnd. If it sees the game decided, it has until proofEnd to prove that.
func (s *searcher) analyse(searchEnd, proofEnd time.Time, random *rand.Rand) finding {
	began := time.Now()
	moves, score := s.rootMoves(random)
	if score < proved {
		score = s.ponder(moves, searchEnd)
	}
	guess := finding{score: score, line: s.guessedLine(int(moves[0].cell))}
	if max(score, -score) < proved {
		return guess
	}
	value, prove, read := domain.Win, s.wins, s.winningLine
	if score < 0 {
		value, prove, read = domain.Loss, s.loses, s.losingLine
	}
	s.allowAtLeast(glance, proofEnd)
	s.unsure = false
	var line []int
	// The first proof is seldom the shortest, so as much time again, and a little more, goes to shorter ones.
	for within := maxPly - 1; prove(goal{within: within, searching: true}) > 0; within = len(line) - 2 {
		shorter := read()
		if shorter == nil || s.unsure {
			break
		}
		if line == nil {
			s.allowAtLeast(glance, earlier(proofEnd, time.Now().Add(time.Since(began)+proofEnd.Sub(began)/10)))
		}
		line = shorter
	}
	if line == nil {
		return guess
	}
	return finding{value: value, line: line}
}

// ponder brings the best of the moves to the front, and stops early if it sees the game decided.
// Its score is the mean of the last two depths, since each favours the side that moved last.
func (s *searcher) ponder(moves []move, deadline time.Time) int {
	s.allowAtLeast(glance, deadline)
	last := s.evaluate()
	before := last
	for depth := onePly; depth <= maxDepth; depth += onePly {
		score := s.deepen(moves, depth, last)
		if s.stopped {
			break
		}
		if max(score, -score) >= proved {
			return score
		}
		before, last = last, score
	}
	return (before + last) / 2
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

// share returns the time at which a part of what is left until end has passed.
func share(part float64, end time.Time) time.Time {
	return time.Now().Add(time.Duration(part * float64(time.Until(end))))
}
