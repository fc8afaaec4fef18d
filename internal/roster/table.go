package roster

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/domain/game"
)

// table is the rows of a file that are not blank.
type table struct {
	rows []row
	// separator is what stood between the cells, or 0.
	separator rune
	notes     []string
	// size counts the bytes of the cells.
	size int
}

type row struct {
	line int
	// cells are tidy, and end with the last that is filled.
	cells []string
	// width counts the empty cells at the end too.
	width int
}

// maxCellBytes is how much of a cell is kept, which is more than any name has.
const maxCellBytes = 10 * MaxNameLength

// add appends a row unless it is blank.
func (t *table) add(line int, cells []string) error {
	if len(cells) > maxColumns {
		return game.Errorf(game.CodeTooLarge, "Line %d has more than %d columns.", line, maxColumns)
	}
	r := row{line: line, width: len(cells)}
	for i, cell := range cells {
		if t.size += len(cell); t.size > maxTextBytes {
			return game.Errorf(game.CodeTooLarge, "The list holds more than %d MiB of text. Delete the columns that are not names.", maxTextBytes>>20)
		}
		if cell = tidy(cell[:min(len(cell), maxCellBytes)]); cell != "" {
			r.cells = append(append(r.cells, make([]string, i-len(r.cells))...), cell)
		}
	}
	if len(r.cells) == 0 {
		return nil
	}
	if len(t.rows) == maxRows {
		return game.Errorf(game.CodeTooLarge, "A class list may have at most %d rows, and name at most %d people.", maxRows, MaxPeople)
	}
	t.rows = append(t.rows, r)
	return nil
}

// most reports whether something holds for more than half of the rows.
func most(rows []row, holds func(row) bool) bool {
	count := 0
	for _, r := range rows {
		if holds(r) {
			count++
		}
	}
	return 2*count > len(rows)
}

// cell returns "" for a column that the row does not have.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func (r row) String() string { return strings.Join(r.filled(), " ") }

// furniture matches the lines that reports put around the people: totals, page numbers, dates of
// printing, and the fences of a pasted block.
var furniture = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|summe|gesamt|anzahl|count)( ?:|$| \d| (pupils|students)\b)` +
	`|^(page|seite) \d|^\d+ (pupils|students|rows|records)$|^(printed|generated|exported|created)\b|^(source|notes?|teacher|class|date):|^end of |^\x60{3}`)

func (r row) isFurniture() bool { return furniture.MatchString(r.String()) }
