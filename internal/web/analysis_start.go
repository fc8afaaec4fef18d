package web

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/record"
)

var errStillPlayed = domain.Errorf(domain.CodeForbidden, "This game is still being played. It can be analysed once it is over.")

// analysisBoards offers the presets' boards, the present one, and any other.
func analysisBoards(chosen string, present domain.Variant) (choices []option) {
	var boards []domain.Variant
	for _, p := range append(slices.Clip(presets), preset{Variant: present}) {
		if !slices.Contains(boards, p.Variant) {
			boards = append(boards, p.Variant)
			choices = append(choices, option{p.Variant.String(), variantName(p.Variant), p.Variant.String() == chosen})
		}
	}
	return append(choices, option{"other", "Another board", chosen == "other"})
}

// setUpAnalysis opens the analysis board on the chosen board, with the moves that were pasted.
func (s *Site) setUpAnalysis(v *visit) error {
	form := v.form()
	variant, err := readBoard(form).Variant.Resolve()
	if err := cmp.Or(form.Failure(), err); err != nil {
		return err
	}
	pasted, err := record.ReadPasted(v.Field("pasted"), variant)
	if err != nil {
		return err
	}
	a := analysis{variant: pasted.Variant, first: pasted.First}
	err = a.goTo(pasted.Moves)
	return v.goTo(a.address(a.path), err)
}

// mayAnalyse reports whether the pages offer the computer's and the explorer's help with a game.
func mayAnalyse(g *domain.Game) bool { return g.Over() || g.Level != "" }

// analyseGame opens the analysis board with a game as its main line, at a ply. The line "then"
// branches off there, and "step" of its moves are on the board.
func (s *Site) analyseGame(v *visit) error {
	shown, err := s.turnedGame(v)
	if err != nil {
		return err
	}
	if !mayAnalyse(shown.game) {
		return errStillPlayed
	}
	query, moves := v.query(), line(shown.record.Moves())
	a := analysis{variant: shown.game.Variant, first: shown.game.First, gameID: shown.game.ID}
	start := moves[:upTo(query, "ply", len(moves))]
	then, err := parseLine(query.Text("then"), a.variant)
	query.Fail(err)
	for _, l := range []line{moves, slices.Concat(start, then), slices.Concat(start, then[:upTo(query, "step", len(then))])} {
		query.Fail(a.goTo(l))
	}
	return v.goTo(a.address(a.path), query.Failure())
}

// upTo reads a number from 0 to most, which is also its default.
func upTo(query *params.Reader, name string, most int) int {
	if n := query.Int(name); n != nil {
		return min(max(*n, 0), most)
	}
	return most
}
