// Package picture draws a position as SVG or PNG, for link previews and mail. A picture is a
// list of shapes, from which both formats are made. It holds no text.
//
// It may import only domain.
package picture

import (
	"image/color"
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

// longerSide is the most pixels in a picture's width and height.
const longerSide = 600

// Picture is a position, ready to be written in either format.
type Picture struct {
	width, height int
	// The background fades from top to bottom.
	top, bottom color.NRGBA
	shapes      []shape

	// origin is the centre of the top left cell, and step the distance to the next.
	origin point
	step   float64
}

// New draws a board. The moves are those that led to it, in order.
func New(board *domain.Board, moves []domain.Cell) *Picture {
	if Stones(board.Variant()) {
		return drawStones(board, moves)
	}
	return drawMarks(board, moves)
}

// Stones reports whether a board is shown with stones on crossings, and not with X and O in cells.
func Stones(v domain.Variant) bool { return min(v.Rows, v.Cols) >= 9 }

// StarPoints returns the crossings that carry a dot, in reading order: one near each corner, the
// centre if it is a crossing, and the middle of each long side. A board without stones has none.
func StarPoints(v domain.Variant) []domain.Cell {
	if !Stones(v) {
		return nil
	}
	inset := 3
	if min(v.Rows, v.Cols) < 13 {
		inset = 2
	}
	lines := func(side int) []int {
		if side >= 17 && side%2 == 1 {
			return []int{inset, side / 2, side - 1 - inset}
		}
		return []int{inset, side - 1 - inset}
	}
	var stars []domain.Cell
	for row := range v.Rows {
		for col := range v.Cols {
			centre := 2*row+1 == v.Rows && 2*col+1 == v.Cols
			if centre || slices.Contains(lines(v.Rows), row) && slices.Contains(lines(v.Cols), col) {
				stars = append(stars, domain.Cell{Row: row, Col: col})
			}
		}
	}
	return stars
}

// blank returns an empty picture with room for a board and a margin of some pixels. Cells are a
// whole number of pixels wide and centred on a pixel, so that thin lines are sharp and all alike.
func blank(v domain.Variant, margin int, top, bottom color.NRGBA) *Picture {
	longer := max(v.Rows, v.Cols)
	step := (longerSide - 2*margin) / longer
	first := math.Floor(float64(longerSide-step*(longer-1))/2) + 0.5
	return &Picture{
		width: longerSide - step*(longer-v.Cols), height: longerSide - step*(longer-v.Rows),
		top: top, bottom: bottom, origin: point{first, first}, step: float64(step),
	}
}

func (p *Picture) add(shapes ...shape) { p.shapes = append(p.shapes, shapes...) }

// at returns the point at a row and a column, which may lie between cells.
func (p *Picture) at(row, col float64) point { return p.origin.plus(col*p.step, row*p.step) }

func (p *Picture) centre(c domain.Cell) point { return p.at(float64(c.Row), float64(c.Col)) }

// strike draws a stroke through the winning line, if there is one, and a little beyond its ends.
func (p *Picture) strike(line []domain.Cell, width float64, ink color.NRGBA) {
	if len(line) == 0 {
		return
	}
	const beyond = 0.3
	dx, dy := beyond*p.step*float64(line[1].Col-line[0].Col), beyond*p.step*float64(line[1].Row-line[0].Row)
	if dx != 0 && dy != 0 {
		dx, dy = dx/math.Sqrt2, dy/math.Sqrt2
	}
	p.add(stroke{p.centre(line[0]).plus(-dx, -dy), p.centre(line[len(line)-1]).plus(dx, dy), width, ink})
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// faint returns a colour with an opacity from 0 to 1.
func faint(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(math.Round(255 * opacity))
	return c
}
