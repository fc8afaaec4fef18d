package record

import (
	"regexp"
	"strings"
	"time"
)

var (
	timeLayouts = []string{
		"2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05Z0700", "2006-1-2 15:04:05Z07", "2006-1-2 15:04:05 Z0700",
		"2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2", "20060102", "2006-1", "2006",
	}
	dottedDay = regexp.MustCompile(`^(\d{4})[./](\d\d?)[./](\d\d?)`)
	// The days that readDate puts in order for parseTime.
	chineseDay = regexp.MustCompile(`^(\d{4})\s*年\s*(\d\d?)\s*月\s*(\d\d?)\s*日?\s*`)
	dayFirst   = regexp.MustCompile(`^(\d\d?)\.\s*(\d\d?)\.\s*(\d{4})\b\s*`)
	// unknownDate is how programs write that they know no date: "????.??.??".
	unknownDate = regexp.MustCompile(`^[-?./\s]*$`)
)

// readDate sets a time of the draft. If it cannot read the date, it leaves the time
// zero and notes that for a warning.
func (d *draft) readDate(into *time.Time, date located) {
	if unknownDate.MatchString(date.text) {
		return
	}
	var ok bool
	if *into, ok = parseTime(date.text); !ok {
		*into, ok = parseTime(dayFirst.ReplaceAllString(chineseDay.ReplaceAllString(date.text, "$1-$2-$3 "), "$3-$2-$1 "))
	}
	if !ok && d.badDate.text == "" {
		d.badDate = date
	}
}

// parseTime reads a time or a date that starts with its year. Without a zone it is UTC.
func parseTime(text string) (time.Time, bool) {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		text = strings.ToUpper(strings.TrimSpace(text))
		text = strings.Replace(dottedDay.ReplaceAllString(strings.TrimSuffix(text, " UTC"), "$1-$2-$3"), "T", " ", 1)
	}
	for i := 0; err != nil && i < len(timeLayouts); i++ {
		t, err = time.Parse(timeLayouts[i], text)
	}
	if t = t.UTC().Truncate(time.Microsecond); err != nil || t.Year() < 1 || t.Year() > 9999 {
		return time.Time{}, false
	}
	return t, true
}
