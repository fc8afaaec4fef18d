package game

import "slices"

// Mark is a side of a game. The empty Mark is neither side.
type Mark string

// The two sides.
const (
	X Mark = "X"
	O Mark = "O"
)

// Other returns the opposing side.
func (m Mark) Other() Mark {
	if m == X {
		return O
	}
	return X
}

// Cell is a place on a board, counted from 0.
type Cell struct{ Row, Col int }

// directions are the steps along a row, a column and the two diagonals.
var directions = [...]Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

func (c Cell) plus(step Cell, times int) Cell {
	return Cell{c.Row + times*step.Row, c.Col + times*step.Col}
}

// Board is a position under a variant's rules. A copy shares its cells with the
// original: use Clone to play on without changing it.
type Board struct {
	variant Variant
	cells   []byte // 0, 'X' or 'O', in reading order
	next    Mark
	ply     int
	line    []Cell

	referee referee
	first   Mark
	// forbidden is nil unless the rule may forbid cells to the side to move.
	forbidden *forbiddenCells
	// allowed numbers the cell that was last found allowed, and stuck says that no cell is.
	allowed int
	stuck   bool
}

// NewBoard returns an empty board. The variant must be valid.
func NewBoard(v Variant, first Mark) *Board {
	return &Board{variant: v, cells: make([]byte, v.Rows*v.Cols), next: first, first: first, referee: v.Rule.referee()}
}

// RestoreBoard returns the position that at describes, with next to move. The first
// player is next if the number of marks is even. With no next, it is the side with more marks.
func RestoreBoard(v Variant, next Mark, at func(Cell) Mark) *Board {
	b := NewBoard(v, next)
	var marks [2]int
	for i := range b.cells {
		if mark := at(Cell{i / v.Cols, i % v.Cols}); mark != "" {
			b.cells[i] = mark[0]
			b.ply++
			marks[mark.index()]++
		}
	}
	switch {
	case next != "" && b.ply%2 == 1:
		b.first = next.Other()
	case next == "" && marks[0] > marks[1]:
		b.first = X
	case next == "" && marks[0] < marks[1]:
		b.first = O
	}
	for i := 0; i < len(b.cells) && b.line == nil; i++ {
		if b.cells[i] != 0 {
			b.line = b.lineThrough(Cell{i / v.Cols, i % v.Cols})
		}
	}
	b.restrict()
	return b
}

// Clone returns an independent copy.
func (b *Board) Clone() *Board {
	clone := *b
	clone.cells = slices.Clone(b.cells)
	return &clone
}

// Place puts a mark on a cell, or refuses and leaves the board as it was.
func (b *Board) Place(mark Mark, c Cell) error {
	switch {
	case b.Over():
		return errGameOver
	case mark != b.next:
		return errNotYourTurn(b.next)
	case !b.variant.Contains(c):
		return errOutOfRange
	case b.At(c) != "":
		return errPositionTaken
	}
	if foul := b.Foul(c); foul != "" {
		return Errorf(CodeForbiddenMove, "That move is forbidden: it makes %s.", foul.Makes())
	}
	b.cells[c.Row*b.variant.Cols+c.Col] = mark[0]
	b.ply++
	b.next = mark.Other()
	b.line = b.lineThrough(c)
	b.restrict()
	return nil
}

// lineThrough returns a winning line through the marked cell, or nil.
func (b *Board) lineThrough(c Cell) []Cell {
	for _, step := range directions {
		behind := b.run(c, Cell{-step.Row, -step.Col})
		length := behind + 1 + b.run(c, step)
		if length < b.variant.WinLength {
			continue
		}
		start, mark := c.plus(step, -behind), b.At(c)
		enclosed := b.holds(start.plus(step, -1), mark.Other()) && b.holds(start.plus(step, length), mark.Other())
		if !b.referee.wins(run{overline: length > b.variant.WinLength, enclosed: enclosed, byFirst: mark == b.first}) {
			continue
		}
		line := make([]Cell, length)
		for i := range line {
			line[i] = start.plus(step, i)
		}
		return line
	}
	return nil
}

func (b *Board) holds(c Cell, mark Mark) bool { return b.variant.Contains(c) && b.At(c) == mark }

// run counts the marks equal to the one on c that follow it in one direction.
func (b *Board) run(c, step Cell) int {
	mark := b.cells[c.Row*b.variant.Cols+c.Col]
	for n := 0; ; n++ {
		c = Cell{c.Row + step.Row, c.Col + step.Col}
		if !b.variant.Contains(c) || b.cells[c.Row*b.variant.Cols+c.Col] != mark {
			return n
		}
	}
}

// Variant returns the board's size and rules.
func (b *Board) Variant() Variant { return b.variant }

// At returns the mark on a cell of the board, or "" if it is free.
func (b *Board) At(c Cell) Mark {
	switch b.cells[c.Row*b.variant.Cols+c.Col] {
	case 'X':
		return X
	case 'O':
		return O
	}
	return ""
}

// First returns the side that moved first.
func (b *Board) First() Mark { return b.first }

// Ply counts the marks on the board.
func (b *Board) Ply() int { return b.ply }

// Over reports whether a line stands, or the side to move has no cell left that it may mark.
func (b *Board) Over() bool { return b.line != nil || b.ply == len(b.cells) || b.stuck }

// Next returns the side to move, or "" once the game is over.
func (b *Board) Next() Mark {
	if b.Over() {
		return ""
	}
	return b.next
}

// Winner returns the side with a winning line, or "".
func (b *Board) Winner() Mark {
	if b.line == nil {
		return ""
	}
	return b.At(b.line[0])
}

// Line returns the winning line in reading order, or nil.
func (b *Board) Line() []Cell { return slices.Clone(b.line) }
