package account

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/password"
)

// Credentials ask for a token.
type Credentials struct {
	Name, Password string
	// ResetCode is a code from the operator or from a mail. With it, Password is the new password.
	ResetCode string
	Address   string // the client's, for rate limits
}

var (
	errWrongLogin = &game.Error{Code: game.CodeUnauthorized, Detail: "The name or the password is wrong."}
	errWrongCode  = &game.Error{Code: game.CodeUnauthorized, Detail: "The name or the reset code is wrong, or the code was used or has expired."}
	errBadToken   = &game.Error{Code: game.CodeUnauthorized, Detail: "The token is unknown or was revoked."}
)

// ErrBanned refuses a banned player.
var ErrBanned = &game.Error{Code: game.CodeForbidden, Detail: "This account is banned."}

// AdmitLogIn counts a log-in that names no account against its address's limit.
func (s *Service) AdmitLogIn(address string) error { return s.rates.LogInFrom(address) }

// LogIn returns a new token for a name and a password.
func (s *Service) LogIn(ctx context.Context, c Credentials) (Login, error) {
	_, key, _ := ParseName(c.Name) // A name that cannot exist is one that is not found.
	if err := s.rates.LogIn(key, c.Address); err != nil {
		return Login{}, err
	}
	player, err := s.Player(ctx, c.Name)
	if err != nil && game.CodeOf(err) != game.CodeNotFound {
		return Login{}, err
	}
	if c.ResetCode != "" {
		return s.redeem(ctx, player, c)
	}
	hash, matches, err := s.tryPassword(ctx, player, c.Password)
	switch {
	case err != nil:
		return Login{}, err
	case !matches:
		return Login{}, errWrongLogin
	case player.Banned:
		return Login{}, ErrBanned
	}
	login := Login{Player: player, Token: NewToken()}
	return login, conflictIs(errWrongLogin, s.accounts.AddToken(ctx, player.Key, hash, TokenDigest(login.Token)))
}

func (s *Service) tryPassword(ctx context.Context, player game.Player, guess string) (hash string, matches bool, err error) {
	if hash, err = s.accounts.PasswordHash(ctx, player.Key); err != nil {
		return "", false, err
	}
	matches, err = s.hasher.Matches(ctx, guess, hash)
	return hash, matches, err
}

// redeem sets a new password with a reset code, and logs in.
func (s *Service) redeem(ctx context.Context, player game.Player, c Credentials) (Login, error) {
	hash, err := s.hasher.Hash(ctx, c.Password)
	if err != nil {
		return Login{}, err
	}
	login := Login{Player: player, Token: NewToken()}
	change := PasswordChange{Player: player.Key, Hash: hash, Token: TokenDigest(login.Token), ResetCode: new(resetDigest(c.ResetCode))}
	// Only whoever has the right code learns of a ban.
	if err = conflictIs(errWrongCode, s.accounts.ChangePassword(ctx, change)); player.Banned && (err == nil || game.CodeOf(err) == game.CodeForbidden) {
		return Login{}, ErrBanned
	}
	return login, err
}

func conflictIs(refusal, err error) error {
	if errors.Is(err, game.ErrConflict) {
		return refusal
	}
	return err
}

// HasPassword reports whether a player can log in again.
func (s *Service) HasPassword(ctx context.Context, player game.Player) (bool, error) {
	hash, err := s.accounts.PasswordHash(ctx, player.Key)
	return hash != "", err
}

// PasswordRequest asks to set the caller's password.
type PasswordRequest struct {
	Password string
	Current  string // needed if a password is set
	Address  string // the client's, for rate limits
}

// SetPassword sets the caller's password and revokes their other tokens.
func (s *Service) SetPassword(ctx context.Context, caller Login, req PasswordRequest) error {
	if err := s.RefuseManaged(ctx, caller.Player, "change its password"); err != nil {
		return err
	}
	if err := password.Check(req.Password); err != nil {
		return err
	}
	old, err := s.checkCurrent(ctx, caller.Player, req.Current, req.Address)
	if err != nil {
		return err
	}
	hash, err := s.hasher.Hash(ctx, req.Password)
	if err != nil {
		return err
	}
	defer s.Forget(caller.Player)
	change := PasswordChange{Player: caller.Player.Key, Hash: hash, Token: TokenDigest(caller.Token), OldHash: old}
	return conflictIs(errBadToken, s.accounts.ChangePassword(ctx, change))
}

// CheckCurrent refuses a caller who has a password and does not give it. It counts as a log-in.
func (s *Service) CheckCurrent(ctx context.Context, caller game.Player, current, address string) error {
	_, err := s.checkCurrent(ctx, caller, current, address)
	return err
}

func (s *Service) checkCurrent(ctx context.Context, caller game.Player, current, address string) (hash string, err error) {
	_, key, _ := ParseName(caller.Name)
	if err := s.rates.LogIn(key, address); err != nil {
		return "", err
	}
	hash, matches, err := s.tryPassword(ctx, caller, current)
	switch {
	case err != nil:
		return "", err
	case hash != "" && current == "":
		return "", game.Errorf(game.CodeInvalidRequest, "current is missing: give the password that is set now.")
	case hash != "" && !matches:
		return "", game.Errorf(game.CodeForbidden, "The current password is wrong.")
	}
	return hash, nil
}
