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
	text := r.Text("tz")
	zone, ok := parseZone(text)
	if !ok {
		r.Fail(domain.Errorf(domain.CodeInvalidValue, "tz must be a time zone such as Europe/Paris or +01:00, not %.40q.", text))
		return time.UTC
	}
	return zone
}

func parseZone(text string) (*time.Location, bool) {
	if offset := offsetPattern.FindStringSubmatch(text); offset != nil {
		hours, _ := strconv.Atoi(offset[2])
		minutes, _ := strconv.Atoi(offset[3]) // 0 if there are none.
		seconds := hours*3600 + minutes*60
		if offset[1] != "" && offset[1] != "+" {
			seconds = -seconds
		}
		return time.FixedZone("", seconds), hours <= maxOffsetHours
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
