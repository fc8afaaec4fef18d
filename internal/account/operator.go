package account

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// ResetValidity is how long a reset code can be used.
const ResetValidity = 7 * 24 * time.Hour

// Reset removes a player's password and tokens, and returns a code that
// sets a new password once.
func (s *Service) Reset(ctx context.Context, name string) (string, error) {
	player, err := s.Person(ctx, name)
	if err != nil {
		return "", err
	}
	code, digest := NewResetCode()
	return code, s.accounts.StartReset(ctx, player.Key, digest, ResetValidity)
}

// SetBanned bans a player or lifts the ban. A banned player cannot log in, play
// or be challenged, and is left out of tables. Their games stay.
func (s *Service) SetBanned(ctx context.Context, name string, banned bool) error {
	player, err := s.Person(ctx, name)
	if err != nil {
		return err
	}
	return s.accounts.SetBanned(ctx, player.Key, banned)
}

// Person finds an account by name, and refuses the computer's.
func (s *Service) Person(ctx context.Context, name string) (game.Player, error) {
	player, err := s.Player(ctx, name)
	if err == nil && player.Name == game.ComputerName {
		return game.Player{}, game.Errorf(game.CodeForbidden, "The computer is not an account.")
	}
	return player, err
}
