// Package admin holds the operator's actions. Each takes an actor, and does nothing
// unless that actor may administer the server.
//
// It may import domain and internal/access.
package admin

import (
	"context"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
)

// Service does the operator's actions on a server's games and accounts.
type Service struct{ Games *domain.Service }

// Reset removes a player's password and tokens, and returns a code that sets a new password once.
func (s Service) Reset(ctx context.Context, actor access.Actor, name string) (code string, err error) {
	if err := actor.MayAdminister(); err != nil {
		return "", err
	}
	return s.Games.ResetPlayer(ctx, name)
}

// SetBanned bans a player or lifts the ban.
func (s Service) SetBanned(ctx context.Context, actor access.Actor, name string, banned bool) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	return s.Games.SetBanned(ctx, name, banned)
}

// Decide ends an unfinished game. The winner is a mark, a player's name, or "" for a draw.
func (s Service) Decide(ctx context.Context, actor access.Actor, id, winner string) (*domain.Game, error) {
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	return s.Games.Decide(ctx, id, winner)
}

// Abort ends an unfinished game with no result.
func (s Service) Abort(ctx context.Context, actor access.Actor, id string) (*domain.Game, error) {
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	return s.Games.Abort(ctx, id)
}

// Void takes a game out of every table. It reports false if the game was aborted already.
func (s Service) Void(ctx context.Context, actor access.Actor, id string) (bool, error) {
	if err := actor.MayAdminister(); err != nil {
		return false, err
	}
	return s.Games.Void(ctx, id)
}

// VoidPlayer voids all of a player's games and imports, and counts them.
func (s Service) VoidPlayer(ctx context.Context, actor access.Actor, name string) (int, error) {
	if err := actor.MayAdminister(); err != nil {
		return 0, err
	}
	return s.Games.VoidPlayer(ctx, name)
}
