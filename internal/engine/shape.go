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
)

// classify finds the shape of a mark at pos, on a line whose cells are bits.
func classify(own, blocked uint64, pos, length int, exact bool) shape {
	own |= 1 << pos
	least, ways := length, 0
	var once, twice, last uint64
	for start := max(pos-length+1, 0); start <= pos && start+length < 64; start++ {
		window := (uint64(1)<<length - 1) << start
		if window&blocked != 0 || exact && own&(window<<1|window>>1)&^window != 0 {
			continue
		}
		need := window &^ own
		switch n := bits.OnesCount64(need); {
		case n < least:
			least, ways, once, twice, last = n, 1, need, 0, need
		case n == least && need != last:
			ways, once, twice, last = ways+1, once|need, twice|once&need, need
		}
	}
	return name(least, ways, bits.OnesCount64(twice), length)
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
func completions(own, blocked uint64, pos, length int, exact bool) (cells uint64) {
	own |= 1 << pos
	for start := max(pos-length+1, 0); start <= pos && start+length < 64; start++ {
		window := (uint64(1)<<length - 1) << start
		if need := window &^ own; need&(need-1) == 0 && window&blocked == 0 && (!exact || own&(window<<1|window>>1)&^window == 0) {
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

var shapeTables [tableReach + 1][2]struct {
	once  sync.Once
	table *shapeTable
}

// tableFor returns nil for a length that has no table.
func tableFor(length int, exact bool) *shapeTable {
	if length > tableReach {
		return nil
	}
	slot := &shapeTables[length][0]
	if exact {
		slot = &shapeTables[length][1]
	}
	slot.once.Do(func() { slot.table = newShapeTable(length, exact) })
	return slot.table
}

func newShapeTable(length int, exact bool) *shapeTable {
	t := &shapeTable{}
	matters := around(tableReach, reachOf(length, exact)) &^ (1 << tableReach)
	for span := range uint64(tableSpan + 1) {
		for rest := matters; rest != 0; rest &= rest - 1 {
			t.ternary[span] = 3*t.ternary[span] + uint16(span>>bits.TrailingZeros64(rest)&1)
		}
	}
	for own := matters; ; own = (own - 1) & matters {
		for blocked := matters &^ own; ; blocked = (blocked - 1) & matters &^ own {
			t.shapes[t.ternary[own]+2*t.ternary[blocked]] = uint8(classify(own, blocked, tableReach, length, exact))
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
func reachOf(length int, exact bool) int {
	if exact {
		return length
	}
	return length - 1
}

// around returns the bits within reach of pos.
func around(pos, reach int) uint64 {
	return (uint64(1)<<min(pos+reach+1, 63) - 1) &^ (uint64(1)<<max(pos-reach, 0) - 1)
}
