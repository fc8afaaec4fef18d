package classic

import (
	"fmt"
	"strings"

	rules "github.com/tictactoe/tictactoe/domain/game"
)

// side returns the rules' name for a player: X for Player1, O for Player2.
func (g *Game) side(player string) rules.Mark {
	switch player {
	case g.Player1:
		return rules.X
	case g.Player2:
		return rules.O
	}
	return ""
}

// player is the inverse of side.
func (g *Game) player(side rules.Mark) string {
	switch side {
	case rules.X:
		return g.Player1
	case rules.O:
		return g.Player2
	}
	return ""
}

func (g *Game) variant() rules.Variant {
	v := rules.Variant{Rows: len(g.Board), WinLength: g.winLength, Rule: rules.Freestyle}
	if v.Rows > 0 {
		v.Cols = len(g.Board[0])
	}
	if v.WinLength == 0 {
		v.WinLength = min(v.Rows, v.Cols)
	}
	return v
}

// setWinLength keeps the default as 0, so that a 3x3 game equals its literal.
func (g *Game) setWinLength(length int) {
	if g.winLength = 0; length != g.variant().WinLength {
		g.winLength = length
	}
}

// restore checks the game's fields, which callers may have set or unmarshalled,
// and returns its position.
func (g *Game) restore() (*rules.Board, error) {
	if g == nil {
		return nil, &InvalidMovement{"Invalid game: it is nil."}
	}
	if problem := g.problem(); problem != "" {
		return nil, &InvalidMovement{problem}
	}
	board := rules.RestoreBoard(g.variant(), g.side(g.NextTurn), func(c rules.Cell) rules.Mark {
		return g.side(g.Board[c.Row][c.Col])
	})
	switch {
	case board.Over():
	case g.Winner != "":
		return nil, &InvalidMovement{"Game is over."}
	case board.Next() == "":
		return nil, &InvalidMovement{fmt.Sprintf("Invalid marks: the next turn, %q, is neither player's.", g.NextTurn)}
	}
	return board, nil
}

func (g *Game) problem() string {
	usable := func(mark string) bool { return strings.TrimSpace(mark) != "" && mark != rules.FreeCell }
	if g.Player1 == g.Player2 || !usable(g.Player1) || !usable(g.Player2) {
		return `Invalid marks: the players must be two different marks, and neither blank nor "-".`
	}
	variant := g.variant()
	if variant.Validate() != nil {
		return fmt.Sprintf("Invalid board: it needs %d to %d rows and columns, and a win length from %[1]d up to its longer side.",
			rules.MinSide, rules.MaxSide)
	}
	for _, row := range g.Board {
		if len(row) != variant.Cols {
			return "Invalid board: its rows differ in length."
		}
		for _, cell := range row {
			if cell != rules.FreeCell && g.side(cell) == "" {
				return fmt.Sprintf("Invalid board: %q is neither player's mark.", cell)
			}
		}
	}
	return ""
}
