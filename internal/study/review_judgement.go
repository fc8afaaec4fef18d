package study

import (
	"fmt"
	"math"

	"github.com/tictactoe/tictactoe/domain/game"
)

// Judgement says how bad a move is. Most moves have none.
type Judgement string

// The judgements, mildest first.
const (
	Inaccuracy Judgement = "inaccuracy"
	Mistake    Judgement = "mistake"
	Blunder    Judgement = "blunder"
)

const (
	// These are the least drops in a player's chance that earn each judgement. A short search
	// sees smaller ones in many good moves.
	inaccuracyDrop = 0.2
	mistakeDrop    = 0.3
	blunderDrop    = 0.4

	// plainWin is the most plies of a win that anyone should see. To allow one is a blunder, however bad the position was.
	plainWin = 5
	// stillWinning is the chance from which a move is taken to keep a win that is not plain, though no proof was found.
	stillWinning = 0.95
)

// ReviewedMove is a move with the position's value for its player before and
// after it, each "" unless proved. A stone of a Swap2 start has neither.
type ReviewedMove struct {
	Mark          game.Mark
	Cell, Best    game.Cell
	Before, After game.Result
}

// Mistake reports whether the move provably gave away a win or a draw.
func (m ReviewedMove) Mistake() bool {
	return m.Before != "" && m.After != "" && m.After != m.Before
}

// JudgedMove is all that a review says of a move.
type JudgedMove struct {
	ReviewedMove
	// The chances are those of the move's player. Each is an estimate unless its value is proved.
	ChanceBefore, ChanceAfter float64
	// Line is the expected play from Best on. Refutation is that after a marked move.
	Line, Refutation []game.Cell
	// WinIn counts the plies of the loss that the move allows, or else of the win that its player had.
	WinIn     int
	Judgement Judgement
	// Stone says that the mark is part of a Swap2 start, and so nobody's move.
	Stone bool
}

func (m JudgedMove) judge() Judgement {
	drop, plain := m.ChanceBefore-m.ChanceAfter, m.WinIn > 0 && m.WinIn <= plainWin
	switch {
	case m.Best == m.Cell, m.Before == game.Loss, m.After == game.Win, m.ChanceAfter >= stillWinning && !plain:
		return ""
	case drop >= blunderDrop, m.After == game.Loss && plain:
		return Blunder
	case drop >= mistakeDrop, m.After == game.Loss, m.Before == game.Win:
		return Mistake
	case drop >= inaccuracyDrop:
		return Inaccuracy
	}
	return ""
}

// Proved reports whether the move is marked for a proved win that it allows or passes up, and not for an estimate.
func (m JudgedMove) Proved() bool {
	return m.Judgement != "" && (m.After == game.Loss || m.Before == game.Win)
}

// ChanceOf returns a side's chance after the move.
func (m JudgedMove) ChanceOf(side game.Mark) float64 {
	if side == m.Mark {
		return m.ChanceAfter
	}
	return 1 - m.ChanceAfter
}

// Sentence says what is wrong with a marked move, given the name of the cell Best. It calls
// "forced" only what is proved, and gives each estimate as one.
func (m JudgedMove) Sentence(best string) string {
	win := "a forced win"
	if m.WinIn > 0 {
		win = fmt.Sprintf("a forced win in %d", WinMoves(m.WinIn))
	}
	switch {
	case m.Judgement == "":
		return ""
	case m.After == game.Loss && m.Before == game.Win:
		return fmt.Sprintf("allows %s; %s wins by force", win, best)
	case m.After == game.Loss && m.Before == game.Draw:
		return fmt.Sprintf("allows %s; %s forces a draw", win, best)
	case m.After == game.Loss:
		return fmt.Sprintf("allows %s; %s holds, with an estimated chance of %d%%", win, best, percentOf(m.ChanceBefore))
	case m.After == game.Draw && m.Before == game.Win:
		return fmt.Sprintf("gives up %s for a draw; %s wins", win, best)
	case m.Before == game.Win:
		return fmt.Sprintf("passes up %s, for an estimated chance of %d%%; %s wins", win, percentOf(m.ChanceAfter), best)
	case m.Before == game.Draw:
		return fmt.Sprintf("lowers the chance to an estimated %d%%; %s forces a draw", percentOf(m.ChanceAfter), best)
	case m.After == game.Draw:
		return fmt.Sprintf("allows a forced draw; %s keeps an estimated chance of %d%%", best, percentOf(m.ChanceBefore))
	}
	return fmt.Sprintf("lowers the estimated chance from %d%% to %d%%; %s looks better", percentOf(m.ChanceBefore), percentOf(m.ChanceAfter), best)
}

// WinMoves counts the winner's own moves among the plies to the end of a win.
func WinMoves(plies int) int { return (plies + 1) / 2 }

// percentOf rounds an estimate, but never to a certainty.
func percentOf(chance float64) int { return min(max(int(math.Round(100*chance)), 1), 99) }
