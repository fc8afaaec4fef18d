package terminal

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	day          = 24 * time.Hour
	clockPresets = "3+2, 5+3, 10+5, 3 days + 1 or none"
	// dayAndTime is how the end of a pause or the time of a notice is written.
	dayAndTime = "2 Jan 15:04"
)

// clockPattern is a bank and an optional increment, each with an optional unit.
var clockPattern = regexp.MustCompile(`^(\d{1,5})([a-z]*)(?:\+(\d{1,5})([a-z]*))?$`)

// setClock reads minutes + seconds, unless units say otherwise. After days, a bare increment is
// in days too. A slow clock's increments fill a bank only to where it began.
func (s *Settings) setClock(text string) error {
	if text == "none" {
		s.clock = domain.Clock{}
		return nil
	}
	unreadable := refusef("A clock is minutes + seconds for each move, or has units as in 90s+1s. Try %s.", clockPresets)
	parts := clockPattern.FindStringSubmatch(strings.ReplaceAll(text, " ", ""))
	if parts == nil {
		return unreadable
	}
	bankUnit, incrementUnit := unitOf(parts[2], time.Minute), time.Second
	if bankUnit == day {
		incrementUnit = day
	}
	if incrementUnit = unitOf(parts[4], incrementUnit); bankUnit == 0 || incrementUnit == 0 {
		return unreadable
	}
	bank, _ := strconv.Atoi(parts[1]) // The pattern admits only what fits, or nothing.
	increment, _ := strconv.Atoi(parts[3])
	clock := domain.Clock{Initial: time.Duration(bank) * bankUnit, Increment: time.Duration(increment) * incrementUnit}
	if clock.Validate() != nil {
		return refusef("A clock starts with 1 second to 60 days, and adds at most 60 days a move.")
	}
	if (domain.Setup{Clock: clock}).Slow() {
		clock.Max = clock.Initial
	}
	s.clock = clock
	return nil
}

// unitOf returns the unit whose name starts with a word, or 0.
func unitOf(word string, bare time.Duration) time.Duration {
	if word == "" {
		return bare
	}
	for _, unit := range timeUnits {
		if strings.HasPrefix(unit.name+"s", word) {
			return unit.length
		}
	}
	return 0
}

func describeClock(initial, increment time.Duration) string {
	return fmt.Sprintf("%s + %s a move", inWords(initial), inWords(increment))
}

// bank returns what a side's clock shows at a moment.
func bank(g wire.Game, side domain.Mark, now time.Time) time.Duration {
	atStart := time.Duration(g.Clock.Remaining.Of(side)) * time.Millisecond
	if g.Deadline.IsZero() || domain.Mark(g.NextTurn) != side {
		return atStart
	}
	if until := g.PausedUntil.Of(side); until.After(now) {
		now = until.Time
	}
	return min(max(0, g.Deadline.Sub(now)), atStart)
}

// onDial writes less than an hour as a clock does, and more in words.
func onDial(d time.Duration) string {
	if d >= time.Hour {
		return inWords(d)
	}
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

// clocks says both banks in one line, the user's first.
func (m *match) clocks() string {
	now, other := time.Now(), m.mark.Other()
	return fmt.Sprintf("Clocks: you %s, %s %s.", onDial(bank(m.game, m.mark, now)), nameOf(m.game, other), onDial(bank(m.game, other, now)))
}

func (m *match) clocksRun() bool { return m.game.Clock != nil && m.game.Status == domain.Active }

// pauses says whose time stands still, and until when.
func pauses(g wire.Game) (phrases []string) {
	for _, side := range [...]domain.Mark{domain.X, domain.O} {
		if until := g.PausedUntil.Of(side); until.After(time.Now()) {
			phrases = append(phrases, fmt.Sprintf("%s's time stands still until %s", nameOf(g, side), until.Local().Format(dayAndTime)))
		}
	}
	return phrases
}
