package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

// board is a position to draw.
type board struct {
	Variant domain.Variant
	Rows    [][]cell
	// Size picks the cells' width in the style sheet.
	Size int
}

// cell is one place of a board. Mark and Ply tell of the move made there in the
// whole game, and Class of what shows at the present ply.
type cell struct {
	domain.Cell
	Mark         domain.Mark
	Ply          int
	Winning      bool
	Class, Label string
	// Link and Note are for the explorer.
	Link, Note string
}

// Value is the cell as a form sends it.
func (c cell) Value() string { return cellText(c.Cell) }

func cellText(c domain.Cell) string { return strconv.Itoa(c.Row) + "," + strconv.Itoa(c.Col) }

// newBoard lays out the first ply of a game's moves. The winning line shows at its end.
func newBoard(v domain.Variant, first domain.Mark, moves []domain.Cell, ply int, line []domain.Cell) board {
	size, _ := slices.BinarySearch([]int{3, 5, 8, 12, 15, 20}, max(v.Rows, v.Cols))
	b := board{Variant: v, Rows: make([][]cell, v.Rows), Size: size}
	for row := range b.Rows {
		b.Rows[row] = make([]cell, v.Cols)
	}
	for i, at := range moves {
		c := &b.Rows[at.Row][at.Col]
		c.Mark, c.Ply, c.Winning, first = first, i+1, slices.Contains(line, at), first.Other()
	}
	for row, cells := range b.Rows {
		for col := range cells {
			cells[col].Cell = domain.Cell{Row: row, Col: col}
			cells[col].show(ply, ply == len(moves))
		}
	}
	return b
}

// show describes the cell at a ply. replay.js does the same as the replay moves.
func (c *cell) show(ply int, atEnd bool) {
	state := "empty"
	if c.Ply > 0 && c.Ply <= ply {
		c.Class, state = strings.ToLower(string(c.Mark)), string(c.Mark)
		if c.Ply == ply {
			c.Class, state = c.Class+" last", state+", last move"
		}
		if c.Winning && atEnd {
			c.Class, state = c.Class+" won", state+", winning line"
		}
	}
	c.Label = fmt.Sprintf("row %d, column %d: %s", c.Row, c.Col, state)
}

// thumbnail is a small board as SVG paths, ten units to a cell.
type thumbnail struct {
	Width, Height int
	Grid, X, O    string
}

func newThumbnail(b *domain.Board) thumbnail {
	v := b.Variant()
	var grid, x, o strings.Builder
	for row := range v.Rows {
		x.WriteString(rowPath(b, row, domain.X, "m-3-3 6 6m0-6-6 6m3-3"))
		o.WriteString(rowPath(b, row, domain.O, "m0-3a3 3 0 1 0 .01 0m-.01 3"))
	}
	for row := 1; row < v.Rows; row++ {
		fmt.Fprintf(&grid, "M0 %dh%d", 10*row, 10*v.Cols)
	}
	for col := 1; col < v.Cols; col++ {
		fmt.Fprintf(&grid, "M%d 0v%d", 10*col, 10*v.Rows)
	}
	const nothing = "M0 0"
	return thumbnail{10 * v.Cols, 10 * v.Rows, grid.String(), cmp.Or(x.String(), nothing), cmp.Or(o.String(), nothing)}
}

// rowPath draws a shape, which begins and ends at a cell's centre, for each of a
// side's marks in a row. Its steps are relative, so that a full board compresses well.
func rowPath(b *domain.Board, row int, mark domain.Mark, shape string) string {
	var path strings.Builder
	last := 0
	for col := range b.Variant().Cols {
		if b.At(domain.Cell{Row: row, Col: col}) == mark {
			fmt.Fprintf(&path, "m%d 0%s", 10*(col-last), shape)
			last = col
		}
	}
	if path.Len() == 0 {
		return ""
	}
	return fmt.Sprintf("M5 %d%s", 10*row+5, path.String())
}
