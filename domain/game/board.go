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

// Board is a position under a variant's rules. A copy shares its cells with the
// original: use Clone to play on without changing it.
type Board struct {
	variant Variant
	cells   []byte // 0, 'X' or 'O', in reading order
	next    Mark
	ply     int
	line    []Cell
}

// NewBoard returns an empty board. The variant must be valid.
func NewBoard(v Variant, first Mark) *Board {
	return &Board{variant: v, cells: make([]byte, v.Rows*v.Cols), next: first}
}

// RestoreBoard returns the position that at describes, with next to move.
func RestoreBoard(v Variant, next Mark, at func(Cell) Mark) *Board {
	b := NewBoard(v, next)
	for i := range b.cells {
		if mark := at(Cell{i / v.Cols, i % v.Cols}); mark != "" {
			b.cells[i] = mark[0]
			b.ply++
		}
	}
	for i := 0; i < len(b.cells) && b.line == nil; i++ {
		if b.cells[i] != 0 {
			b.line = b.lineThrough(Cell{i / v.Cols, i % v.Cols})
		}
	}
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
		return &Error{Code: CodeNotYourTurn, Detail: TurnMessage(string(b.next))}
	case !b.variant.Contains(c):
		return errOutOfRange
	case b.At(c) != "":
		return errPositionTaken
	}
	b.cells[c.Row*b.variant.Cols+c.Col] = mark[0]
	b.ply++
	b.next = mark.Other()
	b.line = b.lineThrough(c)
	return nil
}

// lineThrough returns a winning line through the marked cell, or nil.
func (b *Board) lineThrough(c Cell) []Cell {
	for _, step := range [...]Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		behind := b.run(c, Cell{-step.Row, -step.Col})
		length := behind + 1 + b.run(c, step)
		if length < b.variant.WinLength || length > b.variant.WinLength && b.variant.Rule == Exact {
			continue
		}
		line := make([]Cell, length)
		for i := range line {
			line[i] = Cell{c.Row + (i-behind)*step.Row, c.Col + (i-behind)*step.Col}
		}
		return line
	}
	return nil
}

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

// Ply counts the marks on the board.
func (b *Board) Ply() int { return b.ply }

// Over reports whether a line stands or the board is full.
func (b *Board) Over() bool { return b.line != nil || b.ply == len(b.cells) }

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
