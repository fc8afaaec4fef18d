package terminal

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

// The usual board and line of five in a row.
const (
	gomokuSide   = 15
	gomokuLength = 5
)

// Flags are a game's settings as the user wrote them, each "" if not given.
type Flags struct {
	Size, WinLength, Rule, OpeningRule, Mark, First, Level, Clock string
	TwoPlayers                                                    bool
}

// Settings are valid flags. The user is asked for what is still zero.
type Settings struct {
	variant    domain.Variant
	opening    domain.OpeningRule
	mark       domain.Mark
	first      string
	level      domain.Level
	clock      domain.Clock
	twoPlayers bool
	// bothSides says that the size was written as rows and columns, which is also a variant.
	bothSides bool
}

// Parse refuses the first bad flag, under its name.
func (f Flags) Parse() (Settings, error) {
	s := Settings{first: "random", level: domain.LevelMedium, twoPlayers: f.TwoPlayers}
	for _, flag := range []struct {
		name, text string
		set        func(string) error
	}{
		{"size", f.Size, s.setSize},
		{"win-length", f.WinLength, s.setWinLength},
		{"mark", f.Mark, s.setMark},
		{"clock", f.Clock, s.setClock},
		{"rule", f.Rule, s.setRule},
		{"opening-rule", f.OpeningRule, s.setOpeningRule},
		{"level", f.Level, func(text string) (err error) { s.level, err = domain.ParseLevel(text); return err }},
		{"first", f.First, func(text string) (err error) {
			s.first, err = domain.ParseWord("first", text, "me", "opponent", "random")
			return err
		}},
	} {
		if flag.text == "" {
			continue
		}
		if err := flag.set(strings.ToLower(strings.TrimSpace(flag.text))); err != nil {
			return Settings{}, fmt.Errorf("--%s: %w", flag.name, err)
		}
	}
	if err := s.check(); err != nil { // A size such as renju names a rule, with one line length.
		return Settings{}, fmt.Errorf("--win-length: %w", err)
	}
	return s, nil
}

func refusef(format string, args ...any) error {
	return domain.Errorf(domain.CodeInvalidValue, format, args...)
}

var sizePattern = regexp.MustCompile(`^(\d{1,9})(?:\s*[x×*, ]\s*(\d{1,9}))?$`)

// setSize also reads a variant, whose line length and rule give way to their own flags.
func (s *Settings) setSize(text string) error {
	var rows, cols int
	var named domain.Variant
	if parts := sizePattern.FindStringSubmatch(text); parts != nil {
		rows, _ = strconv.Atoi(parts[1]) // The pattern admits only what fits.
		cols, _ = strconv.Atoi(cmp.Or(parts[2], parts[1]))
		s.bothSides = parts[2] != ""
	} else if variant, err := domain.ParseVariant(text); err == nil {
		rows, cols, named = variant.Rows, variant.Cols, variant
	}
	switch {
	case min(rows, cols) < domain.MinSide || max(rows, cols) > domain.MaxSide:
		return refusef("The size is a number from %d to %d, or rows and columns such as 7x9, or a variant such as gomoku.", domain.MinSide, domain.MaxSide)
	case max(rows, cols) < s.variant.WinLength:
		return refusef("A line of %d does not fit on that board.", s.variant.WinLength)
	}
	s.variant.Rows, s.variant.Cols = rows, cols
	s.variant.WinLength, s.variant.Rule = cmp.Or(s.variant.WinLength, named.WinLength), cmp.Or(s.variant.Rule, named.Rule)
	return nil
}

// fitting makes a setter refuse an answer that does not go with the rules that the flags gave.
func (s *Settings) fitting(set func(string) error) func(string) error {
	return func(text string) error {
		before := *s
		err := set(text)
		if err = cmp.Or(err, s.check()); err != nil {
			*s = before
		}
		return err
	}
}

