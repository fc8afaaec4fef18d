package engine

import (
	"math/bits"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	noSide = -1
	// maxFoulSteps limits the work on one cell, since threes can depend on each other without end.
	// A step tries up to eight marks, so this is within the limit of the game's own rules.
	maxFoulSteps = 12
)

// renju is what a position knows of forbidden moves.
type renju struct {
	// black is the side that has them, or noSide.
	black int
	// refused holds the cells that the game's own rules forbid at the root.
	refused []domain.ForbiddenCell
	// unsure says that a cell took over maxFoulSteps to judge, so nothing is proved.
	unsure    bool
	foulSteps int
}

func renjuOf(b *domain.Board) renju {
	return renju{black: sideOf(b.First()), refused: b.Forbidden()}
}

// restrictedModel sums up weights for Black. Lines that lead only to two threes
// are worth less, and a cell that may be forbidden is worth nothing.
func restrictedModel(w weights) *model {
	toThrees := []shape{splitTwo, openTwo, wideTwo, openThree, wideThree}
	for i, a := range toThrees {
		for _, b := range toThrees[:i+1] {
			pair := pairOf(a, b)
			w.mover[pair], w.waiter[pair] = w.mover[pair]*3/4, w.waiter[pair]*3/4
		}
	}
	m := sumUp(&w)
	// White need hardly block such a cell: no more than one with two weak twos.
	idle := m.order[cross(splitTwo<<12|splitTwo<<8|openOne<<4|openOne)].defend
	for i := range m.cells {
		switch t := cross(i).tally(); {
		case t.fives > 0:
			m.cells[i] = cellWorth{threats: isNear | makesFive}
		case t.fouls > 0 || t.fours > 1:
			m.cells[i], m.order[i].defend = cellWorth{threats: isNear | makesThrees}, idle
		case t.threes > 1:
			m.cells[i], m.order[i].defend = cellWorth{threats: m.cells[i].threats & (isNear | makesThrees | makesFour | makesFourUp)}, idle
		}
	}
	return m
}

// tally counts the lines through a cell by what a mark of Black's would make.
type tally struct{ fives, fouls, fours, threes int }

func (c cross) tally() (t tally) {
	for direction := range 4 {
		switch s := c.along(direction); {
		case s == foul:
			t.fouls++
		case s == five:
			t.fives++
		case s >= four:
			t.fours++
		case s >= openThree:
			t.threes++
		}
	}
	return t
}

// forbidden reports whether the side to move may not mark a free cell.
func (p *position) forbidden(cell int) bool { return p.side == p.black && p.forbiddenToBlack(cell) }

func (p *position) forbiddenToBlack(cell int) bool {
	if p.ply == 0 {
		return slices.ContainsFunc(p.refused, func(f domain.ForbiddenCell) bool { return f.Cell == p.cellOf(cell) })
	}
	p.foulSteps = 0
	return threats(p.threats[p.black&1][cell&cellMask]).suspect() && p.fouls(cell, p.crosses[cell&cellMask][p.black&1])
}

// allowed drops the forbidden moves.
func (p *position) allowed(moves []move) []move {
	if p.side != p.black {
		return moves
	}
	return slices.DeleteFunc(moves, func(m move) bool { return p.forbiddenToBlack(int(m.cell)) })
}

// fouls reports whether a mark of Black's that makes these shapes, and no five, is forbidden.
func (p *position) fouls(cell int, c cross) bool {
	t := c.tally()
	if t.fouls > 0 || t.fours > 1 || t.threes < 2 {
		return t.fouls > 0 || t.fours > 1
	}
	if p.foulSteps++; p.foulSteps > maxFoulSteps {
		p.unsure = true
		return true
	}
	p.toggle(cell, p.black)
	threes := 0
	for direction := 0; direction < 4 && threes < 2; direction++ {
		if s := c.along(direction); (s == openThree || s == wideThree) && p.trueThree(cell, direction) {
			threes++
		}
	}
	p.toggle(cell, p.black)
	return threes > 1
}

// trueThree reports whether an allowed mark makes an open four of Black's three through cell.
func (p *position) trueThree(cell, direction int) bool {
	at := p.places[cell][direction]
	v, pos := p.lines[at.line].view(p.black), int(at.pos)
	ahead, behind := bits.TrailingZeros64(^(v.own >> pos)), bits.LeadingZeros64(^(v.own << (63 - pos)))
	for _, offset := range [...]int{ahead, -behind} {
		if (v.other|v.wall)>>(pos+offset)&1 != 0 {
			continue
		}
		next := cell + offset*p.steps[direction]
		if c := p.blackCross(next); c.along(direction) == openFour && c.tally().fives == 0 && !p.fouls(next, c) {
			return true
		}
	}
	return false
}

// blackCross reads a cell's shapes from the lines, which fouls changes without updating the crosses.
func (p *position) blackCross(cell int) (c cross) {
	for direction, at := range &p.places[cell] {
		v, from := p.lines[at.line].view(p.black), at.pos-tableReach
		c |= cross(p.tables[p.black].at(v.own>>from, (v.other|v.wall)>>from)) << (4 * direction)
	}
	return c
}

// mayBeTrapped reports whether White can make a four while Black may have a forbidden cell.
func (p *position) mayBeTrapped() bool {
	return p.census[1-p.black&1]&fours != 0 && p.find(p.black, makesThrees, 0) != noCell
}

// winsInRenju returns the plies of a win by fours that winsSoon cannot vouch for, or
// 0: Black's four and three, or White's four that Black may not block.
func (s *searcher) winsInRenju() int {
	if s.side == s.black && s.census[s.side&1]&fourThrees != 0 || s.side == 1-s.black && s.mayBeTrapped() {
		return s.winsByFours(maxFours, noCell)
	}
	return 0
}

// canMove reports whether the side to move has an allowed cell. Otherwise the game is tied.
func (p *position) canMove() bool {
	for cell := range p.cells {
		if p.isFree(cell) && !p.forbidden(cell) {
			return true
		}
	}
	return false
}

// cramped reports whether a move by Black and two by White might leave Black no allowed cell.
// Only Black's own mark can make a cell suspect, and only within its reach.
func (p *position) cramped() bool {
	const mostLost = 8*tableReach + 3
	room := 0
	for cell := 0; cell < p.cells && room <= mostLost; cell++ {
		if p.isFree(cell) && !threats(p.threats[p.black&1][cell]).suspect() {
			room++
		}
	}
	return room <= mostLost
}

// winsDespiteRenju reports whether a threat of so many plies is sure to win. Black could run
// out of moves first, or answer with a four that was forbidden until White's mark spoiled a second one.
func (p *position) winsDespiteRenju(plies int) bool {
	return plies == 1 || p.side != 1-p.black || !p.cramped() && (plies == 3 || p.find(p.black, makesThrees, 0) == noCell)
}
