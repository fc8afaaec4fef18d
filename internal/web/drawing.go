package web

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/picture"
)

// unit is a cell's width in a drawing.
const unit = 10

func centre(n int) int { return unit*n + unit/2 }

// drawing is an empty board and a winning line, as SVG paths.
type drawing struct {
	Width, Height       int
	Grid, Stars, Stroke string
}

func newDrawing(v domain.Variant, stones bool, line []domain.Cell) drawing {
	d := drawing{Width: unit * v.Cols, Height: unit * v.Rows}
	// Stones lie on lines through the cells' centres, and X and O between lines along their edges.
	first, inset := unit, 0
	if stones {
		first, inset = unit/2, unit/2
		for _, star := range picture.StarPoints(v) {
			d.Stars += fmt.Sprintf("M%d %dh0", centre(star.Col), centre(star.Row))
		}
	}
	var grid strings.Builder
	for y := first; y < d.Height; y += unit {
		fmt.Fprintf(&grid, "M%d %dH%d", inset, y, d.Width-inset)
	}
	for x := first; x < d.Width; x += unit {
		fmt.Fprintf(&grid, "M%d %dV%d", x, inset, d.Height-inset)
	}
	if d.Grid = grid.String(); line != nil {
		from, to := line[0], line[len(line)-1]
		d.Stroke = fmt.Sprintf("M%d %dL%d %d", centre(from.Col), centre(from.Row), centre(to.Col), centre(to.Row))
	}
	return d
}

// thumbnailSide is the side up to which a thumbnail shows the whole board. Of a larger one it
// shows the part that is played on, so that the marks stay legible.
const thumbnailSide = 11

// thumbnail is a small picture of a position.
type thumbnail struct {
	drawing
	ViewBox string
	Stones  bool
	// X and O are each side's marks. Stones are dots, which the style sheet widens.
	X, O  string
	First domain.Mark
}

func (d display) newThumbnail(b *domain.Board, first domain.Mark) thumbnail {
	v := b.Variant()
	t := thumbnail{drawing: newDrawing(v, d.stones(v), b.Line()), ViewBox: playedArea(b, thumbnailSide), Stones: d.stones(v), First: first}
	x, o := "m-2.6-2.6 5.2 5.2m0-5.2-5.2 5.2m2.6-2.6", "m0-3a3 3 0 1 0 .01 0m-.01 3"
	if t.Stones {
		x, o = "h0", "h0"
	}
	t.X, t.O = marksPath(b, domain.X, x), marksPath(b, domain.O, o)
	return t
}

// marksPath draws a shape, which begins and ends at a cell's centre, for each of a side's
// marks. Within a row its steps are relative, so that a full board compresses well.
func marksPath(b *domain.Board, mark domain.Mark, shape string) string {
	var path strings.Builder
	for row := range b.Variant().Rows {
		last := -1
		for col := range b.Variant().Cols {
			if b.At(domain.Cell{Row: row, Col: col}) != mark {
				continue
			}
			if last < 0 {
				fmt.Fprintf(&path, "M%d %d%s", centre(col), centre(row), shape)
			} else {
				path.WriteString("m" + strconv.Itoa(unit*(col-last)) + " 0" + shape)
			}
			last = col
		}
	}
	return path.String()
}

// playedArea returns the view box around a board's marks, which is at least so many cells wide.
func playedArea(b *domain.Board, least int) string {
	v := b.Variant()
	top, left, bottom, right := v.Rows, v.Cols, 0, 0
	for i := range v.Rows * v.Cols {
		if c := (domain.Cell{Row: i / v.Cols, Col: i % v.Cols}); b.At(c) != "" {
			top, left, bottom, right = min(top, c.Row), min(left, c.Col), max(bottom, c.Row), max(right, c.Col)
		}
	}
	side := max(least, bottom-top+3, right-left+3)
	window := func(low, high, length int) (start, size int) {
		size = min(side, length)
		return unit * min(max((low+high+1-size)/2, 0), length-size), unit * size
	}
	x, width := window(left, right, v.Cols)
	y, height := window(top, bottom, v.Rows)
	return fmt.Sprint(x, y, width, height)
}
