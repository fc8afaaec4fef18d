package domain

import (
	"context"
	"strings"
	"time"
)

// ResetValidity is how long a reset code can be used.
const ResetValidity = 7 * 24 * time.Hour

// ResetPlayer removes a player's password and tokens, and returns a code that
// sets a new password once.
func (s *Service) ResetPlayer(ctx context.Context, name string) (string, error) {
	player, err := s.person(ctx, name)
	if err != nil {
		return "", err
	}
	id := newID()
	code := strings.Join([]string{id[:4], id[4:8], id[8:12], id[12:]}, "-")
	return code, s.cfg.Accounts.StartReset(ctx, player.Key, resetDigest(code), ResetValidity)
}

// SetBanned bans a player or lifts the ban. A banned player cannot log in, play
// or be challenged, and is left out of tables. Their games stay.
func (s *Service) SetBanned(ctx context.Context, name string, banned bool) error {
	player, err := s.person(ctx, name)
	if err != nil {
		return err
	}
	return s.cfg.Accounts.SetBanned(ctx, player.Key, banned)
}

func (s *Service) person(ctx context.Context, name string) (Player, error) {
	player, err := s.Player(ctx, name)
	if err == nil && player.Name == ComputerName {
		return Player{}, Errorf(CodeForbidden, "The computer is not an account.")
	}
	return player, err
}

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
	_, wanted, err := parseName(text)
	for _, mark := range [...]Mark{X, O} {
		if _, key, _ := parseName(g.Seat(mark).Name); err == nil && key == wanted {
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
