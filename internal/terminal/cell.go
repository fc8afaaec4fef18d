package terminal

import (
	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// numbered reports whether a board's cells also go by the numbers 1 to 9.
func numbered(v domain.Variant) bool { return v.Rows == 3 && v.Cols == 3 }

// parseCell reads a name such as h8, a row and a column from 0, or on 3x3 a number from 1 to 9
// in reading order. The cell may be off the board.
func parseCell(word string, v domain.Variant) (domain.Cell, bool) {
	if numbered(v) && len(word) == 1 && word >= "1" && word <= "9" {
		n := int(word[0] - '1')
		return domain.Cell{Row: n / 3, Col: n % 3}, true
	}
	if cell, ok := params.ParseCellName(word, v); ok {
		return cell, true
	}
	return params.ParseCell(word)
}

// centreName names the middle of a board, as an example of a move.
func centreName(v domain.Variant) string {
	return params.CellName(domain.Cell{Row: v.Rows / 2, Col: v.Cols / 2}, v)
}
