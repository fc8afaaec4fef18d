package account

import (
	"context"
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/password"
)

// Credentials ask for a token.
type Credentials struct {
	Name, Password string
	// ResetCode is a code from the operator. With it, Password is the new password.
	ResetCode string
	Address   string // the client's, for rate limits
}

var (
	errWrongLogin = &game.Error{Code: game.CodeUnauthorized, Detail: "The name or the password is wrong."}
	errWrongCode  = &game.Error{Code: game.CodeUnauthorized, Detail: "The name or the reset code is wrong, or the code was used or has expired."}
	errBadToken   = &game.Error{Code: game.CodeUnauthorized, Detail: "The token is unknown or was revoked."}
	errBanned     = &game.Error{Code: game.CodeForbidden, Detail: "This account is banned."}
)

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
		return Login{}, errBanned
	}
	login := Login{Player: player, Token: newToken()}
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
	login := Login{Player: player, Token: newToken()}
	change := PasswordChange{Player: player.Key, Hash: hash, Token: TokenDigest(login.Token), ResetCode: new(resetDigest(c.ResetCode))}
	// Only whoever has the right code learns of a ban.
	if err = conflictIs(errWrongCode, s.accounts.ChangePassword(ctx, change)); player.Banned && (err == nil || game.CodeOf(err) == game.CodeForbidden) {
		return Login{}, errBanned
	}
	return login, err
}

// resetDigest ignores letter case, spaces and dashes, since people copy codes by hand.
func resetDigest(code string) Digest {
	return DigestOf("reset", strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(code, "-", " "))), ""))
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
	if err := password.Check(req.Password); err != nil {
		return err
	}
	_, key, _ := ParseName(caller.Player.Name)
	if err := s.rates.LogIn(key, req.Address); err != nil {
		return err
	}
	old, matches, err := s.tryPassword(ctx, caller.Player, req.Current)
	switch {
	case err != nil:
		return err
	case old != "" && req.Current == "":
		return game.Errorf(game.CodeInvalidRequest, "current is missing: give the password that is set now.")
	case old != "" && !matches:
		return game.Errorf(game.CodeForbidden, "The current password is wrong.")
	}
	hash, err := s.hasher.Hash(ctx, req.Password)
	if err != nil {
		return err
	}
	defer s.forgetTokens(caller.Player)
	change := PasswordChange{Player: caller.Player.Key, Hash: hash, Token: TokenDigest(caller.Token), OldHash: old}
	return conflictIs(errBadToken, s.accounts.ChangePassword(ctx, change))
}
