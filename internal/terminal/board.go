package terminal

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

const (
	// margin is the screen column of a row's first cell.
	margin = 4
	// fullPitch is the distance between cells in the text style of domain.FormatGrid.
	fullPitch = 6
	// forbiddenCell stands on a free cell that the side to move may not mark.
	forbiddenCell = "!"
)

// picture draws a board.
type picture struct {
	board  *domain.Board
	last   *domain.Cell // nil before the first move
	pitch  int
	colour bool
}

// show draws the board as widely as the screen now allows, and names the last move and the forbidden cells.
func (c *Console) show(board *domain.Board, last *domain.Cell) {
	width, _, _ := term.GetSize(c.screen) // 0 unless it is a terminal that knows.
	c.write("\n" + picture{board, last, pitchFor(board.Variant().Cols, width), c.colour}.String() + "\n")
	if last != nil {
		c.sayf("Last move: %s at %s.", board.At(*last), params.CellName(*last, board.Variant()))
	}
	var fouls []string
	for _, f := range board.Forbidden() {
		fouls = append(fouls, fmt.Sprintf("%s (%s)", params.CellName(f.Cell, board.Variant()), f.Foul.Makes()))
	}
	if fouls != nil {
		c.sayf("Forbidden for %s, and shown as %s: %s.", board.Next(), forbiddenCell, strings.Join(fouls, ", "))
	}
}

// pitchFor returns the widest distance between cells that fits. Width 0 is no limit.
func pitchFor(cols, width int) int {
	for _, pitch := range []int{fullPitch, 3, 2} {
		if width <= 0 || margin+(cols-1)*pitch+2 <= width {
			return pitch
		}
	}
	return 1
}

func (p picture) String() string {
	v := p.board.Variant()
	lines := p.header()
	for row := range v.Rows {
		if row > 0 && p.pitch == fullPitch {
			lines = append(lines, strings.Repeat(" ", margin)+strings.Repeat("-", (v.Cols-1)*fullPitch+2))
		}
		lines = append(lines, p.row(row))
	}
	return strings.Join(lines, "\n") + "\n"
}

// header ends each column's letters above its cells. Where two letters do not fit,
// the first stands above the second.
func (p picture) header() []string {
	v, upper, lower := p.board.Variant(), "", ""
	for col := range v.Cols {
		width, letters := p.pitch, strings.TrimSuffix(params.CellName(domain.Cell{Row: v.Rows - 1, Col: col}, v), "1")
		if col == 0 {
			width = margin + 1
		}
		split := 0
		if p.pitch < 3 {
			split = len(letters) - 1
		}
		upper += fmt.Sprintf("%*s", width, letters[:split])
		lower += fmt.Sprintf("%*s", width, letters[split:])
	}
	if strings.TrimSpace(upper) == "" {
		return []string{lower}
	}
	return []string{upper, lower}
}

// row puts the last move in brackets, or in lower case where cells touch.
func (p picture) row(row int) string {
	cols, line := p.board.Variant().Cols, p.board.Line()
	places := slices.Repeat([]string{" "}, margin+(cols-1)*p.pitch+2)
	for col := range cols {
		cell, at := domain.Cell{Row: row, Col: col}, margin+col*p.pitch
		text := string(p.board.At(cell))
		switch {
		case text == "":
			text = domain.FreeCell
		case p.last == nil || *p.last != cell:
		case p.pitch == 1:
			text, places[len(places)-1] = strings.ToLower(text), "<"
		default:
			places[at-1], places[at+1] = "[", "]"
		}
		places[at] = p.paint(text, p.board.At(cell), slices.Contains(line, cell))
		if col > 0 && p.pitch == fullPitch {
			places[at-fullPitch/2] = "|"
		}
	}
	for _, f := range p.board.Forbidden() {
		if f.Row == row {
			places[margin+f.Col*p.pitch] = forbiddenCell
		}
	}
	return strings.TrimRight(fmt.Sprintf("%2d", p.board.Variant().Rows-row)+strings.Join(places[2:], ""), " ")
}

func (p picture) paint(text string, mark domain.Mark, winning bool) string {
	if !p.colour || mark == "" {
		return text
	}
	style := "1;31"
	if mark == domain.O {
		style = "1;36"
	}
	if winning {
		style += ";7"
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}
