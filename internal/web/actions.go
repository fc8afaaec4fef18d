package web

import (
	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

var errNoCell = domain.Errorf(domain.CodeInvalidRequest, "Choose a cell on the board.")

func (s *Site) move(v *visit) error {
	id, form := v.c.Param("id"), v.form()
	text, ply := form.Text("cell"), form.Int("ply")
	cell, ok := params.ParseCell(text)
	if !ok { // A name depends on the board's height.
		game, err := s.service.Game(v.ctx, id)
		if err != nil {
			return err
		}
		cell, ok = params.ParseCellName(text, game.Variant)
	}
	if !ok || form.Failure() != nil {
		return errNoCell
	}
	game, _, err := s.service.Move(v.ctx, v.Me(), id, domain.MoveRequest{Cell: cell, Ply: ply})
	switch {
	case domain.CodeOf(err) == domain.CodeStaleMove:
		return domain.Errorf(domain.CodeStaleMove, "The game had moved on. This is the board as it is now.")
	case err == nil && v.scripted():
		return s.replyUpdates(v, id)
	}
	return v.openGame(game, false, err)
}

func (s *Site) join(v *visit) error {
	game, err := s.service.Join(v.ctx, v.Me(), v.c.Param("id"))
	return v.openGame(game, false, err)
}

// act does what one of a player's buttons says.
func (s *Site) act(v *visit) (err error) {
	id, form := v.c.Param("id"), v.form()
	action, seq := form.Word("action", "", "resign", "draw", "decline", "rematch", "undo"), form.Int("seq")
	var game *domain.Game
	switch action {
	case "resign":
		game, err = s.service.Resign(v.ctx, v.Me(), id)
	case "draw":
		game, err = s.service.OfferDraw(v.ctx, v.Me(), id, seq)
	case "decline":
		game, err = s.service.DeclineDraw(v.ctx, v.Me(), id, seq)
	case "rematch":
		game, _, err = s.cfg.Parts.Challenges.Rematch(v.ctx, v.Me(), id)
	case "undo":
		game, _, err = s.cfg.Parts.Practice.Undo(v.ctx, v.Me(), id)
	default:
		err = domain.Errorf(domain.CodeInvalidRequest, "Choose one of the buttons.")
	}
	return v.openGame(game, false, err)
}

// playOn starts a game against the computer from a position of any game.
func (s *Site) playOn(v *visit) error {
	record, _, err := s.service.Record(v.ctx, v.c.Param("id"))
	if err != nil {
		return err
	}
	ply := v.form().Int("ply")
	if ply == nil {
		return domain.Errorf(domain.CodeInvalidValue, "There is nothing to play from here. Step back to an earlier move first.")
	}
	game, err := s.cfg.Parts.Practice.PlayOn(v.ctx, v.Me(), record, *ply, domain.Level(v.Field("level")))
	return v.openGame(game, false, err)
}
