package engine

import (
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/domain"
)

// mediumNoise is how far chance may lift a move in medium's eyes.
const mediumNoise = 2 * orderScale

// casual picks the move of a level that does not search.
func (s *searcher) casual(level domain.Level, random *rand.Rand) int {
	none := s.moves[0][:0]
	var moves []move
	if level != domain.LevelRandom {
		moves = s.allowed(s.collect(none, makesFive, 0))
	}
	if len(moves) == 0 && level == domain.LevelMedium {
		if moves = s.allowed(s.collect(none, 0, makesFive)); len(moves) == 0 {
			return s.greedy(random)
		}
	}
	if len(moves) == 0 && level == domain.LevelEasy {
		moves = s.allowed(s.collect(none, isNear, isNear))
	}
	if len(moves) == 0 {
		moves = s.freeCells(none)
	}
	return int(moves[random.IntN(len(moves))].cell)
}

// greedy picks a move that looks good, and looks no further.
func (s *searcher) greedy(random *rand.Rand) int {
	moves := s.allowed(s.collect(s.moves[0][:0], makesFork, 0))
	if len(moves) == 0 && s.variant.WinLength > domain.MinSide { // With three in a row, it does not see forks coming.
		moves = s.allowed(s.collect(moves, 0, makesFork))
	}
	if len(moves) == 0 {
		moves = s.allowed(s.collect(moves, isNear, isNear))
	}
	if len(moves) == 0 {
		return s.central(random)
	}
	s.rate(moves)
	for i := range moves {
		moves[i].promise += int16(random.IntN(mediumNoise))
	}
	return int(pick(moves).cell)
}
