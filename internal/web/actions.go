package web

import (
	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

func (s *Site) move(v *visit) error {
	form := v.form()
	cell, ok := params.ParseCell(form.Text("cell"))
	ply := form.Int("ply")
	if !ok || form.Failure() != nil {
		return domain.Errorf(domain.CodeInvalidRequest, "Choose a cell on the board.")
	}
	game, _, err := s.service.Move(v.ctx, v.Me(), v.c.Param("id"), domain.MoveRequest{Cell: cell, Ply: ply})
	if domain.CodeOf(err) == domain.CodeStaleMove {
		return domain.Errorf(domain.CodeStaleMove, "The game had moved on. This is the board as it is now.")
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
		game, _, err = s.service.Rematch(v.ctx, v.Me(), id)
	case "undo":
		game, err = s.undo(v, id)
	default:
		err = domain.Errorf(domain.CodeInvalidRequest, "Choose one of the buttons.")
	}
	return v.openGame(game, false, err)
}

// undo goes on in a new game, since a log never shrinks, and resigns the old one.
func (s *Site) undo(v *visit, id string) (*domain.Game, error) {
	record, old, err := s.service.Record(v.ctx, id)
	if err != nil {
		return nil, err
	}
	mine := old.MarkOf(v.Me())
	ply, ok := undoPly(old, mine)
	if !ok || mine == "" {
		return nil, domain.Errorf(domain.CodeForbidden, "Only your own move against the computer can be taken back.")
	}
	game, err := s.branch(v, record, ply, old.Level, "undo "+id)
	if err == nil && !old.Over() {
		_, err = s.service.Resign(v.ctx, v.Me(), id)
	}
	return game, err
}

// playOn starts a game against the computer from a position of any game.
func (s *Site) playOn(v *visit) error {
	record, game, err := s.service.Record(v.ctx, v.c.Param("id"))
	if err != nil {
		return err
	}
	ply := v.form().Int("ply")
	if ply == nil || *ply < 0 || *ply > game.Board.Ply() || *ply == game.Board.Ply() && game.Board.Over() {
		return domain.Errorf(domain.CodeInvalidValue, "There is nothing to play from here. Step back to an earlier move first.")
	}
	game, err = s.branch(v, record, *ply, domain.Level(v.Field("level")), "")
	return v.openGame(game, false, err)
}

// branch starts a game against the computer after a record's first moves, with the
// visitor to move.
func (s *Site) branch(v *visit, from *domain.Record, ply int, level domain.Level, key string) (*domain.Game, error) {
	mine, first := from.First, "me"
	if ply%2 == 1 {
		mine, first = mine.Other(), "opponent"
	}
	game, _, err := s.service.CreateGame(v.ctx, v.Me(), domain.GameRequest{
		Opponent: domain.ComputerName, Level: level, Variant: requestFor(from.Variant),
		Mark: string(mine), First: first, Opening: from.Moves()[:ply], IdempotencyKey: key,
	})
	return game, err
}
