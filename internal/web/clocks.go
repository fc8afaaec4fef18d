package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

const (
	day = 24 * time.Hour
	// longestClock is the most that the form takes for either part of a clock.
	longestClock = 60 * day
)

// The clocks that the pages offer by name.
var (
	bullet         = newClock(time.Minute, 0)
	blitz          = newClock(3*time.Minute, 2*time.Second)
	longBlitz      = newClock(5*time.Minute, 3*time.Second)
	rapid          = newClock(10*time.Minute, 5*time.Second)
	correspondence = newClock(3*day, day)

	presetClocks = []domain.Clock{blitz, longBlitz, rapid, correspondence}
)

var timeUnits = map[string]time.Duration{"seconds": time.Second, "minutes": time.Minute, "hours": time.Hour, "days": day}

// newClock caps a slow clock at its first bank, so that quick moves cannot save up months.
func newClock(initial, increment time.Duration) domain.Clock {
	c := domain.Clock{Initial: initial, Increment: increment}
	if (domain.Setup{Clock: c}).Slow() {
		c.Max = initial
	}
	return c
}

// clockKey is what a form sends for a clock.
func clockKey(c domain.Clock) string {
	return fmt.Sprintf("%d-%d", c.Initial/time.Second, c.Increment/time.Second)
}

// clockName writes a clock as players say it: "3+2" in minutes and seconds, or "3 days + 1".
func clockName(c domain.Clock) string {
	switch {
	case c.Initial%time.Minute == 0 && c.Initial <= 3*time.Hour && c.Increment <= 3*time.Minute:
		return fmt.Sprintf("%d+%d", c.Initial/time.Minute, c.Increment/time.Second)
	case c.Increment == 0:
		return duration(c.Initial) + " + 0"
	case c.Initial%day == 0 && c.Increment%day == 0:
		return duration(c.Initial) + " + " + strconv.Itoa(int(c.Increment/day))
	}
	return duration(c.Initial) + " + " + duration(c.Increment)
}

// timeControl names a game's clock or its time for a move, and is "" if it has neither.
func timeControl(g *domain.Game) string { return timeOf(g.Setup) }

func timeOf(g domain.Setup) string {
	switch {
	case g.Clock.Initial > 0:
		return clockName(g.Clock)
	case g.TimeLimit > 0:
		return duration(g.TimeLimit) + " a move"
	}
	return ""
}

func clockChoices(chosen string) []option {
	choices := []string{":None"}
	for _, c := range presetClocks {
		choices = append(choices, clockKey(c)+":"+clockName(c))
	}
	return options(chosen, append(choices, "custom:Other")...)
}

// readClock returns the clock that the new game's form asks for, or nil.
func readClock(form *params.Reader) *domain.Clock {
	key := form.Text("clock")
	switch i := slices.IndexFunc(presetClocks, func(c domain.Clock) bool { return clockKey(c) == key }); {
	case i >= 0:
		return new(presetClocks[i])
	case key == "custom":
		return new(newClock(readSpan(form, "initial", "Each player's time", 1), readSpan(form, "increment", "The time added for a move", 0)))
	case key != "":
		form.Fail(domain.Errorf(domain.CodeInvalidValue, "Choose one of the clocks."))
	}
	return nil
}

// spanField is the number and the unit that readSpan reads, for the template "span".
type spanField struct {
	Name, Label, Value string
	Units              []option
}

func newSpanField(name, label, value, unit string) spanField {
	return spanField{name, label, value, options(cmp.Or(unit, "minutes"), "seconds:seconds", "minutes:minutes", "hours:hours", "days:days")}
}

// readSpan reads a number and its unit. An empty field is 0.
func readSpan(form *params.Reader, field, label string, least int) time.Duration {
	unit, n := timeUnits[form.Word(field+"_unit", "seconds", "minutes", "hours", "days")], 0
	if typed := form.Int(field); typed != nil {
		n = *typed
	}
	if unit == 0 || n < least || n > int(longestClock/unit) {
		form.Fail(domain.Errorf(domain.CodeInvalidValue, "%s must be a whole number from %d, and at most 60 days.", label, least))
	}
	return time.Duration(n) * unit
}

// clockFace is one side's clock, for the template of that name. time.js runs it.
type clockFace struct {
	// Shown is the time on it now, Bank its time when the turn began, and Full its time at the start.
	Shown, Bank, Full time.Duration
	// Deadline is zero unless it runs, and PausedUntil unless a pause stops it.
	Deadline, PausedUntil time.Time
}

// face returns a side's clock in a game that lasts, and nil if there is none to show.
func (v *visit) face(g *domain.Game, side domain.Mark) *clockFace {
	if !g.Timed() || g.Over() {
		return nil
	}
	f := clockFace{Shown: g.Remaining(side), Bank: g.Remaining(side), Full: max(g.TimeLimit, g.Clock.Initial), PausedUntil: v.pausedUntil(g, side)}
	if g.Status == domain.Active && g.NextTurn() == side {
		f.Shown, f.Deadline = min(f.Bank, g.Left(side, v.Now)), g.Deadline()
	}
	return &f
}

// pausedUntil returns when a side's time runs again, or zero if it is not stopped now.
func (v *visit) pausedUntil(g *domain.Game, side domain.Mark) time.Time {
	if until := g.PausedUntil(side); until.After(v.Now) {
		return until
	}
	return time.Time{}
}

// pause says whose time stands still. The time follows its sentence, or on a tile its label.
type pause struct {
	Sentence, Label string
	Until           time.Time
}

// Pauses lists what stops a game's time now: first for both sides, and then for the one who is away longer.
func (v *visit) Pauses(g *domain.Game) (pauses []pause) {
	away, other := domain.X, domain.O
	if v.pausedUntil(g, other).After(v.pausedUntil(g, away)) {
		away, other = other, away
	}
	both, until := v.pausedUntil(g, other), v.pausedUntil(g, away)
	if !both.IsZero() {
		pauses = append(pauses, pause{"Both clocks are stopped until", "Paused until", both})
	}
	switch {
	case !until.After(both):
		return pauses
	case away == g.MarkOf(v.Me()):
		return append(pauses, pause{"You are on holiday. Your clock is stopped until", "You are away until", until})
	}
	return append(pauses, pause{nameOf(g, away) + " is on holiday. Their clock is stopped until", nameOf(g, away) + " is away until", until})
}

// banks is the time that each side has.
type banks struct{ X, O time.Duration }

func (b banks) of(side domain.Mark) time.Duration {
	if side == domain.X {
		return b.X
	}
	return b.O
}

// banksByPly returns the banks at the start and after each move, or nil for a game with no
// clock. The last are those at the end of the log, so a fallen flag shows as zero. Each stands
// under the side that its owner has in the end, since the bars keep their places in a replay.
func banksByPly(record *domain.Record, end *domain.Game) ([]banks, error) {
	if record.Clock.Initial == 0 {
		return nil, nil
	}
	g, err := domain.ReplayTo(record, 0)
	var all []banks
	note := func() {
		b := banks{g.Remaining(domain.X), g.Remaining(domain.O)}
		if g.Swapped() != end.Swapped() {
			b.X, b.O = b.O, b.X
		}
		all = append(all[:g.Board.Ply()], b)
	}
	for note(); err == nil && g.Seq < len(record.Log); note() {
		err = g.Advance(record)
	}
	return all, err
}
