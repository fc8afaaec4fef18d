package format

// turns is a player's history of moving first. Forfeits and byes are no part of it.
type turns struct {
	// balance is their first moves less their second moves.
	balance int
	// run is how often in a row they have just moved first or, if it is negative, second.
	run int
}

func turnsOf(r row) (h turns) {
	for _, c := range r {
		if c.met() {
			h = h.after(c.First)
		}
	}
	return h
}

// after returns the history with one more pairing.
func (h turns) after(first bool) turns {
	if first {
		return turns{h.balance + 1, max(h.run, 0) + 1}
	}
	return turns{h.balance - 1, min(h.run, 0) - 1}
}

// claim is positive if the player is due the first move, and negative if the second. The
// balance weighs more than the run.
func (h turns) claim() int { return -4*h.balance - max(-3, min(h.run, 3)) }

// breaches is 1 if moving first, or second, would put the player more than 2 out of balance on
// that side or make three in a row, and else 0.
func (h turns) breaches(first bool) int {
	h = h.after(first)
	if first && max(h.balance, h.run) > 2 || !first && min(h.balance, h.run) < -2 {
		return 1
	}
	return 0
}
