package account

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// PlayerStore keeps accounts. Look-ups answer CodeNotFound for no match.
type PlayerStore interface {
	// CreatePlayer returns ErrConflict if the name is taken.
	CreatePlayer(ctx context.Context, player NewPlayer) (game.Player, error)
	PlayerByName(ctx context.Context, nameKey string) (game.Player, error)
	PlayerByToken(ctx context.Context, token Digest) (game.Player, error)
}

// NewPlayer is an account to store, with its first token.
type NewPlayer struct {
	ID, Name, NameKey string
	PasswordHash      string
	Token             Digest
}

// Store changes accounts and their tokens.
type Store interface {
	// PasswordHash returns "" for an account with no password.
	PasswordHash(ctx context.Context, player int32) (string, error)
	// AddToken returns ErrConflict unless the password hash is still this one.
	AddToken(ctx context.Context, player int32, passwordHash string, token Digest) error
	RevokeToken(ctx context.Context, token Digest) error
	// ChangePassword returns ErrConflict if the change's condition does not hold. It may
	// refuse a banned player's valid reset code with CodeForbidden, which keeps the code.
	ChangePassword(ctx context.Context, change PasswordChange) error
	// StartReset removes the password and all tokens, and stores the code.
	StartReset(ctx context.Context, player int32, code Digest, validFor time.Duration) error
	SetBanned(ctx context.Context, player int32, banned bool) error
	// DeletePlayer frees the name, and makes the player's unfinished games due.
	DeletePlayer(ctx context.Context, player int32) error
}

// PasswordChange sets a password, and leaves the player with one token.
type PasswordChange struct {
	Player int32
	Hash   string
	Token  Digest
	// ResetCode, if set, must be the player's valid code. Otherwise OldHash must
	// be the present hash, and Token one of the player's.
	ResetCode *Digest
	OldHash   string
}
