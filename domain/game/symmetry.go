package game

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// ExplorerPlies is the most marks in a position for which the explorer keeps counts.
const ExplorerPlies = 9

// NoMove is the Cell of a Step in a game that ended at its Position.
const NoMove = -1

// Step is a position and the move made from it, in a form that is the same for
// every order of moves, rotation and mirror. The form is stored.
type Step struct {
	// Position is the first player's cells and then the second's, each in
	// ascending order, as two bytes for a cell's number in reading order. Of the
	// board's symmetries, the one that gives the least bytes is used.
	Position string
	Cell     int
}

// Steps returns the steps of a game through each position for which the explorer keeps counts.
func Steps(v Variant, moves []Cell) []Step {
	steps := make([]Step, 0, ExplorerPlies+1)
	for ply := range min(len(moves), ExplorerPlies) + 1 {
		view := viewOf(v, moves[:ply])
		step := Step{Position: view.position, Cell: NoMove}
		if ply < len(moves) {
			step.Cell = view.cell(moves[ply])
		}
		steps = append(steps, step)
	}
	return steps
}

// Canonical returns the Position after some moves, and a function that gives the
// Cell of each move from it. There may be at most ExplorerPlies moves.
func Canonical(v Variant, moves []Cell) (position string, number func(Cell) int) {
	view := viewOf(v, moves)
	return view.position, view.cell
}

// Symmetries counts the rotations and mirrors of the board, the identity included.
func (v Variant) Symmetries() int {
	if v.Rows == v.Cols {
		return 8
	}
	return 4
}

// Reflect returns a cell's image under a symmetry, whose three bits flip the
// rows, flip the columns, and swap the two.
func (v Variant) Reflect(c Cell, symmetry int) Cell {
	if symmetry&1 != 0 {
		c.Row = v.Rows - 1 - c.Row
	}
	if symmetry&2 != 0 {
		c.Col = v.Cols - 1 - c.Col
	}
	if symmetry&4 != 0 {
		c.Row, c.Col = c.Col, c.Row
	}
	return c
}

func (v Variant) number(c Cell) int { return c.Row*v.Cols + c.Col }

func (v Variant) cell(number int) Cell { return Cell{number / v.Cols, number % v.Cols} }

// view is a position in its canonical form, and the symmetries that bring it there.
type view struct {
	variant    Variant
	position   string
	symmetries uint8
}

func viewOf(v Variant, moves []Cell) view {
	var best, candidate [2 * ExplorerPlies]byte
	found := view{variant: v}
	for symmetry := range v.Symmetries() {
		form := candidate[:0]
		for side := range 2 {
			cells := make([]int, 0, ExplorerPlies)
			for i := side; i < len(moves); i += 2 {
				cells = append(cells, v.number(v.Reflect(moves[i], symmetry)))
			}
			slices.Sort(cells)
			for _, cell := range cells {
				form = binary.BigEndian.AppendUint16(form, uint16(cell))
			}
		}
		switch order := bytes.Compare(candidate[:], best[:]); {
		case symmetry == 0 || order < 0:
			best, found.symmetries = candidate, 1<<symmetry
		case order == 0:
			found.symmetries |= 1 << symmetry
		}
	}
	found.position = string(best[:2*len(moves)])
	return found
}

// cell returns a move's canonical number, which is equal for moves that the
// position's own symmetry makes equal.
func (w view) cell(c Cell) int {
	least := MaxSide * MaxSide
	for symmetry := range w.variant.Symmetries() {
		if w.symmetries&(1<<symmetry) != 0 {
			least = min(least, w.variant.number(w.variant.Reflect(c, symmetry)))
		}
	}
	return least
}
