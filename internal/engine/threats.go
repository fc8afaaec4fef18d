package engine

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const everyByte = 0x0101010101010101

// move is a cell and how promising it is.
type move struct{ cell, promise int16 }

// collect appends each cell on which the side to move has one of the threats mine,
// or the other side one of theirs. It reads eight cells at a time.
func (p *position) collect(moves []move, mine, theirs threats) []move {
	own, other := &p.threats[p.side&1], &p.threats[1-p.side&1]
	for base := 0; base < p.cells; base += 8 {
		found := binary.LittleEndian.Uint64(own[base:])&(uint64(mine)*everyByte) | binary.LittleEndian.Uint64(other[base:])&(uint64(theirs)*everyByte)
		for found != 0 {
			i := bits.TrailingZeros64(found) / 8
			moves = append(moves, move{cell: int16(base + i)})
			found &^= 0xff << (8 * i)
		}
	}
	return moves
}

// find returns the first cell from start on which a side has a threat, or noCell.
func (p *position) find(side int, wanted threats, start int) int {
	cells := &p.threats[side&1]
	for base := start; base < p.cells; base += 8 {
		if found := binary.LittleEndian.Uint64(cells[base:]) & (uint64(wanted) * everyByte); found != 0 {
			return base + bits.TrailingZeros64(found)/8
		}
	}
	return noCell
}

// winsSoon returns in how many plies the side to move surely wins by a threat that
// stands on the board, and that threat. It is 0 if there is none.
func (p *position) winsSoon() (int, threats) {
	mine, theirs := p.census[p.side&1], p.census[1-p.side&1]
	switch {
	case mine&fives != 0:
		return 1, makesFive
	case theirs&fives != 0:
	case mine&forks != 0:
		return 3, makesFork
	case theirs&fours != 0: // They could answer with threats of their own.
	case p.side == p.black: // The three could be a false one.
	case mine&fourThrees != 0:
		return 5, makesFourThree
	case mine&doubleThrees != 0:
		return 5, makesThrees
	}
	return 0, 0
}

// makesFour reports whether the side to move would make a four on a cell.
func (p *position) makesFour(cell int) bool {
	return threats(p.threats[p.side&1][cell&cellMask])&makesFour != 0
}

// makesFive reports whether the side to move would win on a cell.
func (p *position) makesFive(cell int) bool {
	return threats(p.threats[p.side&1][cell&cellMask])&makesFive != 0
}

// threatenedFives counts the cells on which the other side would win.
func (p *position) threatenedFives() int { return int(p.census[1-p.side&1] & fives) }

// threatenedFork reports whether the other side could make two fours with one mark.
func (p *position) threatenedFork() bool { return p.census[1-p.side&1]&forks != 0 }

// blocks appends the moves that leave the other side, which has a four, no cell to win on.
func (p *position) blocks(moves []move) []move {
	cell := p.find(1-p.side, makesFive, 0)
	switch {
	case p.caro:
		return p.caroSpoilers(moves, cell, five, fives)
	case p.threatenedFives() > 1 || p.forbidden(cell):
		return moves
	}
	return append(moves, move{cell: int16(cell)})
}

// defences appends all moves that do not lose at once to a fork: the cells that
// spoil every fork, and the mover's own fours.
func (p *position) defences(moves []move) []move {
	if p.caro {
		moves = p.caroSpoilers(moves, p.find(1-p.side, makesFork, 0), four, forks)
	} else {
		moves = p.forkSpoilers(moves)
	}
	if p.census[p.side&1]&fours != 0 {
		moves = slices.DeleteFunc(moves, func(m move) bool { return threats(p.threats[p.side&1][m.cell&cellMask])&makesFour != 0 })
		moves = p.collect(moves, makesFour, 0)
	}
	return p.allowed(moves)
}

// forkSpoilers appends the cells that spoil every fork of the other side.
func (p *position) forkSpoilers(moves []move) []move {
	them := 1 - p.side
	fork := p.find(them, makesFork, 0)
	spoilers, count := p.spoilers(fork)
	for fork = p.find(them, makesFork, fork+1); fork != noCell && count > 0; fork = p.find(them, makesFork, fork+1) {
		others, n := p.spoilers(fork)
		kept := 0
		for _, cell := range spoilers[:count] {
			if slices.Contains(others[:n], cell) {
				spoilers[kept] = cell
				kept++
			}
		}
		count = kept
	}
	for _, cell := range spoilers[:count] {
		moves = append(moves, move{cell: int16(cell)})
	}
	return moves
}

// spoilers returns the cells that spoil the other side's fork: its own cell and,
// if it has only two, the cells that it would win on.
func (p *position) spoilers(fork int) (cells [3]int, count int) {
	them := 1 - p.side&1
	cells[0], count = fork, 1
	for direction, at := range &p.places[fork&cellMask] {
		if p.crosses[fork&cellMask][them].along(direction) < four {
			continue
		}
		l := &p.lines[at.line&511]
		for rest := completions(l.view(them), int(at.pos), p.variant.WinLength, p.rules[them&1]); rest != 0; rest &= rest - 1 {
			if count == len(cells) {
				return cells, 1
			}
			cells[count] = fork + (bits.TrailingZeros64(rest)-int(at.pos))*p.steps[direction]
			count++
		}
	}
	return cells, count
}

// distanceClasses holds, for each difference of two grid numbers, how far apart the
// cells are, up to 6, and whether they share a line. Class 0 is no cell at all.
var distanceClasses = func() (classes [1 << 14]uint8) {
	for row := -63; row < 64; row++ {
		for col := -63; col < 64; col++ {
			up, across := max(row, -row), max(col, -col)
			class := min(max(up, across), 6)
			if class < 6 && up != 0 && across != 0 && up != across {
				class += 6
			}
			classes[(row*128+col)&(1<<14-1)] = uint8(class)
		}
	}
	return classes
}()

func (p *position) distance(cell, from int) uint8 {
	if from == noCell {
		return 0
	}
	return distanceClasses[(p.grid[cell&cellMask]-p.grid[from&cellMask])&(1<<14-1)]
}

// rate sets each move's promise.
func (p *position) rate(moves []move) {
	side := p.side & 1
	m, theirs := p.models[side], p.models[1-side]
	for i := range moves {
		cell := int(moves[i].cell) & cellMask
		moves[i].promise = m.order[p.crosses[cell][side]].attack + theirs.order[p.crosses[cell][1-side]].defend +
			m.distance[0][p.distance(cell, p.recent[0])] + m.distance[1][p.distance(cell, p.recent[1])]
	}
}

func byPromise(a, b move) int { return int(b.promise) - int(a.promise) }

// pick swaps the most promising move to the front, and returns it.
func pick(moves []move) move {
	best, promise := 0, moves[0].promise
	for i, m := range moves {
		if m.promise > promise {
			best, promise = i, m.promise
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
	return moves[0]
}

// candidates appends the moves worth a look when the other side has no four.
func (p *position) candidates(moves []move) []move {
	if p.threatenedFork() {
		return p.defences(moves)
	}
	return p.allowed(p.collect(moves, isNear, isNear))
}

// freeCells appends every legal move.
func (p *position) freeCells(moves []move) []move {
	for cell := range p.cells {
		if p.isFree(cell) && !p.forbidden(cell) {
			moves = append(moves, move{cell: int16(cell)})
		}
	}
	return moves
}
