package engine

import "math/bits"

// stoppable reports whether one opposing mark stops every four through pos under
// caro, where closing a line's second end does as well as taking its free cell.
func (v view) stoppable(pos, length int) bool {
	stops := ^(v.own | v.other | v.wall)
	for start := max(pos-length+1, 0); start <= pos && start+length < 64; start++ {
		window := (uint64(1)<<length - 1) << start
		if need := window &^ v.own; need&(need-1) == 0 && v.open(window, caroLine) {
			if v.other&endsOf(window) != 0 {
				need |= endsOf(window)
			}
			stops &= need
		}
	}
	return stops != 0
}

// caroSpoilers appends the moves that leave the other side no threat of a kind. It
// has one on cell, by shapes of least or more, so each such move takes that cell or
// weakens one of those shapes.
func (p *position) caroSpoilers(moves []move, cell int, least shape, kind census) []move {
	them := 1 - p.side&1
	try := func(spoiler int) {
		p.play(spoiler)
		if p.census[them]&kind == 0 {
			moves = append(moves, move{cell: int16(spoiler)})
		}
		p.undo()
	}
	try(cell)
	for direction, at := range &p.places[cell] {
		was, v, pos := p.crosses[cell][them].along(direction), p.lines[at.line].view(them), int(at.pos)
		if was < least {
			continue
		}
		for rest := p.spans[pos] &^ (v.own | v.other | v.wall | 1<<pos); rest != 0; rest &= rest - 1 {
			if classify(view{v.own, v.other | rest&-rest, v.wall}, pos, p.variant.WinLength, caroLine) < was {
				try(cell + (bits.TrailingZeros64(rest)-pos)*p.steps[direction])
			}
		}
	}
	return moves
}
