package params

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Zones must work on a machine that has none installed.

	"github.com/tictactoe/tictactoe/domain"
)

const maxOffsetHours = 14

var (
	// A URL turns + into a space, so an offset with no sign is east of Greenwich.
	offsetPattern = regexp.MustCompile(`(?i)^(?:utc|gmt)? *([-+−]?)(\d\d?)(?::?([0-5]\d))?$`)
	lostPlus      = regexp.MustCompile(` (\d)`)
	zoneWord      = regexp.MustCompile(`[a-z]+`)
	// oddZoneWords are the words in the names of zones that are not spelled like "Paris".
	oddZoneWords = strings.Fields(`au es of
		BajaNorte BajaSur ComodRivadavia DeNoronha DumontDUrville EasterIsland McMurdo
		ACT CDT CET CHAT CST EDT EET EST GB GMT HST IN LHI MDT MET MST NSW NZ PDT PRC PST ROC ROK SU UCT US UTC WET`)
)

// Zone reads tz: an IANA name in any letter case, or an offset. It is UTC by default.
func (r *Reader) Zone() *time.Location {
	zone, err := ParseZone("tz", r.Text("tz"))
	r.Fail(err)
	return zone
}

// ParseZone reads a field's time zone as Zone does, and returns UTC with its refusal. It also reads the zone's String.
func ParseZone(field, text string) (*time.Location, error) {
	if zone, ok := parseZone(strings.TrimSpace(text)); ok {
		return zone, nil
	}
	return time.UTC, domain.Errorf(domain.CodeInvalidValue, "%s must be a time zone such as Europe/Paris or +01:00, not %.40q.", field, text)
}

func parseZone(text string) (*time.Location, bool) {
	if offset := offsetPattern.FindStringSubmatch(text); offset != nil {
		hours, _ := strconv.Atoi(offset[2])
		minutes, _ := strconv.Atoi(offset[3]) // 0 if there are none.
		seconds := hours*3600 + minutes*60
		if offset[1] != "" && offset[1] != "+" {
			seconds = -seconds
		}
		name := time.Time{}.In(time.FixedZone("", seconds)).Format("-07:00")
		return time.FixedZone(name, seconds), hours <= maxOffsetHours
	}
	name := strings.ReplaceAll(lostPlus.ReplaceAllString(text, "+$1"), " ", "_")
	zone, err := time.LoadLocation(name)
	if err != nil {
		zone, err = time.LoadLocation(zoneWord.ReplaceAllStringFunc(strings.ToLower(name), spellZoneWord))
	}
	return zone, err == nil && zone != time.Local
}

func spellZoneWord(lower string) string {
	for _, word := range oddZoneWords {
		if strings.EqualFold(word, lower) {
			return word
		}
	}
	return strings.ToUpper(lower[:1]) + lower[1:]
}
