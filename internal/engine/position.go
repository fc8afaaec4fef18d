package engine

import (
	"math/bits"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// maxCells is a power of two above any board's cells, so that masking an index
	// with cellMask spares its bounds check.
	maxCells = 4096
	cellMask = maxCells - 1
	noCell   = -1
	maxPly   = 96
)

// line is a row, column or diagonal. Its first cell is bit tableReach.
type line struct {
	marks [2]uint64
	wall  uint64
}

func (l *line) view(side int) view { return view{l.marks[side&1], l.marks[1-side&1], l.wall} }

// place is where a cell lies on one of its lines.
type place struct {
	line uint16
	pos  uint8
}

// summary is what is summed over the whole board.
type summary struct {
	hash   uint64
	census [2]census
	score  [2]int32 // by the side to move
	free   int
	side   int
	recent [2]int // the last move, and the one before
}

type undoCell struct {
	cell    uint16
	crosses [2]cross
}

// position is a board that knows, for each free cell and side, what a mark there
// would make. A move updates only the cells on its four lines.
type position struct {
	summary
	renju
	variant domain.Variant
	caro    bool
	models  [2]*model // by side, as are rules and tables
	rules   [2]lineRule
	tables  [2]*shapeTable
	cells   int
	steps   [4]int
	spans   [64]uint64 // the cells that a mark at each pos can change

	places  [maxCells][4]place
	grid    [maxCells]int16 // row*128 + col, for distances
	lines   [512]line
	crosses [maxCells][2]cross
	threats [2][maxCells]uint8

	ply     int
	history [maxPly + 8]struct {
		summary
		trail int
	}
	trail []undoCell
}

// set loads a board. Side 0 is X.
func (p *position) set(b *domain.Board, m *model) {
	v := b.Variant()
	p.variant, p.cells, p.steps = v, v.Rows*v.Cols, [4]int{1, v.Cols, v.Cols + 1, v.Cols - 1}
	p.setRules(b, m)
	p.summary = summary{hash: mix(uint64(int(p.rules[0])<<28|int(p.rules[1])<<24|v.Rows<<16|v.Cols<<8|v.WinLength) << 16), recent: [2]int{noCell, noCell}}
	p.ply, p.trail, p.crosses, p.threats = 0, p.trail[:0], [maxCells][2]cross{}, [2][maxCells]uint8{}
	for pos := range p.spans {
		p.spans[pos] = around(pos, reachOf(v.WinLength, max(p.rules[0], p.rules[1])))
	}
	for i := range p.lines {
		p.lines[i] = line{wall: ^uint64(0)}
	}
	for cell := range p.cells {
		p.locate(cell)
		if mark := b.At(p.cellOf(cell)); mark != "" {
			p.toggle(cell, sideOf(mark))
			p.hash ^= keyOf(cell, sideOf(mark))
		}
	}
	for cell := range p.cells {
		if b.At(p.cellOf(cell)) == "" {
			p.free++
			p.setCrosses(cell, p.classifyCell(cell))
		}
	}
	if p.side = sideOf(b.Next()); p.side == 1 {
		p.hash ^= turnKey
	}
}

func (p *position) setRules(b *domain.Board, m *model) {
	p.models, p.rules, p.caro = [2]*model{m, m}, [2]lineRule{}, p.variant.Rule == domain.Caro
	p.renju = renju{black: noSide}
	switch p.variant.Rule {
	case domain.Freestyle:
	case domain.Exact:
		p.rules = [2]lineRule{exactLine, exactLine}
	case domain.Caro:
		p.rules = [2]lineRule{caroLine, caroLine}
	case domain.Renju:
		p.renju = renjuOf(b)
		p.models[p.black], p.rules[p.black] = m.restricted(), renjuLine
	}
	for side, rule := range p.rules {
		p.tables[side] = tableFor(p.variant.WinLength, rule)
	}
}

func (p *position) locate(cell int) {
	c := p.cellOf(cell)
	p.grid[cell] = int16(c.Row*128 + c.Col)
	for direction, at := range [4][2]int{{c.Row, c.Col}, {c.Col, c.Row}, {c.Row - c.Col + 64, c.Row}, {c.Row + c.Col, c.Row}} {
		where := place{line: uint16(128*direction + at[0]), pos: uint8(tableReach + at[1])}
		p.places[cell][direction] = where
		p.lines[where.line].wall &^= 1 << where.pos
	}
}

func (p *position) classifyCell(cell int) (crosses [2]cross) {
	for direction, at := range p.places[cell] {
		l := &p.lines[at.line]
		for side := range 2 {
			s := classify(l.view(side), int(at.pos), p.variant.WinLength, p.rules[side])
			crosses[side] |= cross(s) << (4 * direction)
		}
	}
	return crosses
}

