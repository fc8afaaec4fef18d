package sso

import (
	"context"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Identity is all by which a person is matched to an account.
type Identity struct{ Issuer, Subject string }

// Person is someone for whom the provider has vouched.
type Person struct {
	Identity
	// Name is a suggestion for their account's, or "".
	Name string
}

// PendingLink lets one log-in of a player link their account, from the browser that holds a secret.
type PendingLink struct {
	Player        int32
	Secret, Token account.Digest
}

// Store keeps identities, and for the time of Validity the steps that lead to one.
type Store interface {
	// LogIn finds an identity's account, or answers CodeNotFound. It stores the token unless the account is banned.
	LogIn(ctx context.Context, id Identity, token account.Digest) (game.Player, error)

	// StartSignUp replaces any earlier pending sign-up of that person.
	StartSignUp(ctx context.Context, secret account.Digest, person Person) error
	// SuggestedName returns ErrExpired if no sign-up is pending.
	SuggestedName(ctx context.Context, secret account.Digest) (string, error)
	// FinishSignUp returns ErrExpired, or ErrConflict if the name is taken, which leaves the sign-up pending.
	FinishSignUp(ctx context.Context, secret account.Digest, player account.NewPlayer) (game.Player, error)

	// StartLink replaces any earlier pending link of that player.
	StartLink(ctx context.Context, link PendingLink) error
	// FinishLink returns ErrExpired, or ErrLinked if the identity or the account has a link already.
	FinishLink(ctx context.Context, link PendingLink, id Identity) error
	Linked(ctx context.Context, player int32, issuer string) (bool, error)
	// Unlink returns ErrConflict if the player has no password.
	Unlink(ctx context.Context, player int32, issuer string) error
}
