package params

import (
	"net/url"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/domain"
)

// dateLayouts are the ways to write a date, each with the time that it spans.
var dateLayouts = []struct {
	layout       string
	months, days int
}{
	{"2006-1-2", 0, 1}, {"2006/1/2", 0, 1}, {"2006.1.2", 0, 1}, {"2.1.2006", 0, 1},
	{"2006-1", 1, 0}, {"2006/1", 1, 0}, {"2006", 12, 0},
}

var (
	clockLayouts = []string{"15:04:05Z07:00", "15:04Z07:00", "15:04:05", "15:04"}
	dayAndClock  = regexp.MustCompile(`^([\d./-]+)(?:T| +)(.+)$`)
	// ambiguousDate starts with its day in some countries, and with its month in others.
	ambiguousDate = regexp.MustCompile(`^\d\d?[/-]\d\d?[/-]\d{2,4}\b`)
)

// Time returns a time, or the start of a date, or the zero time. Without a zone it is UTC.
func (r *Reader) Time(name string) time.Time {
	start, _ := r.span(name, time.UTC)
	return start
}

// Period reads from, to and tz. A date as to includes that whole day, month or year.
func (r *Reader) Period() domain.Period {
	zone := r.Zone()
	from, _ := r.span("from", zone)
	_, to := r.span("to", zone)
	return domain.Period{From: from, To: to}
}

// ParseStart reads a field that holds a time, or a date that stands for its start.
func ParseStart(field, text string, zone *time.Location) (time.Time, error) {
	r := Parse(url.Values{field: {text}}.Encode())
	start, _ := r.span(field, zone)
	return start, r.Failure()
}

// ParseEnd reads a field that holds a time, or a date that is included whole.
func ParseEnd(field, text string, zone *time.Location) (time.Time, error) {
	r := Parse(url.Values{field: {text}}.Encode())
	_, end := r.span(field, zone)
	if end.IsZero() {
		r.malformed("%s must be a date such as 2026-12-01 or a time such as 2026-12-01T18:30:00Z.", field)
	}
	return end, r.Failure()
}

// span returns the start and the end of a date. For a time they are equal, and
// without the parameter both are zero.
func (r *Reader) span(name string, zone *time.Location) (start, end time.Time) {
	typed := r.Text(name)
	if typed == "" {
		return start, end
	}
	text := strings.ToUpper(norm.NFKC.String(typed))
	if first, after, ok := parseDate(text); ok {
		return given(startOfDay(first, zone)), given(startOfDay(after, zone))
	}
	if t, ok := parseTime(text, zone); ok {
		return given(t), given(t)
	}
	if ambiguousDate.MatchString(text) {
		r.malformed("%s is ambiguous: %.40q may start with the day or the month. Write the year first, as in 2026-12-01.", name, typed)
	}
	r.malformed("%s must be a date such as 2026-12-01 or a time such as 2026-12-01T18:30:00Z, not %.40q.", name, typed)
	return start, end
}

// parseDate returns the first day of a day, month or year, and the day after its last.
func parseDate(text string) (first, after time.Time, ok bool) {
	for _, form := range dateLayouts {
		if first, err := time.Parse(form.layout, text); err == nil {
			return first, first.AddDate(0, form.months, form.days), true
		}
	}
	return first, after, false
}

// parseTime reads a day and a time of that day, which is in zone unless it states an offset.
func parseTime(text string, zone *time.Location) (time.Time, bool) {
	parts := dayAndClock.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, false
	}
	day, after, ok := parseDate(parts[1])
	if !ok || !after.Equal(day.AddDate(0, 0, 1)) {
		return time.Time{}, false
	}
	// A URL turns the + of an offset into a space.
	text = day.Format(time.DateOnly) + " " + strings.Replace(parts[2], " ", "+", 1)
	for _, clock := range clockLayouts {
		if t, err := time.ParseInLocation(time.DateOnly+" "+clock, text, zone); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// given keeps a very early time from being taken for none.
func given(t time.Time) time.Time {
	if earliest := (time.Time{}).Add(time.Microsecond); t.Before(earliest) {
		return earliest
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
