package web

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// preset is a board and an opening rule that the pages offer by name.
type preset struct {
	Name, Detail string
	Variant      domain.Variant
	Opening      domain.OpeningRule
}

var (
	ticTacToe    = preset{"3×3", "3 in a row", domain.DefaultVariant(), ""}
	fourByFour   = preset{"4×4", "4 in a row", domain.Variant{Rows: 4, Cols: 4, WinLength: 4, Rule: domain.Freestyle}, ""}
	gomoku       = preset{"Gomoku", "Swap2", fiveInARow(domain.Exact), domain.Swap2}
	casualGomoku = preset{"Casual", "gomoku", fiveInARow(domain.Freestyle), ""}
	renju        = preset{"Renju", "15×15", fiveInARow(domain.Renju), ""}
	caro         = preset{"Caro", "15×15", fiveInARow(domain.Caro), ""}

	presets = []preset{ticTacToe, fourByFour, gomoku, casualGomoku, renju, caro}
)

func fiveInARow(rule domain.Rule) domain.Variant {
	return domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: rule}
}

// Key is what a form sends for the preset.
func (p preset) Key() string {
	if p.Opening == "" {
		return p.Variant.String()
	}
	return p.Variant.String() + "-" + string(p.Opening)
}

func (p preset) request() domain.GameRequest {
	v := p.Variant
	return domain.GameRequest{Variant: domain.VariantRequest{Rows: &v.Rows, Cols: &v.Cols, WinLength: &v.WinLength, Rule: v.Rule}, OpeningRule: p.Opening}
}

// presetChoice is a preset in a form.
type presetChoice struct {
	option
	Detail string
}

func presetBoards(chosen string) (choices []presetChoice) {
	for _, p := range presets {
		choices = append(choices, presetChoice{option{p.Key(), p.Name, p.Key() == cmp.Or(chosen, ticTacToe.Key())}, p.Detail})
	}
	return append(choices, presetChoice{option{"other", "Other", chosen == "other"}, "any board"})
}

// presetKey is what the field "board" holds for a game's terms.
func presetKey(terms domain.Setup) string {
	if i := slices.IndexFunc(presets, func(p preset) bool { return p.Variant == terms.Variant && p.Opening == terms.OpeningRule }); i >= 0 {
		return presets[i].Key()
	}
	return "other"
}

// readBoard reads the fields of the template "boardFields" into a request.
func readBoard(form *params.Reader) domain.GameRequest {
	key := cmp.Or(form.Text("board"), ticTacToe.Key())
	if i := slices.IndexFunc(presets, func(p preset) bool { return p.Key() == key }); i >= 0 {
		return presets[i].request()
	}
	if key == "other" {
		return domain.GameRequest{
			Variant:     domain.VariantRequest{Rows: form.Int("rows"), Cols: form.Int("cols"), WinLength: form.Int("win_length"), Rule: domain.Rule(form.Text("rule"))},
			OpeningRule: domain.OpeningRule(form.Text("opening_rule")),
		}
	}
	variant, err := domain.ParseVariant(key)
	form.Fail(err)
	return preset{Variant: variant}.request()
}

// boardName names a game's board, and its opening rule if it has one.
func boardName(terms domain.Setup) string {
	if terms.OpeningRule == domain.Swap2 {
		return variantName(terms.Variant) + " · Swap2"
	}
	return variantName(terms.Variant)
}
