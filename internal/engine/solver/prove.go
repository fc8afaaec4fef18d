package solver

import "math/bits"

// proof is what is known of a position: that the attacker wins within winsIn
// moves, and not within holds.
type proof struct {
	free, attackerOwns uint64
	generation         uint32
	winsIn, holds      uint8
}

const tableBits = 19

type table [1 << tableBits]proof

// lookUp returns the position's entry, which takes the place of any other.
func (s *solver) lookUp(n *node) *proof {
	p := &s.known[(n.free*0x9e3779b97f4a7c15+n.attackerOwns*0xc2b2ae3d27d4eb4f)>>(64-tableBits)]
	if p.free != n.free || p.attackerOwns != n.attackerOwns || p.generation != s.generation {
		*p = proof{free: n.free, attackerOwns: n.attackerOwns, generation: s.generation, winsIn: MaxFree}
	}
	return p
}

// winsAfterAttack reports whether the attacker, after a move that does not win at
// once, wins within so many more.
func (s *solver) winsAfterAttack(from *node, move, most int) bool {
	top, free := len(s.arena), from.free&^(1<<move)
	most = min(most, bits.OnesCount64(free)/2)
	n := node{free: free, attackerOwns: from.attackerOwns | 1<<move, symmetries: s.stillHolding(from.symmetries, move)}
	n.attack, n.defend = s.marked(from.attack, move, most), s.blocked(from.defend, move, most)
	wins := s.attackerWins(&n, most, false)
	s.arena = s.arena[:top]
	return wins
}

// winsAfterDefence reports whether the attacker, after the defender's move that
// does not win at once, wins within so many moves.
func (s *solver) winsAfterDefence(from *node, move, most int) bool {
	top, free := len(s.arena), from.free&^(1<<move)
	most = min(most, (bits.OnesCount64(free)+1)/2)
	n := node{free: free, attackerOwns: from.attackerOwns, symmetries: s.stillHolding(from.symmetries, move)}
	n.attack, n.defend = s.blocked(from.attack, move, most), s.marked(from.defend, move, most-1)
	wins := s.attackerWins(&n, most, true)
	s.arena = s.arena[:top]
	return wins
}

// marked returns a side's ways after its own move, but for those that need more than most cells.
func (s *solver) marked(ways []way, move, most int) []way {
	kept := s.arena[len(s.arena):]
	for _, w := range ways {
		if w.need &^= 1 << move; w.flank>>move&1 == 0 && bits.OnesCount64(w.need) <= most {
			kept = append(kept, w)
		}
	}
	s.arena = s.arena[:len(s.arena)+len(kept)]
	return kept
}

// blocked is marked for a move of the other side.
func (s *solver) blocked(ways []way, move, most int) []way {
	kept := s.arena[len(s.arena):]
	for _, w := range ways {
		if w.need>>move&1 == 0 && bits.OnesCount64(w.need) <= most {
			kept = append(kept, w)
		}
	}
	s.arena = s.arena[:len(s.arena)+len(kept)]
	return kept
}

func (s *solver) stillHolding(symmetries uint8, move int) uint8 {
	for rest := symmetries; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros8(rest); int(s.symmetries[i][move]) != move {
			symmetries &^= 1 << i
		}
	}
	return symmetries
}

// attackerWins reports whether the attacker wins within most moves. Once the
// solver is stopped, its answers mean nothing.
func (s *solver) attackerWins(n *node, most int, attacking bool) bool {
	mover, waiter := survey(n.attack), survey(n.defend)
	if !attacking {
		mover, waiter = waiter, mover
	}
	switch {
	case len(n.attack) == 0 || s.visit():
		return false
	case mover.wins != 0:
		return attacking
	case waiter.wins&(waiter.wins-1) != 0:
		return !attacking
	case waiter.wins != 0:
		return s.winsAfter(n, bits.TrailingZeros64(waiter.wins), most, attacking)
	case mover.forks != 0:
		return attacking
	case canBeBlocked(n.attack, attacking):
		return false
	}
	if p := s.lookUp(n); int(p.winsIn) <= most || int(p.holds) >= most {
		return int(p.winsIn) <= most
	}
	moves := n.free
	if waiter.forks != 0 {
		moves = mover.threats | spoilers(n, waiter.forks, attacking)
	}
	wins := s.tryAll(n, moves, most, attacking)
	if p := s.lookUp(n); wins {
		p.winsIn = uint8(most)
	} else {
		p.holds = uint8(most)
	}
	return wins
}

// tryAll tries moves until one gives the mover what it wants.
func (s *solver) tryAll(n *node, moves uint64, most int, attacking bool) bool {
	var r ranking
	r.weigh(n, moves)
	for moves = s.distinct(n, moves, &r); moves != 0; {
		move := r.best(moves)
		if s.winsAfter(n, move, most, attacking) == attacking {
			return attacking
		}
		moves &^= 1 << move
	}
	return !attacking
}

func (s *solver) winsAfter(n *node, move, most int, attacking bool) bool {
	if attacking {
		return s.winsAfterAttack(n, move, most-1)
	}
	return s.winsAfterDefence(n, move, most)
}

// visit counts a node, and reports whether the solver must stop.
func (s *solver) visit() bool {
	if s.nodes++; s.nodes&1023 == 0 {
		select {
		case <-s.cancelled:
			s.stopped = true
		default:
		}
	}
	return s.stopped
}
