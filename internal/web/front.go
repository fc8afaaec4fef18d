package web

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	shownOwnGames = 12
	shownOthers   = 8
)

type frontPage struct {
	// Mine holds the visitor's unfinished games, those that wait for them first.
	Mine          []ownGame
	Waiting       int
	More          bool
	Open, Recent  []*domain.Game
	OfferPassword bool
}

type ownGame struct {
	*domain.Game
	Opponent string
	MyTurn   bool
}

func (s *Site) front(v *visit) (err error) {
	var page frontPage
	if v.LoggedIn() {
		v.setLogin(v.pass.Login)
		if err := s.addOwnGames(v, &page); err != nil {
			return err
		}
	}
	if page.OfferPassword, err = s.lacksPassword(v); err != nil {
		return err
	}
	if page.Open, err = s.newest(v, domain.GameFilter{Status: domain.Waiting}, 2*shownOthers); err != nil {
		return err
	}
	page.Open = slices.DeleteFunc(page.Open, func(g *domain.Game) bool { return g.MarkOf(v.Me()) != "" })
	page.Open = page.Open[:min(len(page.Open), shownOthers)]
	if page.Recent, err = s.newest(v, domain.GameFilter{Status: domain.Finished, Imported: new(false)}, shownOthers); err != nil {
		return err
	}
	title := "Play"
	if page.Waiting > 0 {
		title = "Your turn in " + count(page.Waiting, "game")
	}
	return render(v, "front", title, page)
}

func (s *Site) addOwnGames(v *visit, page *frontPage) error {
	me := v.Me()
	games, waiting, err := s.cfg.Parts.Agenda.MostUrgent(v.ctx, me, shownOwnGames+1)
	for _, status := range []domain.Status{domain.Active, domain.Waiting} {
		if err == nil {
			var more []*domain.Game
			more, err = s.newest(v, domain.GameFilter{Player: me.Name, Status: status}, 2*shownOwnGames)
			games = append(games, more...)
		}
	}
	for _, g := range games {
		if mine := g.MarkOf(me); !slices.ContainsFunc(page.Mine, func(own ownGame) bool { return own.ID == g.ID }) {
			page.Mine = append(page.Mine, ownGame{g, g.Seat(mine.Other()).Name, g.Status == domain.Active && g.NextTurn() == mine})
		}
	}
	page.Waiting, page.More = waiting, len(page.Mine) > shownOwnGames
	page.Mine = page.Mine[:min(len(page.Mine), shownOwnGames)]
	return err
}

func (s *Site) newest(v *visit, filter domain.GameFilter, limit int) ([]*domain.Game, error) {
	page, err := s.service.Games(v.ctx, filter, domain.PageRequest{Limit: &limit})
	return page.Items, err
}

func (s *Site) newGame(v *visit) error {
	form := v.form()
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
	return v.openGame(s.service.CreateGame(v.ctx, v.Me(), request))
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

// nextGame goes to the next game that waits for the visitor, in the order of urgency, or
// to the front page.
func (s *Site) nextGame(v *visit) error {
	id, err := s.cfg.Parts.Agenda.Next(v.ctx, v.Me(), v.Field("after"))
	switch {
	case err != nil:
		return err
	case id == "":
		return v.redirect("/")
	}
	return v.redirect(gamePath(id))
}
