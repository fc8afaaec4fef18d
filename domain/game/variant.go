package game

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The bounds of a board's sides. MinSide is also the shortest winning line.
const (
	MinSide = 3
	MaxSide = 50
)

// Rule says whether a line longer than the winning length wins.
type Rule string

// Under Freestyle a longer line wins too; under Exact it does not.
const (
	Freestyle Rule = "freestyle"
	Exact     Rule = "exact"
)

// ParseRule reads a rule in any letter case. The default is Freestyle.
func ParseRule(text string) (Rule, error) {
	return ParseWord("rule", cmp.Or(text, string(Freestyle)), Freestyle, Exact)
}

// Variant is a board size, a line length and a rule.
type Variant struct {
	Rows, Cols, WinLength int
	Rule                  Rule
}

// DefaultVariant is plain tic-tac-toe.
func DefaultVariant() Variant { return Variant{Rows: 3, Cols: 3, WinLength: 3, Rule: Freestyle} }

// Validate names the first value that is out of its range.
func (v Variant) Validate() error {
	switch longer := max(v.Rows, v.Cols); {
	case v.Rows < MinSide || v.Rows > MaxSide:
		return Errorf(CodeInvalidValue, "rows must be from %d to %d.", MinSide, MaxSide)
	case v.Cols < MinSide || v.Cols > MaxSide:
		return Errorf(CodeInvalidValue, "cols must be from %d to %d.", MinSide, MaxSide)
	case v.WinLength < MinSide || v.WinLength > longer:
		return Errorf(CodeInvalidValue, "win_length must be from %d to the longer side, %d.", MinSide, longer)
	case v.Rule != Freestyle && v.Rule != Exact:
		return Errorf(CodeInvalidValue, "rule must be %q or %q.", Freestyle, Exact)
	}
	return nil
}

// Contains reports whether the cell is on the board.
func (v Variant) Contains(c Cell) bool {
	return c.Row >= 0 && c.Row < v.Rows && c.Col >= 0 && c.Col < v.Cols
}

// String writes ROWSxCOLSxLENGTH, plus "-exact" under that rule.
func (v Variant) String() string {
	text := strconv.Itoa(v.Rows) + "x" + strconv.Itoa(v.Cols) + "x" + strconv.Itoa(v.WinLength)
	if v.Rule == Exact {
		text += "-exact"
	}
	return text
}

// Title names the variant for people, as "Gomoku 15×15".
func (v Variant) Title() string {
	size := fmt.Sprintf("%d×%d", v.Rows, v.Cols)
	switch {
	case v == DefaultVariant():
		return "Tic-tac-toe " + size
	case v == Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: Freestyle}:
		return "Gomoku " + size
	case v.Rule == Exact:
		return fmt.Sprintf("%s, exactly %d in a row", size, v.WinLength)
	}
	return fmt.Sprintf("%s, %d in a row", size, v.WinLength)
}

// longestDefaultLine bounds the line of a variant that is written without one.
const longestDefaultLine = 5

var (
	variantPattern = regexp.MustCompile(`^(\d{1,9}) *[x×] *(\d{1,9})(?: *[x×] *(\d{1,9}))?(-exact|-freestyle)?$`)
	variantNames   = map[string]string{"tic-tac-toe": "3x3x3", "tic tac toe": "3x3x3", "tictactoe": "3x3x3", "gomoku": "15x15x5"}
)

// ParseVariant reads what String writes, in any letter case. It also reads the names
// tic-tac-toe and gomoku, and ROWSxCOLS, whose line is as long as the shorter side but at most 5.
func ParseVariant(text string) (Variant, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	parts := variantPattern.FindStringSubmatch(cmp.Or(variantNames[lower], lower))
	if parts == nil {
		return Variant{}, Errorf(CodeInvalidValue,
			"variant must be written ROWSxCOLSxLENGTH, such as 3x3x3 or 15x15x5-exact, or as 15x15, tic-tac-toe or gomoku, not %.40q.", text)
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // The pattern admits only what fits.
		return n
	}
	v := Variant{Rows: number(parts[1]), Cols: number(parts[2]), WinLength: number(parts[3]), Rule: Freestyle}
	if parts[3] == "" {
		v.WinLength = min(v.Rows, v.Cols, longestDefaultLine)
	}
	if parts[4] == "-exact" {
		v.Rule = Exact
	}
	if err := v.Validate(); err != nil {
		return Variant{}, Errorf(CodeInvalidValue, "variant %s is not a board: %v", v, err)
	}
	return v, nil
}

// VariantRequest is a variant of which any part may be left out.
type VariantRequest struct {
	Rows, Cols, WinLength *int
	Rule                  Rule
}

// Resolve fills in the defaults and validates: a side is the other side, or 3,
// and the line is as long as the shorter side.
func (r VariantRequest) Resolve() (Variant, error) {
	v := DefaultVariant()
	switch {
	case r.Rows != nil && r.Cols != nil:
		v.Rows, v.Cols = *r.Rows, *r.Cols
	case r.Rows != nil:
		v.Rows, v.Cols = *r.Rows, *r.Rows
	case r.Cols != nil:
		// Clamped, so that a bad value is refused under the name that it was given.
		v.Rows, v.Cols = min(max(*r.Cols, MinSide), MaxSide), *r.Cols
	}
	v.WinLength = min(v.Rows, v.Cols)
	if r.WinLength != nil {
		v.WinLength = *r.WinLength
	}
	var err error
	if v.Rule, err = ParseRule(string(r.Rule)); err != nil {
		return Variant{}, err
	}
	return v, v.Validate()
}
