package domain

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/account"
)

// Decide ends a game by the operator's ruling. The winner is a mark, a player's
// name, or "" for a draw.
func (s *Service) Decide(ctx context.Context, id, winner string) (*Game, error) {
	game, _, err := s.act(ctx, id, func(t *turn) error {
		mark, err := sideNamed(t.game, winner)
		if err != nil {
			return err
		}
		return t.add(Entry{Kind: KindDecision, Mark: mark})
	})
	return game, err
}

// sideNamed reads a mark or, failing that, the name of one of the players.
func sideNamed(g *Game, text string) (Mark, error) {
	if mark, err := ParseWord("winner", text, X, O, ""); err == nil {
		return mark, nil
	}
	_, wanted, err := account.ParseName(text)
	for _, mark := range [...]Mark{X, O} {
		if _, key, _ := account.ParseName(g.Seat(mark).Name); err == nil && key == wanted {
			return mark, nil
		}
	}
	return "", Errorf(CodeInvalidValue, "The winner must be X (%s) or O (%s), not %.40q.", g.X.Name, g.O.Name, text)
}

// Abort ends an unfinished game by the operator's ruling, with no result.
func (s *Service) Abort(ctx context.Context, id string) (*Game, error) {
	game, _, err := s.act(ctx, id, func(t *turn) error {
		if t.game.Over() {
			return errGameOver
		}
		return t.add(Entry{Kind: KindVoid})
	})
	return game, err
}
