package params

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/domain"
)

const letters = 26

var (
	cellPattern     = regexp.MustCompile(`^[\s(\[]*([-+]?\d+)\s*[\s,;]\s*([-+]?\d+)[\s)\]]*$`)
	cellNamePattern = regexp.MustCompile(`^\s*([a-z]{1,2})\s*(\d{1,9})\s*$`)
)

// ParseCell reads a row and a column as people type them: "1 2", "1,2" or "(1, 2)".
func ParseCell(text string) (domain.Cell, bool) {
	parts := cellPattern.FindStringSubmatch(norm.NFKC.String(text))
	if parts == nil {
		return domain.Cell{}, false
	}
	// A number too large to hold comes back as the largest, which is off any board.
	row, _ := strconv.ParseInt(parts[1], 10, 32)
	col, _ := strconv.ParseInt(parts[2], 10, 32)
	return domain.Cell{Row: int(row), Col: int(col)}, true
}

// ParseCellName reads what CellName writes, in any letter case. The cell may be off the board.
func ParseCellName(text string, v domain.Variant) (domain.Cell, bool) {
	parts := cellNamePattern.FindStringSubmatch(strings.ToLower(norm.NFKC.String(text)))
	if parts == nil {
		return domain.Cell{}, false
	}
	column := 0
	for _, letter := range parts[1] {
		column = column*letters + int(letter-'a') + 1
	}
	row, _ := strconv.Atoi(parts[2]) // The pattern admits only what fits.
	return domain.Cell{Row: v.Rows - row, Col: column - 1}, true
}

// CellName writes a cell of a board as "h8": the column's letter, with aa after z,
// and the row from 1 at the bottom.
func CellName(c domain.Cell, v domain.Variant) string {
	column := string(rune('a' + c.Col%letters))
	if c.Col >= letters {
		column = string(rune('a'+c.Col/letters-1)) + column
	}
	return column + strconv.Itoa(v.Rows-c.Row)
}
