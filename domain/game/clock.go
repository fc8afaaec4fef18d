package game

import "time"

const (
	// maxTime bounds every time that a game is set up with.
	maxTime = 60 * 24 * time.Hour
	// slowFrom is the time for a move, or the first bank, from which a game is slow.
	slowFrom = 12 * time.Hour
)

// Clock gives each side a bank of time, which runs on their turn. The zero Clock is none.
type Clock struct {
	Initial time.Duration
	// Increment is added after each move, up to Max unless that is 0.
	Increment, Max time.Duration
}

// Validate refuses a clock that no game can have.
func (c Clock) Validate() error {
	const most = int(maxTime / time.Second)
	switch {
	case c.Initial%time.Second+c.Increment%time.Second+c.Max%time.Second != 0:
		return Errorf(CodeInvalidValue, "A clock is set in whole seconds.")
	case c.Initial < time.Second || c.Initial > maxTime:
		return Errorf(CodeInvalidValue, "clock.initial_seconds must be from 1 to %d (60 days).", most)
	case c.Increment < 0 || c.Increment > maxTime:
		return Errorf(CodeInvalidValue, "clock.increment_seconds must be from 0 to %d (60 days).", most)
	case c.Max != 0 && (c.Max < c.Initial || c.Max > maxTime):
		return Errorf(CodeInvalidValue, "clock.max_seconds must be from initial_seconds to %d (60 days).", most)
	}
	return nil
}

// afterMove returns a bank with the increment added. Without a Max it stops at a year.
func (c Clock) afterMove(bank time.Duration) time.Duration {
	if c.Max == 0 {
		return min(bank+c.Increment, 365*24*time.Hour)
	}
	return min(bank+c.Increment, c.Max)
}

// Timed reports whether a side can lose on time.
func (s Setup) Timed() bool { return s.TimeLimit > 0 || s.Clock.Initial > 0 }

// Slow reports whether the game is one to come back to, rather than to sit through.
func (s Setup) Slow() bool { return !s.Timed() || max(s.TimeLimit, s.Clock.Initial) >= slowFrom }

// turn is the stretch of time in which one side is to move.
type turn struct {
	side  Mark // "" unless the game is under way
	began time.Time
	// stood is how long pauses have stopped it, up to the game's UpdatedAt.
	stood time.Duration
}

// Remaining returns the time that a side had when the present turn began.
func (g *Game) Remaining(side Mark) time.Duration {
	if g.Clock.Initial == 0 {
		return g.TimeLimit
	}
	return g.banks[side.index()]
}

// Deadline returns when the side to move runs out of time, or the zero time.
func (g *Game) Deadline() time.Time {
	if g.Status != Active || !g.Timed() {
		return time.Time{}
	}
	side := g.NextTurn()
	stillToStand := g.runsFrom(side, g.UpdatedAt).Sub(g.UpdatedAt)
	return g.turn.began.Add(g.Remaining(side) + g.turn.stood + stillToStand)
}

// Left returns what a side's clock shows at a moment after the last row.
func (g *Game) Left(side Mark, now time.Time) time.Duration {
	if deadline := g.Deadline(); side == g.NextTurn() && !deadline.IsZero() {
		return max(0, deadline.Sub(g.runsFrom(side, now)))
	}
	return g.Remaining(side)
}

// passTime brings the game's UpdatedAt up to a row's time.
func (g *Game) passTime(to time.Time) {
	if g.turn.side != "" {
		g.turn.stood += max(0, min(g.runsFrom(g.turn.side, g.UpdatedAt).Sub(g.UpdatedAt), to.Sub(g.UpdatedAt)))
	}
	g.UpdatedAt = to
}

// passTurn charges the turn that has just ended to its side's bank, and begins the next.
func (g *Game) passTurn(moved bool) {
	if side := g.turn.side; side != "" && g.Clock.Initial > 0 {
		bank := &g.banks[side.index()]
		*bank = max(0, *bank-max(0, g.UpdatedAt.Sub(g.turn.began)-g.turn.stood))
		if moved {
			*bank = g.Clock.afterMove(*bank)
		}
	}
	if g.turn = (turn{began: g.UpdatedAt}); g.Status == Active {
		g.turn.side = g.NextTurn()
	}
}

func (m Mark) index() int {
	if m == X {
		return 0
	}
	return 1
}
