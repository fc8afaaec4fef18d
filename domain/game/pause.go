package game

import "time"

// maxPauses bounds the pause rows from one source in a game, and with that the log.
const maxPauses = 1000

// Pause is a wish that time stand still, from one moment until another.
type Pause struct {
	From, Until time.Time
	// SetAt is when Until was last set, which is later than From if the end was moved.
	SetAt time.Time
	// Over says that Until had passed when the wish was read.
	Over bool
}

// Pauses are the latest wishes of those who may stop a game's time. They are no part of the
// game until Due has brought them into its log.
type Pauses struct {
	// X and O are the players' holidays.
	X, O       Pause
	Operator   Pause
	Tournament Pause
}

// logged is what a game's log says of one source of pauses.
type logged struct {
	until time.Time
	rows  int
}

// shown returns when the source's pause ends, or zero if its wish says that it has ended.
func (l logged) shown(wish Pause) time.Time {
	if wish.Over && wish.Until.Equal(l.until) {
		return time.Time{}
	}
	return l.until
}

// source returns the state of the source that a pause row names: a side, the
// tournament, or else the operator.
func (g *Game) source(e Entry) *logged {
	switch {
	case e.Mark != "":
		return &g.holidays[e.Mark.index()]
	case e.ByTournament:
		return &g.tournamentPause
	}
	return &g.operatorPause
}

// Holidays reports whether the players' holidays stop the game's time.
func (s Setup) Holidays() bool { return s.Timed() && s.Slow() && !s.NoHolidays }

// PausedUntil returns when a side's time runs again, or zero if it was running at the last
// row or when the game was read.
func (g *Game) PausedUntil(side Mark) time.Time {
	holiday := [...]Pause{g.Wished.X, g.Wished.O}[side.index()]
	until := latest(g.holidays[side.index()].shown(holiday), g.operatorPause.shown(g.Wished.Operator), g.tournamentPause.shown(g.Wished.Tournament))
	if until.After(g.UpdatedAt) && !g.Over() {
		return until
	}
	return time.Time{}
}

// runsFrom returns the first moment from t on at which no pause stops a side's time.
func (g *Game) runsFrom(side Mark, t time.Time) time.Time {
	return latest(t, g.holidays[side.index()].until, g.operatorPause.until, g.tournamentPause.until)
}

// pause replaces what its source said before. Unlike other rows, it must come with its time.
func (g *Game) pause(e Entry) error {
	source := g.source(e)
	switch {
	case !g.Timed() || e.Mark != "" && !g.Holidays():
		return Errorf(CodeInvalidValue, "This game has no time that such a pause stops.")
	case e.Until.IsZero():
		return Errorf(CodeInvalidValue, "A pause needs until.")
	case source.rows >= maxPauses:
		return Errorf(CodeInvalidValue, "A game may be paused %d times from one source.", maxPauses)
	}
	g.passTime(e.At)
	*source = logged{e.Until, source.rows + 1}
	return nil
}

// pendingPause returns the row for the earliest wish that would change the game.
func (g *Game) pendingPause() (first Entry, found bool) {
	consider := func(row Entry, wish Pause) {
		source, at := g.source(row), latest(wish.SetAt, g.UpdatedAt)
		if source.until.Before(wish.SetAt) { // The log has missed the start, as when no server ran.
			at = latest(wish.From, g.UpdatedAt)
		}
		matters := !wish.Until.IsZero() && !wish.Until.Equal(source.until) && latest(wish.Until, source.until).After(at)
		if matters && source.rows < maxPauses && (!found || at.Before(first.At)) {
			row.Kind, row.At, row.Until = KindPause, at, wish.Until
			first, found = row, true
		}
	}
	if g.Status == Active && g.Timed() {
		consider(Entry{}, g.Wished.Operator)
		consider(Entry{ByTournament: true}, g.Wished.Tournament)
	}
	if g.Status == Active && g.Holidays() {
		consider(Entry{Mark: X}, g.Wished.X)
		consider(Entry{Mark: O}, g.Wished.O)
	}
	return first, found
}

func latest(t time.Time, others ...time.Time) time.Time {
	for _, other := range others {
		if other.After(t) {
			t = other
		}
	}
	return t
}
