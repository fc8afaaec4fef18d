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

// Flags are a game's settings as the user wrote them, each "" if not given.
type Flags struct {
	Size, WinLength, Rule, Mark, First, Level, Clock string
	TwoPlayers                                       bool
}

// Settings are valid flags. The user is asked for what is still zero.
type Settings struct {
	variant    domain.Variant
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
		{"rule", f.Rule, func(text string) (err error) { s.variant.Rule, err = domain.ParseRule(text); return err }},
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
		err = c.ask(ctx, "Board size, such as 15 or 7x9?", strconv.Itoa(max(domain.MinSide, s.variant.WinLength)), s.setSize)
	}
	if err == nil && s.variant.WinLength == 0 {
		err = c.ask(ctx, "Line length to win?", strconv.Itoa(s.usualLength()), s.setWinLength)
	}
	if err == nil && s.mark == "" {
		err = c.ask(ctx, "X or O?", string(domain.X), s.setMark)
	}
	s.variant.Rule = cmp.Or(s.variant.Rule, domain.Freestyle)
	return s, err
}

// describe says a variant in words.
func describe(v domain.Variant) string {
	exactly := ""
	if v.Rule == domain.Exact {
		exactly = "exactly "
	}
	return fmt.Sprintf("%dx%d, %s%d in a line", v.Rows, v.Cols, exactly, v.WinLength)
}
