package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// boardUse is what the cells of a board are for.
type boardUse string

const (
	toLook   boardUse = "look"   // pictures
	toPlay   boardUse = "play"   // the buttons of a form
	toChoose boardUse = "choose" // buttons that add a move to an address, since links would each repeat all moves
)

// board is a position for the template of that name.
type board struct {
	Variant domain.Variant
	Rows    [][]cell
	Use     boardUse
	// Turn is the side whose mark the pointer shows, if the visitor may move.
	Turn  domain.Mark
	First domain.Mark
	// Line is the game's winning line, and Won says that it is complete at this ply.
	Line []domain.Cell
	Won  bool
	// ForbiddenNote names the cells that are marked as forbidden.
	ForbiddenNote string

	display display
}

// cell is one place of a board. Mark and Ply tell of the move made there in the
// whole game, and Class of what shows at the present ply.
type cell struct {
	domain.Cell
	Mark               domain.Mark
	Ply                int
	Winning            bool
	Name, Class, Label string
	// Why is the reason for which the cell is forbidden, if it is.
	Why string
	// Note is written in an empty cell: the explorer's share of games, or a candidate's rank.
	Note string
}

// Value is the cell as a form sends it.
func (c cell) Value() string { return strconv.Itoa(c.Row) + "," + strconv.Itoa(c.Col) }

// newBoard lays out the first ply of a game's moves. The winning line shows at its end.
func (d display) newBoard(end *domain.Board, first domain.Mark, moves []domain.Cell, ply int) board {
	v := end.Variant()
	b := board{Variant: v, Rows: make([][]cell, v.Rows), Use: toLook, First: first, Line: end.Line(), display: d}
	b.Won = b.Line != nil && ply == len(moves)
	for row := range b.Rows {
		b.Rows[row] = make([]cell, v.Cols)
	}
	for i, at := range moves {
		c := &b.Rows[at.Row][at.Col]
		c.Mark, c.Ply, c.Winning = end.At(at), i+1, slices.Contains(b.Line, at)
	}
	for row, cells := range b.Rows {
		for col := range cells {
			cells[col].Cell = domain.Cell{Row: row, Col: col}
			b.show(&cells[col], ply)
		}
	}
	return b
}

// show describes a cell at a ply. marks.js does the same when the board changes in the browser.
func (b board) show(c *cell, ply int) {
	state := "empty"
	if c.Ply > 0 && c.Ply <= ply {
		c.Class, state = strings.ToLower(string(c.Mark)), b.Side(c.Mark)
		if c.Ply == ply {
			c.Class, state = c.Class+" last", state+", last move"
		}
		if c.Winning && b.Won {
			c.Class, state = c.Class+" won", state+", winning line"
		}
	}
	c.Name = params.CellName(c.Cell, b.Variant)
	c.Label = c.Name + ": " + state
}

// marks says where each mark stands. It suits a board that has only a few.
func (b board) marks() string {
	var said []string
	for _, c := range slices.Concat(b.Rows...) {
		if c.Ply > 0 {
			said = append(said, b.Side(c.Mark)+" on "+c.Name+".")
		}
	}
	return strings.Join(said, " ")
}

// Stones reports whether the board has stones on its crossings, and not X and O in its squares.
func (b board) Stones() bool { return b.display.stones(b.Variant) }

// Side names a mark as this board shows it.
func (b board) Side(mark domain.Mark) string { return b.display.side(b.Variant, b.First, mark) }

// Numbered reports whether the marks show the numbers of their moves.
func (b board) Numbered() bool { return b.display.Numbers }

// Silent reports whether the visitor has turned sounds off.
func (b board) Silent() bool { return b.display.Silent }

// Scale names the board's size for the style sheet.
func (b board) Scale() string {
	switch side := max(b.Variant.Rows, b.Variant.Cols); {
	case side == domain.MinSide:
		return "tiny"
	case side < 9:
		return "modest"
	case side <= 26:
		return "large"
	}
	return "huge"
}

// Drawing is the board's lines, and its winning line.
func (b board) Drawing() drawing { return newDrawing(b.Variant, b.Stones(), b.Line) }

// edgeLabel is a column's letter or a row's number, at a distance along its edge.
type edgeLabel struct {
	Text string
	At   int
}

// Letters labels the columns. The smallest board has no labels, and a huge one every other.
func (b board) Letters() (labels []edgeLabel) {
	for col := 0; col < b.Variant.Cols && b.Scale() != "tiny"; col += b.labelStep() {
		labels = append(labels, edgeLabel{strings.TrimRight(b.Rows[0][col].Name, "0123456789"), centre(col)})
	}
	return labels
}

// Numbers labels the rows, from the bottom.
func (b board) Numbers() (labels []edgeLabel) {
	for n := 1; n <= b.Variant.Rows && b.Scale() != "tiny"; n += b.labelStep() {
		labels = append(labels, edgeLabel{strconv.Itoa(n), centre(b.Variant.Rows - n)})
	}
	return labels
}

func (b board) labelStep() int {
	if b.Scale() == "huge" {
		return 2
	}
	return 1
}