func (p *position) cellOf(cell int) domain.Cell {
	return domain.Cell{Row: cell / p.variant.Cols, Col: cell % p.variant.Cols}
}

func sideOf(mark domain.Mark) int {
	if mark == domain.O {
		return 1
	}
	return 0
}

func (p *position) isFree(cell int) bool {
	at := p.places[cell&cellMask][0]
	l := &p.lines[at.line&511]
	return (l.marks[0]|l.marks[1])>>(at.pos&63)&1 == 0
}

func (p *position) toggle(cell, side int) {
	for _, at := range &p.places[cell&cellMask] {
		p.lines[at.line&511].marks[side&1] ^= 1 << (at.pos & 63)
	}
}

func (p *position) setCrosses(cell int, crosses [2]cross) {
	cell &= cellMask
	x, o, old := p.models[0], p.models[1], p.crosses[cell]
	p.crosses[cell] = crosses
	wasX, nowX, wasO, nowO := &x.cells[old[0]], &x.cells[crosses[0]], &o.cells[old[1]], &o.cells[crosses[1]]
	p.score[0] += int32(nowX.mover) - int32(wasX.mover) + int32(nowO.waiter) - int32(wasO.waiter)
	p.score[1] += int32(nowO.mover) - int32(wasO.mover) + int32(nowX.waiter) - int32(wasX.waiter)
	p.census[0] += x.census[nowX.threats] - x.census[wasX.threats]
	p.census[1] += o.census[nowO.threats] - o.census[wasO.threats]
	p.threats[0][cell], p.threats[1][cell] = uint8(nowX.threats), uint8(nowO.threats)
}

// pass gives the turn away. undo takes that back too.
func (p *position) pass() {
	saved := &p.history[p.ply]
	saved.summary, saved.trail = p.summary, len(p.trail)
	p.ply++
	p.side ^= 1
	p.hash ^= turnKey
	p.recent = [2]int{noCell, p.recent[0]}
}

// play marks a free cell for the side to move.
func (p *position) play(cell int) {
	side := p.side
	p.pass()
	p.recent[0] = cell
	p.free--
	p.hash ^= keyOf(cell, side)
	p.toggle(cell, side)
	p.trail = append(p.trail, undoCell{uint16(cell), p.crosses[cell&cellMask]})
	p.setCrosses(cell, [2]cross{})
	for direction, at := range &p.places[cell&cellMask] {
		l := &p.lines[at.line&511]
		x, o, notX, notO := l.marks[0], l.marks[1], l.marks[1]|l.wall, l.marks[0]|l.wall
		step, shift := p.steps[direction], uint(4*direction)&15
		first := cell - int(at.pos)*step
		for rest := p.spans[at.pos&63] &^ (x | notX); rest != 0; rest &= rest - 1 {
			pos := bits.TrailingZeros64(rest)
			var forX, forO shape
			if t, from := p.tables[0], uint(pos-tableReach)&63; t != nil {
				forX, forO = t.at(x>>from, notX>>from), p.tables[1].at(o>>from, notO>>from)
			} else {
				forX, forO = classify(l.view(0), pos, p.variant.WinLength, p.rules[0]), classify(l.view(1), pos, p.variant.WinLength, p.rules[1])
			}
			other := (first + pos*step) & cellMask
			old := p.crosses[other]
			if now := [2]cross{old[0]&^(15<<shift) | cross(forX)<<shift, old[1]&^(15<<shift) | cross(forO)<<shift}; now != old {
				p.trail = append(p.trail, undoCell{uint16(other), old})
				p.setCrosses(other, now)
			}
		}
	}
}

func (p *position) undo() {
	p.ply--
	saved := &p.history[p.ply]
	if cell := p.recent[0]; cell != noCell {
		p.toggle(cell, saved.side)
	}
	// A move changes each cell at most once, so the order does not matter.
	x, o := &p.models[0].cells, &p.models[1].cells
	for _, u := range p.trail[saved.trail:] {
		cell := u.cell & cellMask
		p.crosses[cell] = u.crosses
		p.threats[0][cell], p.threats[1][cell] = uint8(x[u.crosses[0]].threats), uint8(o[u.crosses[1]].threats)
	}
	p.summary, p.trail = saved.summary, p.trail[:saved.trail]
}

// evaluate guesses the score for the side to move.
func (p *position) evaluate() int {
	side := p.side & 1
	score := int(p.score[side]) + int(p.models[side].presence[0][p.census[side].presence()]) + int(p.models[side].presence[1][p.census[1-side].presence()])
	return min(max(score/scoreGrain, -maxGuess), maxGuess)
}

const turnKey = 0x9e3779b97f4a7c15

func keyOf(cell, side int) uint64 { return mix(uint64(2*cell + side + 1)) }

// mix spreads a number over all bits, as SplitMix64 does.
func mix(n uint64) uint64 {
	n *= turnKey
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
