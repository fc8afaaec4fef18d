package sso

import (
	"context"
	"errors"
	"net/url"

	"golang.org/x/oauth2"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// ErrLinked refuses a second link of an identity or of an account.
var ErrLinked = game.Errorf(game.CodeForbidden, "That log-in belongs to another account here, or this account is linked already. Unlink it first.")

// StartLink returns the provider's page to which a player must go to link their account.
// It needs their current password, if they have one.
func (s *Service) StartLink(ctx context.Context, caller account.Login, current string, trip Trip) (string, error) {
	if err := s.accounts.RefuseManaged(ctx, caller.Player, "be linked to a provider"); err != nil {
		return "", err
	}
	if err := s.accounts.CheckCurrent(ctx, caller.Player, current, trip.Address); err != nil {
		return "", err
	}
	// The provider is to ask who this is, since a shared computer may still be logged in there as someone else.
	page, err := s.provider.destination(ctx, trip, oauth2.SetAuthURLParam("prompt", "login"))
	if err != nil {
		return "", err
	}
	return page, s.store.StartLink(ctx, pendingLink(caller, trip))
}

// FinishLink takes the query with which a player came back, and links their account.
func (s *Service) FinishLink(ctx context.Context, caller account.Login, trip Trip, answer url.Values) error {
	person, err := s.identify(ctx, trip, answer)
	if err != nil {
		return err
	}
	return s.store.FinishLink(ctx, pendingLink(caller, trip), person.Identity)
}

func pendingLink(caller account.Login, trip Trip) PendingLink {
	return PendingLink{Player: caller.Player.Key, Secret: trip.Secret.stored(), Token: account.TokenDigest(caller.Token)}
}

// Linked reports whether a player can log in through the provider.
func (s *Service) Linked(ctx context.Context, player game.Player) (bool, error) {
	return s.store.Linked(ctx, player.Key, s.provider.Issuer)
}

// Unlink removes a player's link. They must give their password, which shows that they can still log in.
func (s *Service) Unlink(ctx context.Context, player game.Player, current, address string) error {
	if err := s.accounts.CheckCurrent(ctx, player, current, address); err != nil {
		return err
	}
	err := s.store.Unlink(ctx, player.Key, s.provider.Issuer)
	if errors.Is(err, game.ErrConflict) {
		return game.Errorf(game.CodeForbidden, "Set a password first, or you could not log in again.")
	}
	return err
}
