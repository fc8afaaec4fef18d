package game

import "time"

const (
	// challengeLife is how long a challenge waits for its answer.
	challengeLife = 14 * 24 * time.Hour
	// fastSeekLife is how long the seek of a game that is not slow waits. By then its player has left.
	fastSeekLife = 10 * time.Minute
	// longestWarning is how long before a deadline a player is warned at the most.
	longestWarning = 24 * time.Hour
	// inFlight is how long before its commit a move is dated at the most, in the usual course.
	inFlight = time.Second
)

// Due returns the row that is due without anyone asking: a pause that was wished for in
// time, a timeout, or the resignation of an account that was deleted.
func (g *Game) Due(now time.Time) (Entry, bool) {
	expiry := g.Expiry()
	pause, pending := g.pendingPause()
	switch {
	case g.Over():
		return Entry{}, false
	case pending && pause.At.Before(expiry):
		return pause, true
	case !expiry.IsZero() && !now.Before(expiry) && g.Status == Waiting:
		return Entry{Kind: KindTimeout, Mark: g.FreeSeat, At: expiry}, true
	case !expiry.IsZero() && !now.Before(expiry):
		return Entry{Kind: KindTimeout, Mark: g.NextTurn(), At: expiry}, true
	case g.X.Deleted:
		return Entry{Kind: KindResign, Mark: X}, true
	case g.O.Deleted:
		return Entry{Kind: KindResign, Mark: O}, true
	case g.Challenged().Deleted:
		return Entry{Kind: KindResign, Mark: g.FreeSeat}, true
	}
	return Entry{}, false
}

// Expiry returns when the game ends unless someone acts: its deadline, or when a
// challenge or a seek lapses. It is zero if the game waits for ever.
func (g *Game) Expiry() time.Time {
	switch {
	case g.Status == Waiting && g.Invited.Key != 0:
		return g.CreatedAt.Add(challengeLife)
	case g.Status == Waiting && g.Seek && !g.Slow():
		return g.CreatedAt.Add(fastSeekLife)
	}
	return g.Deadline()
}

// Warning returns when the side to move is told that their deadline is near, or the zero
// time. Only slow games have one.
func (g *Game) Warning() time.Time {
	if g.Status != Active || !g.Timed() || !g.Slow() {
		return time.Time{}
	}
	return g.Deadline().Add(-min(g.Remaining(g.NextTurn())/4, longestWarning))
}

// NextCheck returns the first moment after now at which the game could expire or need a
// warning, whatever moves are made meanwhile. It is zero if there is none.
func (g *Game) NextCheck(now time.Time) time.Time {
	next := g.Expiry()
	if g.Status != Active || next.IsZero() {
		return next
	}
	// A bank that is nearly empty must not have the game checked without rest.
	consider := func(t time.Time, rest time.Duration) {
		if t = latest(t, now.Add(rest)); t.Before(next) {
			next = t
		}
	}
	from, mover := latest(g.UpdatedAt, now.Add(-inFlight)), g.NextTurn()
	theirs := g.Remaining(mover.Other())
	consider(g.runsFrom(mover.Other(), from).Add(theirs), 200*time.Millisecond)
	if !g.Slow() {
		return next
	}
	if warning := g.Warning(); warning.After(now) {
		consider(warning, 0)
	}
	// A turn's warning comes after three quarters of its time at the earliest.
	consider(g.runsFrom(mover.Other(), from).Add(theirs/4*3), time.Minute)
	consider(g.runsFrom(mover, from).Add(max(g.TimeLimit, g.Clock.afterMove(g.Left(mover, now)))/4*3), time.Minute)
	return next
}
