package game

import (
	"strings"
	"unicode/utf8"
)

// FreeCell stands for a free cell in a grid.
const FreeCell = "-"

// Grid returns the board as rows of "X", "O" and FreeCell.
func (b *Board) Grid() [][]string {
	cols := b.variant.Cols
	cells := make([]string, len(b.cells))
	for i := range cells {
		if cells[i] = string(b.At(Cell{i / cols, i % cols})); cells[i] == "" {
			cells[i] = FreeCell
		}
	}
	grid := make([][]string, b.variant.Rows)
	for row := range grid {
		grid[row] = cells[row*cols : (row+1)*cols : (row+1)*cols]
	}
	return grid
}

// String draws the board as text.
func (b *Board) String() string { return FormatGrid(b.Grid()) }

// FormatGrid draws rows of marks as text, with no newline at either end.
func FormatGrid(grid [][]string) string {
	rows := make([]string, len(grid))
	width := 0
	for i, row := range grid {
		rows[i] = strings.Join(row, "  |  ")
		width = max(width, utf8.RuneCountInString(rows[i]))
	}
	return strings.Join(rows, "\n"+strings.Repeat("-", width+1)+"\n")
}

// TurnMessage says whose turn it is.
func TurnMessage(mark string) string { return `"` + mark + `" moves next.` }

// ResultMessage announces the winning mark, or a tie if there is none.
func ResultMessage(winner string) string {
	if winner == "" {
		return "Game is tied!"
	}
	return `"` + winner + `" wins!`
}
