package tournament

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"github.com/tictactoe/tictactoe/domain"
)

// The limits, which docs/limits.md states.
const (
	maxNameLength = 80
	// maxEntrants counts everyone whom a tournament has ever entered or invited.
	maxEntrants      = 5000
	maxRounds        = 50
	maxArenaPairings = 100_000
	maxArenaSeconds  = 24 * 60 * 60
	maxRoundSeconds  = 365 * 24 * 60 * 60
	maxUnfinished    = 100
	maxPauses        = 200
	longestPause     = 90 * 24 * time.Hour
	latestStart      = 2 * 365 * 24 * time.Hour
	// maxOwnActs and maxOrganiserActs bound the rows that one person may add to a log.
	maxOwnActs       = 500
	maxOrganiserActs = 20_000
)

// MaxPlayers returns how many may play in a tournament of this format.
func (f Format) MaxPlayers() int {
	switch f {
	case RoundRobin:
		return 100
	case Swiss:
		return 1000
	}
	return 2000
}

func invalid(format string, args ...any) error {
	return domain.Errorf(domain.CodeInvalidValue, format, args...)
}

// with returns the settings after a request. On zero Settings, it fills in the defaults.
func (s Settings) with(r Request) (Settings, error) {
	fresh, was := s.Format == "", s
	err := cmp.Or(
		readName(&s.Name, r.Name),
		readWord(&s.Format, "format", r.Format, RoundRobin, Swiss, Knockout, Arena),
		readWord(&s.Entry, "entry", r.Entry, EntryOpen, EntryOrganiser),
	)
	switch {
	case err != nil:
		return s, err
	case s.Name == "":
		return s, domain.Errorf(domain.CodeInvalidRequest, "name is missing.")
	case s.Format == "":
		return s, domain.Errorf(domain.CodeInvalidRequest, "format is missing.")
	case s.Format != was.Format:
		s.forFormat(was.Format)
	}
	if err := readWord(&s.Pace, "pace", r.Pace, Auto, Manual, AllAtOnce); err != nil {
		return s, err
	}
	if set(&s.Game, r.Game); s.Terms().OpeningRule != was.Terms().OpeningRule {
		s.GamesPerPairing = s.usualGames()
	}
	set(&s.GamesPerPairing, r.GamesPerPairing)
	set(&s.Rounds, r.Rounds)
	set(&s.DurationSeconds, r.DurationSeconds)
	set(&s.RoundSeconds, r.RoundSeconds)
	set(&s.StartsAt, r.StartsAt)
	if fresh || (s.RoundSeconds == 0) != (was.RoundSeconds == 0) {
		s.Holidays = s.RoundSeconds == 0
	}
	set(&s.Holidays, r.Holidays)
	if s.Game.Clock == nil && s.Game.TimeLimitSeconds == nil {
		s.Game.Clock = &domain.Clock{Initial: 5 * time.Minute, Increment: 3 * time.Second}
	}
	s.Entry, s.StartsAt = cmp.Or(s.Entry, EntryOpen), s.StartsAt.UTC().Truncate(time.Microsecond)
	if _, err := s.Game.Between(domain.Player{}, domain.Player{}); err != nil {
		return s, invalid("game: %v", err)
	}
	return s, s.check()
}

// forFormat drops what only the earlier format could have.
func (s *Settings) forFormat(earlier Format) {
	if s.Rounds, s.DurationSeconds = 0, 0; s.Pace != Manual {
		s.Pace = Auto
	}
	switch {
	case s.Format == Arena:
		s.GamesPerPairing, s.Pace, s.RoundSeconds = 1, Auto, 0
	case earlier == "" || earlier == Arena:
		s.GamesPerPairing = s.usualGames()
	}
}

// usualGames is the default of GamesPerPairing. An opening rule makes a single game fair.
func (s Settings) usualGames() int {
	if s.Format == Arena || s.Terms().OpeningRule != "" {
		return 1
	}
	return 2
}

func (s Settings) check() error {
	arena := s.Format == Arena
	switch {
	case s.GamesPerPairing != 1 && s.GamesPerPairing != 2:
		return invalid("games_per_pairing must be 1 or 2.")
	case arena && s.GamesPerPairing != 1:
		return invalid("games_per_pairing is always 1 in an arena.")
	case s.Rounds != 0 && s.Format != Swiss:
		return invalid("rounds can be set only for a Swiss.")
	case s.Rounds < 0 || s.Rounds > maxRounds:
		return invalid("rounds must be from 1 to %d.", maxRounds)
	case arena && (s.DurationSeconds < 1 || s.DurationSeconds > maxArenaSeconds):
		return invalid("An arena needs duration_seconds, from 1 to %d (a day).", maxArenaSeconds)
	case !arena && s.DurationSeconds != 0:
		return invalid("duration_seconds can be set only for an arena.")
	case s.RoundSeconds < 0 || s.RoundSeconds > maxRoundSeconds:
		return invalid("round_seconds must be from 1 to %d (a year).", maxRoundSeconds)
	case arena && (s.Pace != Auto || s.RoundSeconds != 0):
		return invalid("An arena has no rounds, so pace and round_seconds cannot be set.")
	case s.Pace == AllAtOnce && s.Format != RoundRobin:
		return invalid(`pace "all_at_once" is only for a round robin.`)
	case s.Pace != Auto && s.RoundSeconds != 0:
		return invalid(`round_seconds needs the pace "auto".`)
	}
	return nil
}

// checkStart refuses a new start that is long past or far ahead. A minute is allowed for a slow form or clock.
func checkStart(at, now time.Time) error {
	switch {
	case at.IsZero():
	case at.Before(now.Add(-time.Minute)):
		return invalid("starts_at must lie ahead, and it is %s now.", now.UTC().Format(time.RFC3339))
	case at.After(now.Add(latestStart)):
		return invalid("starts_at is more than two years ahead.")
	}
	return nil
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func readWord[W ~string](into *W, field string, text *string, choices ...W) (err error) {
	if text != nil && *text != "" {
		*into, err = domain.ParseWord(field, *text, choices...)
	}
	return err
}

func readName(into, text *string) (err error) {
	if text == nil {
		return nil
	}
	name := strings.Join(strings.Fields(*text), " ")
	if name == "" || utf8.RuneCountInString(name) > maxNameLength {
		return invalid("name must have 1 to %d characters.", maxNameLength)
	}
	// An emoji's selector of style is invisible by itself, and only changes how it is drawn.
	if *into, err = precis.OpaqueString.String(strings.ReplaceAll(name, "\ufe0f", "")); err != nil {
		return invalid("name holds a control, invisible or invalid character.")
	}
	return nil
}
