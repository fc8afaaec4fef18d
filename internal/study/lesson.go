package study

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
)

// Lesson asks for something better than a marked move. If a win was proved there, it asks
// for the whole win, against the computer's defence. Otherwise one move is enough.
type Lesson struct {
	Move JudgedMove
	// Played holds the learner's good moves so far, each with the computer's reply.
	Played []game.Cell
	// Board is the position after them.
	Board *game.Board
}

// Attempt is a learner's move as the computer sees it.
type Attempt struct {
	Candidate
	Good bool
	// Reply is the computer's answer, and nil if the game is over.
	Reply *game.Cell
}

// ToWin reports whether the lesson is played to the end.
func (l Lesson) ToWin() bool { return l.Move.Before == game.Win }

// Solved reports whether nothing is left to find.
func (l Lesson) Solved() bool { return l.Board.Over() || !l.ToWin() && len(l.Played) > 0 }

// known returns the rest of the review's line, or nothing once the learner has left it.
func (l Lesson) known() []game.Cell {
	if n := len(l.Played); n < len(l.Move.Line) && slices.Equal(l.Played, l.Move.Line[:n]) {
		return l.Move.Line[n:]
	}
	if len(l.Played) == 0 {
		return []game.Cell{l.Move.Best}
	}
	return nil
}

// Solution returns the best play from a lesson's board, which must not be over.
func (c *Computer) Solution(ctx context.Context, l Lesson) ([]game.Cell, error) {
	if known := l.known(); known != nil {
		return known, nil
	}
	found, err := c.StudyBoard(ctx, l.Board)
	if len(found.Line) == 0 && found.Best != nil {
		return []game.Cell{*found.Best}, err
	}
	return found.Line, err
}

// Try judges a move in a lesson. The solution is always good, and so is any other move that
// the review would not have marked. It refuses an illegal move.
func (c *Computer) Try(ctx context.Context, l Lesson, cell game.Cell) (Attempt, error) {
	after := l.Board.Clone()
	if err := after.Place(after.Next(), cell); err != nil {
		return Attempt{}, err
	}
	m, known := l.Move, l.known()
	best := Attempt{Candidate: Candidate{Cell: cell, Value: m.Before, Chance: m.ChanceBefore}, Good: true}
	switch {
	case len(known) > 1 && known[0] == cell:
		best.Reply = &known[1]
		return best, nil
	case len(l.Played) == 0 && cell == m.Cell && len(m.Refutation) > 0:
		return Attempt{Candidate: Candidate{Cell: cell, Value: m.After, Chance: m.ChanceAfter}, Reply: &m.Refutation[0]}, nil
	}
	answer, err := c.StudyBoard(ctx, after)
	if err != nil {
		return Attempt{}, err
	}
	tried := Attempt{Candidate: Candidate{Cell: cell, Value: opposite(answer.Value), Chance: 1 - answer.Chance}, Reply: answer.Best}
	if tried.Good = l.accepts(tried.Candidate); tried.Good || tried.Value != "" {
		return tried, nil
	}
	// A search may miss a proof that another one found, and the solution must never be refused.
	solution, err := c.Solution(ctx, l)
	if best.Reply = answer.Best; len(solution) > 0 && solution[0] == cell {
		return best, nil
	}
	return tried, err
}

func (l Lesson) accepts(c Candidate) bool {
	switch {
	case c.Value == game.Win:
		return true
	case l.ToWin(), c.Value == game.Loss, c.Cell == l.Move.Cell:
		return false
	}
	return l.Move.ChanceBefore-c.Chance < inaccuracyDrop
}
