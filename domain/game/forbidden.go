package game

import (
	"slices"
	"sync"
)

// Foul is why a move is forbidden.
type Foul string

// The fouls of Renju. A move that is several has the first of them.
const (
	Overline    Foul = "overline"
	DoubleFour  Foul = "double_four"
	DoubleThree Foul = "double_three"
)

// Makes says what the forbidden move would make, as "two threes".
func (f Foul) Makes() string {
	switch f {
	case Overline:
		return "six or more in a line"
	case DoubleFour:
		return "two fours"
	case DoubleThree:
		return "two threes"
	}
	return ""
}

// ForbiddenCell is a free cell that the side to move may not mark.
type ForbiddenCell struct {
	Cell
	Foul Foul
}

// forbiddenCells holds one position's forbidden cells once someone has asked, since a board has many readers.
type forbiddenCells struct {
	once  sync.Once
	cells []ForbiddenCell
}

// Forbidden returns the cells that the side to move may not mark, in reading order.
func (b *Board) Forbidden() []ForbiddenCell {
	if b.forbidden == nil || b.Over() {
		return nil
	}
	b.forbidden.once.Do(func() {
		judge := b.fouls()
		for i, content := range b.cells {
			if content != 0 {
				continue
			}
			if foul := judge(b.variant.cell(i)); foul != "" {
				b.forbidden.cells = append(b.forbidden.cells, ForbiddenCell{b.variant.cell(i), foul})
			}
		}
	})
	return slices.Clone(b.forbidden.cells)
}

// Foul returns why the side to move may not mark a free cell of the board, or "" if they may.
func (b *Board) Foul(c Cell) Foul {
	if b.forbidden == nil || b.At(c) != "" {
		return ""
	}
	return b.fouls()(c)
}

func (b *Board) fouls() func(Cell) Foul { return b.referee.(forbidder).fouls(b) }

// restrict notes whether the side to move has forbidden cells to mind, and whether it has any other.
func (b *Board) restrict() {
	b.forbidden = nil
	if _, forbids := b.referee.(forbidder); !forbids || b.next != b.first || b.next == "" || b.Over() {
		return
	}
	b.forbidden = &forbiddenCells{}
	// The search starts at the cell that was allowed last time, so a replay seldom judges a second one.
	judge := b.fouls()
	for range b.cells {
		if b.cells[b.allowed] == 0 && judge(b.variant.cell(b.allowed)) == "" {
			return
		}
		b.allowed = (b.allowed + 1) % len(b.cells)
	}
	b.stuck = true
}

// Forbidden returns the cells that the side to move may not mark, and none once the game is over.
func (g *Game) Forbidden() []ForbiddenCell {
	if g.NextTurn() != g.First {
		return nil
	}
	return g.Board.Forbidden()
}
