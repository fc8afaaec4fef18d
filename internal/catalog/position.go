package catalog

import (
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
)

// Position is a board to search for. A game reached it if, under some rotation or mirror,
// its first len(Moves) marks are these: the first player's and the second's, each in any order.
type Position struct {
	Moves []game.Cell
	// Then, unless nil, keeps the games that went on with this move, or with one that symmetry makes equal.
	Then *game.Cell
}

// Line returns Moves, and after them Then.
func (p *Position) Line() []game.Cell {
	if p.Then == nil {
		return p.Moves
	}
	return append(slices.Clip(p.Moves), *p.Then)
}

// Symmetry reports whether a game with these moves reached the position, and the first
// symmetry under which v.Reflect turns its moves to match.
func (p *Position) Symmetry(v game.Variant, moves []game.Cell) (symmetry int, ok bool) {
	ply := len(p.Moves)
	for _, symmetry := range p.symmetries(v, moves) {
		if p.Then == nil || ply < len(moves) && v.Reflect(moves[ply], symmetry) == *p.Then {
			return symmetry, true
		}
	}
	return 0, false
}

// Continuation returns the move that a game made from the position, as the number of its cell
// in reading order: the least, if symmetry makes several equal. It is game.NoMove if there was none.
func (p *Position) Continuation(v game.Variant, moves []game.Cell) int {
	least := game.NoMove
	if ply := len(p.Moves); ply < len(moves) {
		for _, symmetry := range p.symmetries(v, moves) {
			if n := number(v, v.Reflect(moves[ply], symmetry)); least == game.NoMove || n < least {
				least = n
			}
		}
	}
	return least
}

// symmetries returns all that turn a game's first marks into Moves.
func (p *Position) symmetries(v game.Variant, moves []game.Cell) (found []int) {
	if len(moves) < len(p.Moves) {
		return nil
	}
	sides := make([]byte, v.Rows*v.Cols) // 1 for the first player, and 2 for the second
	for ply, cell := range p.Moves {
		sides[number(v, cell)] = byte(1 + ply%2)
	}
	fits := func(symmetry int) bool {
		for ply, cell := range moves[:len(p.Moves)] {
			if !v.Contains(cell) || sides[number(v, v.Reflect(cell, symmetry))] != byte(1+ply%2) {
				return false
			}
		}
		return true
	}
	for symmetry := range v.Symmetries() {
		if fits(symmetry) {
			found = append(found, symmetry)
		}
	}
	return found
}

func number(v game.Variant, c game.Cell) int { return c.Row*v.Cols + c.Col }

// check refuses a position that the rules do not allow.
func (p *Position) check(v game.Variant) error {
	board := game.NewBoard(v, game.X)
	for i, cell := range p.Line() {
		if err := board.Place(board.Next(), cell); err != nil && i == len(p.Moves) {
			return game.Errorf(game.CodeInvalidValue, "then: that move is refused: %v", err)
		} else if err != nil {
			return game.Errorf(game.CodeInvalidValue, "move: move %d is refused: %v", i+1, err)
		}
	}
	return nil
}
