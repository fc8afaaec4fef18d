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

// five is the winning length of gomoku and its kin.
const five = 5

// Variant is a board size, a line length and a rule.
type Variant struct {
	Rows, Cols, WinLength int
	Rule                  Rule
}

// DefaultVariant is plain tic-tac-toe.
func DefaultVariant() Variant { return Variant{Rows: 3, Cols: 3, WinLength: 3, Rule: Freestyle} }

// Validate names the first value that is out of its range.
func (v Variant) Validate() error {
	switch longer, only := max(v.Rows, v.Cols), v.Rule.referee().winLength(); {
	case v.Rows < MinSide || v.Rows > MaxSide:
		return Errorf(CodeInvalidValue, "rows must be from %d to %d.", MinSide, MaxSide)
	case v.Cols < MinSide || v.Cols > MaxSide:
		return Errorf(CodeInvalidValue, "cols must be from %d to %d.", MinSide, MaxSide)
	case only != 0 && (v.WinLength != only || longer < only):
		return Errorf(CodeInvalidValue, "rule %q needs a win_length of %d and a board that is long enough, such as 15x15.", v.Rule, only)
	case v.WinLength < MinSide || v.WinLength > longer:
		return Errorf(CodeInvalidValue, "win_length must be from %d to the longer side, %d.", MinSide, longer)
	case referees[v.Rule] == nil:
		return Errorf(CodeInvalidValue, "rule must be one of %q.", Rules())
	}
	return nil
}

// Contains reports whether the cell is on the board.
func (v Variant) Contains(c Cell) bool {
	return c.Row >= 0 && c.Row < v.Rows && c.Col >= 0 && c.Col < v.Cols
}

// String writes ROWSxCOLSxLENGTH, and then any rule but Freestyle, as in "15x15x5-exact".
func (v Variant) String() string {
	text := strconv.Itoa(v.Rows) + "x" + strconv.Itoa(v.Cols) + "x" + strconv.Itoa(v.WinLength)
	if v.Rule != Freestyle && v.Rule != "" {
		text += "-" + string(v.Rule)
	}
	return text
}

// Title names the variant for people, as "Gomoku 15×15".
func (v Variant) Title() string { return v.Rule.referee().title(v) }

func (v Variant) size() string { return fmt.Sprintf("%d×%d", v.Rows, v.Cols) }

var (
	variantPattern = regexp.MustCompile(`^(\d{1,9}) *[x×] *(\d{1,9})(?: *[x×] *(\d{1,9}))?(?:-([a-z]{1,20}))?$`)
	variantNames   = map[string]string{
		"tic-tac-toe": "3x3x3", "tic tac toe": "3x3x3", "tictactoe": "3x3x3", "gomoku": "15x15x5",
		"renju": "15x15x5-renju", "caro": "15x15x5-caro",
	}
)

// ParseVariant reads what String writes, in any letter case. It also reads the names
// tic-tac-toe, gomoku, renju and caro, and ROWSxCOLS,
// whose line is as long as the shorter side but at most 5.
func ParseVariant(text string) (Variant, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	parts := variantPattern.FindStringSubmatch(cmp.Or(variantNames[lower], lower))
	if parts == nil || parts[4] != "" && referees[Rule(parts[4])] == nil {
		return Variant{}, Errorf(CodeInvalidValue,
			"variant must be written ROWSxCOLSxLENGTH, such as 3x3x3 or 15x15x5-exact, or as 15x15, tic-tac-toe, gomoku, renju or caro, not %.40q.", text)
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // The pattern admits only what fits.
		return n
	}
	v := Variant{Rows: number(parts[1]), Cols: number(parts[2]), WinLength: number(parts[3]), Rule: cmp.Or(Rule(parts[4]), Freestyle)}
	if parts[3] == "" {
		v.WinLength = cmp.Or(v.Rule.referee().winLength(), min(v.Rows, v.Cols, five))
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
// and the line is as long as the shorter side, unless the rule has only one length.
func (r VariantRequest) Resolve() (Variant, error) {
	rule, err := ParseRule(string(r.Rule))
	if err != nil {
		return Variant{}, err
	}
	v := DefaultVariant()
	v.Rule = rule
	switch {
	case r.Rows != nil && r.Cols != nil:
		v.Rows, v.Cols = *r.Rows, *r.Cols
	case r.Rows != nil:
		v.Rows, v.Cols = *r.Rows, *r.Rows
	case r.Cols != nil:
		// Clamped, so that a bad value is refused under the name that it was given.
		v.Rows, v.Cols = min(max(*r.Cols, MinSide), MaxSide), *r.Cols
	}
	v.WinLength = cmp.Or(rule.referee().winLength(), min(v.Rows, v.Cols))
	if r.WinLength != nil {
		v.WinLength = *r.WinLength
	}
	return v, v.Validate()
}
