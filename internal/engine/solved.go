package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// solvedLine plays a solved position out. The line of a draw ends when the time does. That of a
// win is always finished, since each of its positions is a part of what was just solved.
func (s *searcher) solvedLine(ctx context.Context, b *domain.Board, verdict domain.Verdict, end time.Time, random *rand.Rand) finding {
	found, deadline := finding{value: verdict.Value}, time.Now().Add(time.Hour)
	if verdict.Value == domain.Draw {
		deadline = share(rivalShare, end)
	}
	for board := b; verdict.Value != ""; {
		found.line = append(found.line, verdict.Best.Row*s.variant.Cols+verdict.Best.Col)
		if board = played(board, *verdict.Best); board.Over() {
			break
		}
		s.set(board, learnedModel())
		verdict = s.solve(ctx, board, deadline, random)
	}
	s.set(b, learnedModel())
	return found
}

// solvedRivals solves the other moves of a solved position, until so many are as good as the
// best. If the time runs out first, it returns only those.
func (s *searcher) solvedRivals(ctx context.Context, b *domain.Board, best finding, wanted int, deadline time.Time, random *rand.Rand) []finding {
	moves := slices.DeleteFunc(s.freeCells(nil), func(m move) bool { return int(m.cell) == best.line[0] })
	s.rate(moves)
	slices.SortStableFunc(moves, byPromise)
	defer s.set(b, learnedModel())
	var equal, worse []finding
	for i := 0; i < len(moves) && len(equal) < wanted; i++ {
		f := finding{value: best.value, line: []int{int(moves[i].cell)}}
		if best.value != domain.Loss {
			f.value = s.solvedMove(ctx, played(b, s.cellOf(f.line[0])), deadline, random)
		}
		switch f.value {
		case "":
			return equal
		case best.value:
			equal = append(equal, f)
		default:
			worse = append(worse, f)
		}
	}
	slices.SortStableFunc(worse, func(a, b finding) int { return cmp.Compare(s.chanceOf(b), s.chanceOf(a)) })
	return append(equal, worse...)
}

// solvedMove returns the value of a board for the side that has just moved, or "".
func (s *searcher) solvedMove(ctx context.Context, b *domain.Board, deadline time.Time, random *rand.Rand) domain.Result {
	switch {
	case b.Winner() != "":
		return domain.Win
	case b.Over():
		return domain.Draw
	}
	s.set(b, learnedModel())
	switch value := s.solve(ctx, b, deadline, random).Value; value {
	case domain.Win:
		return domain.Loss
	case domain.Loss:
		return domain.Win
	default:
		return value
	}
}

// played returns the board after a move that the rules allow.
func played(b *domain.Board, cell domain.Cell) *domain.Board {
	next := b.Clone()
	if err := next.Place(b.Next(), cell); err != nil {
		panic(err)
	}
	return next
}
