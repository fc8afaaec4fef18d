package params

import (
	"strings"
	"time"
	_ "time/tzdata" // Zones must work on a machine that has none installed.

	"github.com/tictactoe/tictactoe/domain"
)

// Time returns an RFC 3339 time, or the zero time.
func (r *Reader) Time(name string) time.Time {
	text := r.Text(name)
	t, ok := parseTime(text)
	if !ok && text != "" {
		r.malformed("%s must be a time such as 2026-12-01T18:30:00Z, not %.40q.", name, text)
	}
	return t
}

// parseTime also reads a space for the T, and for the + that a URL turned into one.
func parseTime(text string) (time.Time, bool) {
	text = strings.ToUpper(text)
	if day := len(time.DateOnly); len(text) > day && text[day] == ' ' {
		text = text[:day] + "T" + text[day+1:]
	}
	t, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "+", 1))
	if err != nil {
		return time.Time{}, false
	}
	return given(t), true
}

// given keeps a very early time from being taken for none.
func given(t time.Time) time.Time {
	if earliest := (time.Time{}).Add(time.Microsecond); t.Before(earliest) {
		return earliest
	}
	return t
}

// Period reads from, to and tz. A date as to includes that day.
func (r *Reader) Period() domain.Period {
	zone := r.Zone()
	return domain.Period{From: r.bound("from", zone, 0), To: r.bound("to", zone, 1)}
}

// Zone reads tz, which is UTC by default.
func (r *Reader) Zone() *time.Location {
	name := r.Text("tz")
	zone, err := time.LoadLocation(strings.ReplaceAll(name, " ", "+"))
	if err != nil || name == "Local" {
		r.Fail(domain.Errorf(domain.CodeInvalidValue, "tz must be a time zone such as Europe/Paris, not %.40q.", name))
		return time.UTC
	}
	return zone
}

// bound reads a time, or a date, which stands for the start of a day that many days on.
func (r *Reader) bound(name string, zone *time.Location, days int) time.Time {
	text := r.Text(name)
	if date, err := time.Parse(time.DateOnly, text); err == nil {
		return given(startOfDay(date.AddDate(0, 0, days), zone))
	}
	t, ok := parseTime(text)
	if !ok && text != "" {
		r.malformed("%s must be a date such as 2026-12-01 or a time such as 2026-12-01T18:30:00Z, not %.40q.", name, text)
	}
	return t
}

func startOfDay(date time.Time, zone *time.Location) time.Time {
	t := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if t.Day() != date.Day() { // The clocks jumped over midnight.
		_, t = t.ZoneBounds()
	}
	return t
}
