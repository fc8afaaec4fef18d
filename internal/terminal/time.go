package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/wire"
)

var timeUnits = []struct {
	name   string
	length time.Duration
}{{"day", day}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}}

// inWords writes a time in its largest unit and the next, rounded down: "14 days", "1 hour 30 minutes".
func inWords(d time.Duration) string {
	units := timeUnits
	for len(units) > 1 && d < units[0].length {
		units = units[1:]
	}
	var words []string
	for _, unit := range units[:min(2, len(units))] {
		if n := int(d / unit.length); n == 1 {
			words = append(words, "1 "+unit.name)
		} else if n > 1 {
			words = append(words, fmt.Sprintf("%d %ss", n, unit.name))
		}
		d %= unit.length
	}
	return cmp.Or(strings.Join(words, " "), "0 seconds")
}

// timeLeft says how long the side to move has in a game with a deadline, by this machine's clock.
func timeLeft(g wire.Game) string { return inWords(time.Until(g.Deadline.Time)) + " left" }

// byUrgency puts the nearest deadline first. Games with none follow, the longest unchanged first.
func byUrgency(a, b wire.Game) int {
	switch {
	case a.Deadline.IsZero() == b.Deadline.IsZero():
		return cmp.Or(a.Deadline.Compare(b.Deadline.Time), a.UpdatedAt.Compare(b.UpdatedAt.Time))
	case a.Deadline.IsZero():
		return 1
	}
	return -1
}
