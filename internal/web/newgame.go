package web

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

// quickGame is a rated game against anyone, which one click seeks.
type quickGame struct {
	Name  string
	Board preset
	Clock domain.Clock
}

var quickGames = []quickGame{
	{"Gomoku Swap2", gomoku, blitz},
	{"Gomoku Swap2", gomoku, rapid},
	{"Gomoku Swap2", gomoku, correspondence},
	{"Casual gomoku", casualGomoku, longBlitz},
	{"Renju", renju, rapid},
	{"Caro", caro, longBlitz},
	{"Casual gomoku", casualGomoku, correspondence},
	{"Tic-tac-toe", ticTacToe, bullet},
	{"Tic-tac-toe", ticTacToe, correspondence},
}

// Key is what the game's button sends.
func (q quickGame) Key() string { return q.Board.Key() + "/" + clockKey(q.Clock) }

func (s *Site) seek(v *visit) error {
	i := slices.IndexFunc(quickGames, func(q quickGame) bool { return q.Key() == v.Field("quick") })
	if i < 0 {
		return domain.Errorf(domain.CodeInvalidValue, "That game is no longer offered. Choose one of the tiles.")
	}
	request := quickGames[i].Board.request()
	request.Clock, request.Seek = new(quickGames[i].Clock), true
	return v.openGame(s.service.CreateGame(v.ctx, v.Me(), request))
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
	request := readBoard(form)
	request.Mark, request.First = form.Text("mark"), cmp.Or(form.Text("first"), "random")
	request.Unrated, request.TimeLimitSeconds = form.Text("rated") == "no", form.Int("time_limit")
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

// openGame goes to the game that a call returned.
func (v *visit) openGame(game *domain.Game, _ bool, err error) error {
	if err != nil {
		return err
	}
	return v.redirect(gamePath(game.ID))
}
