package engine

import (
	"math/bits"
	"sync"
)

// shape is what a mark on a free cell would make along one line. The names are
// those of five in a row; for any length, a "four" is one mark short of a win.
type shape uint16

const (
	dead shape = iota // no win can pass through the cell
	one
	openOne
	two // from here to wideTwo: three marks short, in 1, 2, 3 and 4 or more ways
	splitTwo
	openTwo
	wideTwo
	three     // can become a four
	openThree // can become an open four
	wideThree // in two ways
	four      // can be completed on one cell
	openFour  // on two cells, which cannot both be blocked
	five
	shapes

	// foul is six in a line, or two fours in one, for renju's first player. It has no weights.
	foul = shapes
)

// lineRule says which lines win for one side.
type lineRule uint8

const (
	anyLine   lineRule = iota
	exactLine          // not a longer one
	renjuLine          // an exact one, for the player who has forbidden moves
	caroLine           // not one with opposing marks at both ends
	lineRules
)

func (r lineRule) exact() bool { return r == exactLine || r == renjuLine }

// view is a line as one side sees it. Its cells are bits.
type view struct{ own, other, wall uint64 }

// open reports whether filling a window of cells would win.
func (v view) open(window uint64, rule lineRule) bool {
	ends := endsOf(window)
	return window&(v.other|v.wall) == 0 && (!rule.exact() || v.own&ends == 0) && (rule != caroLine || v.other&ends != ends)
}

func endsOf(window uint64) uint64 { return (window<<1 | window>>1) &^ window }

// classify finds the shape of a mark at pos.
func classify(v view, pos, length int, rule lineRule) shape {
	v.own |= 1 << pos
	least, ways := length, 0
	var once, twice, last uint64
	for start := max(pos-length+1, 0); start <= pos && start+length < 64; start++ {
		window := (uint64(1)<<length - 1) << start
		if !v.open(window, rule) {
			continue
		}
		need := window &^ v.own
		switch n := bits.OnesCount64(need); {
		case n < least:
			least, ways, once, twice, last = n, 1, need, 0, need
		case n == least && need != last:
			ways, once, twice, last = ways+1, once|need, twice|once&need, need
		}
	}
	s := name(least, ways, bits.OnesCount64(twice), length)
	switch {
	case rule == renjuLine && (v.run(pos) > length || s == openFour && once != once&-once*(1<<length+1)):
		return foul
	case rule == caroLine && s == openFour && v.stoppable(pos, length):
		return four
	case rule >= renjuLine && (s == openThree || s == wideThree):
		return three + shape(min(v.openFours(twice, pos, length, rule), 2))
	}
	return s
}

// run is the length of the unbroken line of own marks through pos.
func (v view) run(pos int) int {
	return bits.TrailingZeros64(^(v.own >> pos)) + bits.LeadingZeros64(^(v.own << (63 - pos))) - 1
}

// openFours counts those of the cells that would turn the three at pos into an open four.
func (v view) openFours(cells uint64, pos, length int, rule lineRule) (count int) {
	for ; cells != 0; cells &= cells - 1 {
		if classify(view{v.own | cells&-cells, v.other, v.wall}, pos, length, rule) == openFour {
			count++
		}
	}
	return count
}

// name names a shape by how many marks it lacks, in how many ways, and how many
// cells serve two of those ways.
func name(lacks, ways, shared, length int) shape {
	switch {
	case ways == 0:
		return dead
	case lacks == 0:
		return five
	case lacks == 1:
		return four + shape(min(ways-1, 1))
	case lacks == 2:
		return three + shape(min(shared, 2))
	case lacks == 3:
		return two + shape(min(ways-1, 3))
	case lacks < length-1: // The start of a long line.
		return two + shape(min(ways-1, 1))
	}
	return one + shape(min(ways/3, 1))
}

// completions returns the cells that would win after a mark at pos.
func completions(v view, pos, length int, rule lineRule) (cells uint64) {
	v.own |= 1 << pos
	for start := max(pos-length+1, 0); start <= pos && start+length < 64; start++ {
		window := (uint64(1)<<length - 1) << start
		if need := window &^ v.own; need&(need-1) == 0 && v.open(window, rule) {
			cells |= need
		}
	}
	return cells
}

// Lines of up to tableReach marks are classified through a table, indexed by the
// cells within that reach on both sides.
const (
	tableReach = 5
	tableSpan  = 1<<(2*tableReach+1) - 1
)

type shapeTable struct {
	// ternary turns a span of bits into a number with a ternary digit for each cell that matters.
	ternary [tableSpan + 1]uint16
	shapes  [1 << 16]uint8
}

func (t *shapeTable) at(own, blocked uint64) shape {
	return shape(t.shapes[t.ternary[own&tableSpan]+2*t.ternary[blocked&tableSpan]])
}

var shapeTables [tableReach + 1][lineRules]struct {
	once  sync.Once
	table *shapeTable
}

// tableFor returns nil for a length that has no table. Caro has none, since a
// table does not tell the edge from an opposing mark.
func tableFor(length int, rule lineRule) *shapeTable {
	if length > tableReach || rule == caroLine {
		return nil
	}
	slot := &shapeTables[length][rule]
	slot.once.Do(func() { slot.table = newShapeTable(length, rule) })
	return slot.table
}

func newShapeTable(length int, rule lineRule) *shapeTable {
	t := &shapeTable{}
	matters := around(tableReach, reachOf(length, rule)) &^ (1 << tableReach)
	for span := range uint64(tableSpan + 1) {
		for rest := matters; rest != 0; rest &= rest - 1 {
			t.ternary[span] = 3*t.ternary[span] + uint16(span>>bits.TrailingZeros64(rest)&1)
		}
	}
	for own := matters; ; own = (own - 1) & matters {
		for blocked := matters &^ own; ; blocked = (blocked - 1) & matters &^ own {
			t.shapes[t.ternary[own]+2*t.ternary[blocked]] = uint8(classify(view{own: own, other: blocked}, tableReach, length, rule))
			if blocked == 0 {
				break
			}
		}
		if own == 0 {
			return t
		}
	}
}

// reachOf is how far along a line a mark can change a cell's shape.
func reachOf(length int, rule lineRule) int {
	if rule != anyLine {
		return length
	}
	return length - 1
}

// around returns the bits within reach of pos.
func around(pos, reach int) uint64 {
	return (uint64(1)<<min(pos+reach+1, 63) - 1) &^ (uint64(1)<<max(pos-reach, 0) - 1)
}
