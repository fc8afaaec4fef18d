package gomocup

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

// ParseCell reads a cell as the protocol writes it. It may be off the board.
func ParseCell(text string) (domain.Cell, bool) {
	n, ok := numbers(text, 2)
	if !ok {
		return domain.Cell{}, false
	}
	return domain.Cell{Row: n[1], Col: n[0]}, true
}

// CellText writes a cell as the protocol does.
func CellText(c domain.Cell) string { return fmt.Sprintf("%d,%d", c.Col, c.Row) }

var separator = regexp.MustCompile(`\s*,\s*|\s+`)

// numbers reads so many whole numbers with commas or spaces between.
func numbers(text string, count int) ([]int, bool) {
	var found []int
	for _, part := range separator.Split(strings.TrimSpace(text), -1) {
		n, err := strconv.Atoi(part)
		if err != nil {
			return nil, false
		}
		found = append(found, n)
	}
	return found, len(found) == count
}
