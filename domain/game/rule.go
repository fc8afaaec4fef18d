package game

import "cmp"

// Rule says which lines win, and which moves are forbidden.
type Rule string

// The rules. Each has a file of its name.
const (
	Freestyle Rule = "freestyle"
	Exact     Rule = "exact"
	Renju     Rule = "renju"
	Caro      Rule = "caro"
)

// referee is what sets one rule apart. A new rule needs one, and a place in Rules and referees.
type referee interface {
	// wins judges a run that has at least the winning length.
	wins(r run) bool
	// title names a variant under the rule for people.
	title(v Variant) string
	// winLength is the only length that the rule is played with, or 0 if any will do.
	winLength() int
}

// forbidder is a referee that keeps the first player from some free cells.
type forbidder interface {
	// fouls returns a judge of the free cells of a board on which the first player is to move.
	fouls(b *Board) func(Cell) Foul
}

// run is an unbroken line of one side's marks.
type run struct {
	// overline says that it is longer than the winning length.
	overline bool
	// enclosed says that an opposing mark stands directly at both of its ends.
	enclosed bool
	// byFirst says that the marks are the first player's.
	byFirst bool
}

var referees = map[Rule]referee{Freestyle: freestyle{}, Exact: exact{}, Renju: renju{}, Caro: caro{}}

// Rules returns every rule, the default first.
func Rules() []Rule { return []Rule{Freestyle, Exact, Renju, Caro} }

// ParseRule reads a rule in any letter case. The default is Freestyle.
func ParseRule(text string) (Rule, error) {
	return ParseWord("rule", cmp.Or(text, string(Freestyle)), Rules()...)
}

// referee returns Freestyle's for a rule that is not valid.
func (r Rule) referee() referee {
	if known, ok := referees[r]; ok {
		return known
	}
	return freestyle{}
}

// NewRules reports whether a game is played by rules that programs written for freestyle
// and exact games cannot follow. Nobody is put into such a game unasked, but by a tournament.
func (s Setup) NewRules() bool {
	return s.OpeningRule != "" || s.Variant.Rule != Freestyle && s.Variant.Rule != Exact
}