// setRule spares the question for the line length under a rule that has only one.
func (s *Settings) setRule(text string) (err error) {
	if s.variant.Rule, err = domain.ParseRule(text); s.variant.Rule == domain.Renju || s.variant.Rule == domain.Caro {
		s.variant.WinLength = cmp.Or(s.variant.WinLength, gomokuLength)
	}
	return cmp.Or(err, s.check())
}

func (s *Settings) setOpeningRule(text string) (err error) {
	s.opening, err = domain.ParseOpeningRule(text)
	return cmp.Or(err, s.check())
}

// check refuses rules that do not go with the board, as far as that is known.
func (s Settings) check() error {
	v := s.variant
	v.Rows, v.Cols = cmp.Or(v.Rows, domain.MaxSide), cmp.Or(v.Cols, domain.MaxSide)
	v.WinLength, v.Rule = cmp.Or(v.WinLength, min(max(v.Rows, v.Cols), gomokuLength)), cmp.Or(v.Rule, domain.Freestyle)
	return cmp.Or(v.Validate(), s.opening.Validate(v, 0))
}

// usualSize is the suggested side: the smallest, unless the rules are those of five in a row.
func (s Settings) usualSize() int {
	if s.opening != "" || s.variant.Rule == domain.Renju || s.variant.Rule == domain.Caro {
		return max(gomokuSide, s.variant.WinLength)
	}
	return max(domain.MinSide, s.variant.WinLength)
}

func (s *Settings) setWinLength(text string) error {
	longest := cmp.Or(max(s.variant.Rows, s.variant.Cols), domain.MaxSide)
	length, err := strconv.Atoi(text)
	switch {
	case err == nil && length >= domain.MinSide && length <= longest:
		s.variant.WinLength = length
		return nil
	case longest == domain.MinSide:
		return refusef("On this board the line length can only be %d.", longest)
	}
	return refusef("The line length is a number from %d to %d.", domain.MinSide, longest)
}

func (s *Settings) setMark(text string) (err error) {
	if s.mark, err = domain.ParseWord("mark", text, domain.X, domain.O); err != nil {
		return refusef("The mark is the letter X or O.")
	}
	return nil
}

// usualLength is the line length of a variant that is written without one: five on a large board.
func (s Settings) usualLength() int {
	v, _ := domain.ParseVariant(fmt.Sprintf("%dx%d", s.variant.Rows, s.variant.Cols)) // The size is valid.
	return v.WinLength
}

// complete asks for what no flag gave.
func (s Settings) complete(ctx context.Context, c *Console) (_ Settings, err error) {
	if s.bothSides && c.typed() { // Piped input is asked, since a script holds an answer for each question.
		s.variant.WinLength = cmp.Or(s.variant.WinLength, s.usualLength())
	}
	if s.variant.Rows == 0 {
		err = c.ask(ctx, "Board size, such as 15 or 7x9?", strconv.Itoa(s.usualSize()), s.fitting(s.setSize))
	}
	if err == nil && s.variant.WinLength == 0 {
		err = c.ask(ctx, "Line length to win?", strconv.Itoa(s.usualLength()), s.fitting(s.setWinLength))
	}
	if err == nil && s.mark == "" {
		err = c.ask(ctx, "X or O?", string(domain.X), s.setMark)
	}
	s.variant.Rule = cmp.Or(s.variant.Rule, domain.Freestyle)
	return s, err
}

// describe says a variant and its opening rule in words.
func describe(v domain.Variant, opening domain.OpeningRule) string {
	rule := fmt.Sprintf("%d in a line", v.WinLength)
	switch v.Rule {
	case domain.Exact:
		rule = "exactly " + rule
	case domain.Renju, domain.Caro:
		rule = string(v.Rule)
	}
	if opening != "" {
		rule += ", with Swap2"
	}
	return fmt.Sprintf("%dx%d, %s", v.Rows, v.Cols, rule)
}
