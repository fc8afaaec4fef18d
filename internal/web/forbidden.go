package web

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// maxNamedForbidden is how many forbidden cells a page names in words. The board marks them all.
const maxNamedForbidden = 8

// forbidden is where renju does not let the side to move play. marks.js reads it.
type forbidden struct {
	Cells []forbiddenCell `json:"cells"`
	// Note names the cells and their reasons, and is "" if there are none.
	Note string `json:"note"`
}

type forbiddenCell struct {
	Row int    `json:"row"`
	Col int    `json:"col"`
	Why string `json:"why"`
}

func newForbidden(position *domain.Board) forbidden {
	var f forbidden
	var named []string
	for _, at := range position.Forbidden() {
		why := at.Foul.Makes()
		if f.Cells = append(f.Cells, forbiddenCell{at.Row, at.Col, why}); len(named) < maxNamedForbidden {
			named = append(named, params.CellName(at.Cell, position.Variant())+" ("+why+")")
		}
	}
	if more := len(f.Cells) - len(named); more > 0 {
		named = append(named, fmt.Sprintf("and %d more", more))
	}
	if named != nil {
		f.Note = "Forbidden for this move: " + strings.Join(named, ", ") + "."
	}
	return f
}

// forbid marks the forbidden cells of the position that the board shows.
func (b *board) forbid(position *domain.Board) {
	f := newForbidden(position)
	for _, at := range f.Cells {
		c := &b.Rows[at.Row][at.Col]
		c.Class, c.Why, c.Label = "forbidden", at.Why, c.Name+": forbidden, "+at.Why
	}
	b.ForbiddenNote = f.Note
}

// Forbids reports whether the board's rule forbids any moves.
func (b board) Forbids() bool { return b.Variant.Rule == domain.Renju }
