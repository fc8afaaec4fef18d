package web

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// quickGame is a rated game against anyone, which one click seeks.
type quickGame struct {
	Name    string
	Variant domain.Variant
	Clock   domain.Clock
}

var quickGames = []quickGame{
	{"Gomoku", gomoku, blitz},
	{"Gomoku", gomoku, longBlitz},
	{"Gomoku", gomoku, rapid},
	{"Gomoku", gomoku, correspondence},
	{"Tic-tac-toe", domain.DefaultVariant(), bullet},
	{"Tic-tac-toe", domain.DefaultVariant(), correspondence},
}

// Key is what the game's button sends.
func (q quickGame) Key() string { return q.Variant.String() + "/" + clockKey(q.Clock) }

func (s *Site) seek(v *visit) error {
	i := slices.IndexFunc(quickGames, func(q quickGame) bool { return q.Key() == v.Field("quick") })
	if i < 0 {
		return domain.Errorf(domain.CodeInvalidValue, "That game is no longer offered. Choose one of the tiles.")
	}
	q := quickGames[i]
	return v.openGame(s.service.CreateGame(v.ctx, v.Me(), domain.GameRequest{Variant: requestFor(q.Variant), Clock: &q.Clock, Seek: true}))
}

func (s *Site) newGame(v *visit) error {
	form := v.form()
	against, opponent := form.Word("against", "typed", "computer", "player", "anyone"), form.Text("opponent")
	switch {
	case v.has("quick"):
		return s.seek(v)
	case against == "typed" && opponent == "": // Enter, with nobody to challenge, only signs a newcomer up.
		v.remember(newGameFields)
		return v.redirect("/")
	}
	request := domain.GameRequest{
		Variant: readBoard(form), Mark: form.Text("mark"), First: cmp.Or(form.Text("first"), "random"),
		Unrated: form.Text("rated") == "no", TimeLimitSeconds: form.Int("time_limit"),
	}
	if against == "computer" {
		request.Opponent, request.Level, request.TimeLimitSeconds = domain.ComputerName, domain.Level(form.Text("level")), nil
	} else if request.Clock = readClock(form); request.Clock != nil {
		request.TimeLimitSeconds = nil
	}
	switch against {
	case "anyone":
		request.Unlisted = true
	case "player", "typed":
		if request.Opponent, request.Challenge = opponent, true; opponent == "" {
			form.Fail(domain.Errorf(domain.CodeInvalidValue, "Type the name of the player to challenge."))
		}
	}
	if err := form.Failure(); err != nil {
		return err
	}
	game, created, err := s.service.CreateGame(v.ctx, v.Me(), request)
	if err == nil {
		v.remember(newGameFields)
	}
	return v.openGame(game, created, err)
}

func presetBoards(chosen string) []option {
	return options(cmp.Or(chosen, domain.DefaultVariant().String()), "3x3x3:3×3", "4x4x4:4×4", "15x15x5:Gomoku", "other:Other")
}

// readBoard reads the fields of the template "boardFields".
func readBoard(form *params.Reader) domain.VariantRequest {
	preset := form.Text("board")
	if preset == "other" {
		return domain.VariantRequest{Rows: form.Int("rows"), Cols: form.Int("cols"), WinLength: form.Int("win_length"), Rule: domain.Rule(form.Text("rule"))}
	}
	chosen, err := domain.ParseVariant(cmp.Or(preset, domain.DefaultVariant().String()))
	form.Fail(err)
	return requestFor(chosen)
}

func requestFor(v domain.Variant) domain.VariantRequest {
	return domain.VariantRequest{Rows: &v.Rows, Cols: &v.Cols, WinLength: &v.WinLength, Rule: v.Rule}
}

// openGame goes to the game that a call returned.
func (v *visit) openGame(game *domain.Game, _ bool, err error) error {
	if err != nil {
		return err
	}
	return v.redirect(gamePath(game.ID))
}
