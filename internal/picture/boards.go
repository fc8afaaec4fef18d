package picture

import (
	"image/color"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/domain"
)

var (
	woodInk    = rgb(0x4a3216)
	highlight  = rgb(0xe03a2f)
	blackStone = shading{"black", rgb(0x66696e), rgb(0x0e0f11)}
	whiteStone = shading{"white", rgb(0xffffff), rgb(0xd5d3cb)}
	markInks   = map[domain.Mark]color.NRGBA{domain.X: rgb(0x2b6cb8), domain.O: rgb(0xd9701a)}
)

// drawStones puts stones on the crossings of a wooden board. Whoever moved first has black.
func drawStones(board *domain.Board, moves []domain.Cell) *Picture {
	v := board.Variant()
	p := blank(v, 12, rgb(0xe9c47f), rgb(0xdcae62))
	p.grain()
	lastRow, lastCol := float64(v.Rows-1), float64(v.Cols-1)
	for row := range v.Rows {
		p.add(gridLine(p.at(float64(row), 0), p.at(float64(row), lastCol), row == 0 || row == v.Rows-1))
	}
	for col := range v.Cols {
		p.add(gridLine(p.at(0, float64(col)), p.at(lastRow, float64(col)), col == 0 || col == v.Cols-1))
	}
	for _, star := range StarPoints(v) {
		p.add(dot(p.centre(star), max(2, 0.09*p.step), woodInk))
	}
	radius := 0.47 * p.step
	for _, cell := range moves {
		p.add(dot(p.centre(cell).plus(0.03*p.step, 0.06*p.step), radius, faint(rgb(0x2a1800), 0.3)))
	}
	for i, cell := range moves {
		p.add(stone{p.centre(cell), radius, [...]shading{blackStone, whiteStone}[i%2]})
	}
	p.strike(board.Line(), max(2, 0.12*p.step), highlight)
	if len(moves) > 0 {
		p.add(dot(p.centre(moves[len(moves)-1]), 0.17*p.step, highlight))
	}
	return p
}

func gridLine(from, to point, edge bool) stroke {
	if edge {
		return stroke{from, to, 2, woodInk}
	}
	return stroke{from, to, 1, faint(woodInk, 0.75)}
}

// grain streaks the wood, in the same way every time.
func (p *Picture) grain() {
	lots := rand.New(rand.NewPCG(1, 2))
	for x := 0.0; x < float64(p.width); x += 4 + 14*lots.Float64() {
		p.add(stroke{point{x, 0}, point{x, float64(p.height)}, 1 + 6*lots.Float64(), faint(rgb(0x9a6420), 0.02+0.05*lots.Float64())})
	}
}

// drawMarks puts X and O in the cells of a light board.
func drawMarks(board *domain.Board, moves []domain.Cell) *Picture {
	v, paper, gridInk := board.Variant(), rgb(0xfbf9f4), rgb(0xd3cdc0)
	p := blank(v, 24, paper, paper)
	if len(moves) > 0 {
		p.add(tile{p.centre(moves[len(moves)-1]), 0.43 * p.step, 0.08 * p.step, rgb(0xfbeab4)})
	}
	thickness := max(1, 0.03*p.step)
	for row := 0.5; row < float64(v.Rows-1); row++ {
		p.add(stroke{p.at(row, -0.5), p.at(row, float64(v.Cols)-0.5), thickness, gridInk})
	}
	for col := 0.5; col < float64(v.Cols-1); col++ {
		p.add(stroke{p.at(-0.5, col), p.at(float64(v.Rows)-0.5, col), thickness, gridInk})
	}
	arm, pen := 0.23*p.step, 0.11*p.step
	for _, cell := range moves {
		c, mark := p.centre(cell), board.At(cell)
		if ink := markInks[mark]; mark == domain.X {
			p.add(stroke{c.plus(-arm, -arm), c.plus(arm, arm), pen, ink}, stroke{c.plus(-arm, arm), c.plus(arm, -arm), pen, ink})
		} else {
			p.add(ring{c, 0.25 * p.step, pen, ink})
		}
	}
	p.strike(board.Line(), max(2, 0.05*p.step), rgb(0x23272e))
	return p
}
