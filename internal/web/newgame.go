package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// quickGame is a rated game against anyone, which one click starts.
type quickGame struct {
	Name      string
	Variant   domain.Variant
	TimeLimit time.Duration
}

var quickGames = []quickGame{
	{"Tic-tac-toe", domain.DefaultVariant(), 30 * time.Second},
	{"Gomoku", gomoku, 30 * time.Second},
	{"Gomoku", gomoku, 3 * 24 * time.Hour},
}

// Key is what the game's button sends.
func (q quickGame) Key() string { return fmt.Sprintf("%s/%d", q.Variant, q.TimeLimit/time.Second) }

// startQuick joins the longest waiting open game with these settings, or else opens one.
func (s *Site) startQuick(v *visit, q quickGame) error {
	open, err := s.newest(v, domain.GameFilter{Status: domain.Waiting, Variant: q.Variant, Rated: new(true)}, 200)
	if err != nil {
		return err
	}
	open = slices.DeleteFunc(open, func(g *domain.Game) bool { return g.TimeLimit != q.TimeLimit })
	var own *domain.Game
	for _, g := range slices.Backward(open) {
		if g.MarkOf(v.Me()) != "" {
			own = g
		} else if joined, err := s.service.Join(v.ctx, v.Me(), g.ID); err == nil || wire.NewProblem(err).Status >= http.StatusInternalServerError {
			return v.openGame(joined, false, err)
		}
	}
	if own != nil {
		return v.redirect(gamePath(own.ID))
	}
	return v.openGame(s.service.CreateGame(v.ctx, v.Me(), domain.GameRequest{
		Variant: requestFor(q.Variant), First: "random", TimeLimitSeconds: new(int(q.TimeLimit / time.Second)),
	}))
}

func (s *Site) newGame(v *visit) error {
	form := v.form()
	if i := slices.IndexFunc(quickGames, func(q quickGame) bool { return q.Key() == v.Field("quick") }); i >= 0 {
		return s.startQuick(v, quickGames[i])
	}
	request := domain.GameRequest{
		Mark: form.Text("mark"), First: cmp.Or(form.Text("first"), "random"),
		Unrated: form.Text("rated") == "no", TimeLimitSeconds: form.Int("time_limit"),
	}
	if preset := form.Text("board"); preset == "other" {
		request.Variant = domain.VariantRequest{Rows: form.Int("rows"), Cols: form.Int("cols"), WinLength: form.Int("win_length"), Rule: domain.Rule(form.Text("rule"))}
	} else {
		chosen, err := domain.ParseVariant(cmp.Or(preset, domain.DefaultVariant().String()))
		form.Fail(err)
		request.Variant = requestFor(chosen)
	}
	// Enter sends "typed": the opponent in the field, or else the computer.
	switch against, opponent := form.Word("against", "typed", "computer", "player", "anyone"), form.Text("opponent"); {
	case against == "computer", against == "typed" && opponent == "":
		request.Opponent, request.Level, request.TimeLimitSeconds = domain.ComputerName, domain.Level(form.Text("level")), nil
	case against != "anyone":
		if request.Opponent = opponent; opponent == "" {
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
