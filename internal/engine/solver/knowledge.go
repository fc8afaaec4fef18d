package solver

import "math/bits"

// outlook is a side's cells that win at once, that leave one cell to win on, and
// that leave two.
type outlook struct{ wins, threats, forks uint64 }

func survey(ways []way) (o outlook) {
	var last uint64
	for i, w := range ways {
		switch bits.OnesCount64(w.need) {
		case 1:
			o.wins |= w.need
		case 2:
			if shared := o.threats & w.need; shared != 0 && w.need != last && (shared != w.need || !repeats(ways[:i], w.need)) {
				o.forks |= shared
			}
			o.threats, last = o.threats|w.need, w.need
		}
	}
	return o
}

// repeats reports whether a way needs just these cells, as lines that overlap may.
func repeats(ways []way, need uint64) bool {
	for _, w := range ways {
		if w.need == need {
			return true
		}
	}
	return false
}

// spoilers returns the cells that spoil all of the waiting side's forks.
func spoilers(n *node, forks uint64, attacking bool) uint64 {
	ways := n.attack
	if attacking {
		ways = n.defend
	}
	cells := n.free
	for ; forks != 0; forks &= forks - 1 {
		fork := forks & -forks
		spoil := fork
		for _, w := range ways {
			if w.need&fork != 0 && bits.OnesCount64(w.need) == 2 {
				spoil |= w.need
			}
		}
		if bits.OnesCount64(spoil) > 3 {
			spoil = fork
		}
		cells &= spoil
	}
	return cells
}

// whole is a way's weight if it needs no cell. Each cell that it needs halves that.
const whole = 1 << 40

// canBeBlocked reports whether the defender surely stops all of these ways.
//
// A way with two cells that no other way needs is stopped by answering one with
// the other. The rest are stopped if their weights sum to less than a whole, or to
// less than half with the attacker to move (Erdős and Selfridge, 1973).
func canBeBlocked(ways []way, attacking bool) bool {
	limit := uint64(whole)
	if attacking {
		limit /= 2
	}
	shared := ^uint64(0)
	for {
		var once, twice, sum uint64
		for _, w := range ways {
			if own := w.need &^ shared; own&(own-1) == 0 {
				once, twice, sum = once|w.need, twice|once&w.need, sum+whole>>bits.OnesCount64(w.need)
			}
		}
		if sum < limit || twice == shared {
			return sum < limit
		}
		shared = twice
	}
}

// ranking says how much each cell matters.
type ranking struct {
	weight [MaxFree]uint64
	// company holds the cells that every way through a cell needs too.
	company [MaxFree]uint64
}

func (r *ranking) weigh(n *node, moves uint64) {
	for rest := moves; rest != 0; rest &= rest - 1 {
		r.company[bits.TrailingZeros64(rest)&63] = moves
	}
	for role, ways := range [...][]way{n.attack, n.defend} {
		for _, w := range ways {
			weight := uint64(whole) >> (bits.OnesCount64(w.need) + role)
			for rest := w.need & moves; rest != 0; rest &= rest - 1 {
				cell := bits.TrailingZeros64(rest) & 63
				r.weight[cell] += weight
				r.company[cell] &= w.need
			}
		}
	}
}

func (r *ranking) best(moves uint64) int {
	best := bits.TrailingZeros64(moves)
	for ; moves != 0; moves &= moves - 1 {
		if cell := bits.TrailingZeros64(moves) & 63; r.weight[cell] > r.weight[best&63] {
			best = cell
		}
	}
	return best
}

// distinct drops each move that is no better than one that it keeps: its mirror
// image, or a cell that all of its ways need too. Under the exact rule a mark can
// do harm, so the second does not hold there.
func (s *solver) distinct(n *node, moves uint64, r *ranking) uint64 {
	kept := moves
	for ; moves != 0; moves &= moves - 1 {
		cell := bits.TrailingZeros64(moves) & 63
		var asGood uint64
		if !s.exact {
			asGood = r.company[cell]
		}
		for rest := n.symmetries; rest != 0; rest &= rest - 1 {
			asGood |= 1 << s.symmetries[bits.TrailingZeros8(rest)][cell]
		}
		if asGood&kept&^(1<<cell) != 0 {
			kept &^= 1 << cell
		}
	}
	return kept
}
