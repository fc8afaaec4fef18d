package game

import "time"

// Deadline returns when the side to move runs out of time, or the zero time.
func (g *Game) Deadline() time.Time {
	if g.Status != Active || g.TimeLimit == 0 {
		return time.Time{}
	}
	return g.turnBegan.Add(g.TimeLimit)
}

// Due returns the row that is due to end a game without anyone asking: the timeout of
// the side to move, or the resignation of an account that was deleted.
func (g *Game) Due(now time.Time) (Entry, bool) {
	deadline := g.Deadline()
	switch {
	case g.Over():
		return Entry{}, false
	case !deadline.IsZero() && !now.Before(deadline):
		return Entry{Kind: KindTimeout, Mark: g.NextTurn(), At: deadline}, true
	case g.X.Deleted:
		return Entry{Kind: KindResign, Mark: X}, true
	case g.O.Deleted:
		return Entry{Kind: KindResign, Mark: O}, true
	}
	return Entry{}, false
}
