package domain

import (
	"context"
	"errors"
	"strings"
	"time"
)

// AccountStore changes accounts and their tokens.
type AccountStore interface {
	// PasswordHash returns "" for an account with no password.
	PasswordHash(ctx context.Context, player int32) (string, error)
	// AddToken returns ErrConflict unless the password hash is still this one.
	AddToken(ctx context.Context, player int32, passwordHash string, token Digest) error
	RevokeToken(ctx context.Context, token Digest) error
	// ChangePassword returns ErrConflict if the change's condition does not hold.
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

// Credentials ask for a token.
type Credentials struct {
	Name, Password string
	// ResetCode is a code from the operator. With it, Password is the new password.
	ResetCode string
	Address   string // the client's, for rate limits
}

var (
	errWrongLogin = &Error{Code: CodeUnauthorized, Detail: "The name or the password is wrong."}
	errWrongCode  = &Error{Code: CodeUnauthorized, Detail: "The name or the reset code is wrong, or the code was used or has expired."}
	errBadToken   = &Error{Code: CodeUnauthorized, Detail: "The token is unknown or was revoked."}
	errBanned     = &Error{Code: CodeForbidden, Detail: "This account is banned."}
)

// LogIn returns a new token for a name and a password.
func (s *Service) LogIn(ctx context.Context, c Credentials) (Login, error) {
	_, key, _ := parseName(c.Name) // A name that cannot exist is one that is not found.
	if err := s.quotas.login(key, c.Address); err != nil {
		return Login{}, err
	}
	player, err := s.Player(ctx, c.Name)
	if err != nil && CodeOf(err) != CodeNotFound {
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
	return login, conflictIs(errWrongLogin, s.cfg.Accounts.AddToken(ctx, player.Key, hash, tokenDigest(login.Token)))
}

func (s *Service) tryPassword(ctx context.Context, player Player, password string) (hash string, matches bool, err error) {
	if hash, err = s.cfg.Accounts.PasswordHash(ctx, player.Key); err != nil {
		return "", false, err
	}
	matches, err = s.passwordMatches(ctx, password, hash)
	return hash, matches, err
}

// redeem sets a new password with a reset code, and logs in.
func (s *Service) redeem(ctx context.Context, player Player, c Credentials) (Login, error) {
	hash, err := s.hashPassword(ctx, c.Password)
	if err != nil {
		return Login{}, err
	}
	if player.Banned {
		return Login{}, errBanned
	}
	login := Login{Player: player, Token: newToken()}
	change := PasswordChange{Player: player.Key, Hash: hash, Token: tokenDigest(login.Token), ResetCode: new(resetDigest(c.ResetCode))}
	return login, conflictIs(errWrongCode, s.cfg.Accounts.ChangePassword(ctx, change))
}

// resetDigest ignores letter case, spaces and dashes, since people copy codes by hand.
func resetDigest(code string) Digest {
	return digestOf("reset", strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(code, "-", " "))), ""))
}

func conflictIs(refusal, err error) error {
	if errors.Is(err, ErrConflict) {
		return refusal
	}
	return err
}

// HasPassword reports whether a player can log in again.
func (s *Service) HasPassword(ctx context.Context, player Player) (bool, error) {
	hash, err := s.cfg.Accounts.PasswordHash(ctx, player.Key)
	return hash != "", err
}

// IssueToken gives a player who is logged in one more token, as for a bot.
func (s *Service) IssueToken(ctx context.Context, caller Login) (string, error) {
	hash, err := s.cfg.Accounts.PasswordHash(ctx, caller.Player.Key)
	if err != nil {
		return "", err
	}
	// Checked afresh and after the hash, so that a token which a new password has
	// just revoked cannot get another.
	s.tokens.Remove(tokenDigest(caller.Token))
	if _, err := s.Authenticate(ctx, caller.Token); err != nil {
		return "", err
	}
	token := newToken()
	return token, conflictIs(errBadToken, s.cfg.Accounts.AddToken(ctx, caller.Player.Key, hash, tokenDigest(token)))
}

// LogOut revokes a token.
func (s *Service) LogOut(ctx context.Context, token string) error {
	defer s.tokens.Remove(tokenDigest(token))
	return s.cfg.Accounts.RevokeToken(ctx, tokenDigest(token))
}

// PasswordRequest asks to set the caller's password.
type PasswordRequest struct {
	Password string
	Current  string // needed if a password is set
	Address  string // the client's, for rate limits
}

// SetPassword sets the caller's password and revokes their other tokens.
func (s *Service) SetPassword(ctx context.Context, caller Login, req PasswordRequest) error {
	if err := checkPassword(req.Password); err != nil {
		return err
	}
	_, key, _ := parseName(caller.Player.Name)
	if err := s.quotas.login(key, req.Address); err != nil {
		return err
	}
	old, matches, err := s.tryPassword(ctx, caller.Player, req.Current)
	switch {
	case err != nil:
		return err
	case old != "" && req.Current == "":
		return Errorf(CodeInvalidRequest, "current is missing: give the password that is set now.")
	case old != "" && !matches:
		return Errorf(CodeForbidden, "The current password is wrong.")
	}
	hash, err := s.hashPassword(ctx, req.Password)
	if err != nil {
		return err
	}
	defer s.forgetTokens(caller.Player)
	change := PasswordChange{Player: caller.Player.Key, Hash: hash, Token: tokenDigest(caller.Token), OldHash: old}
	return conflictIs(errBadToken, s.cfg.Accounts.ChangePassword(ctx, change))
}

// forgetTokens makes a revocation hold at once on this server.
func (s *Service) forgetTokens(player Player) {
	for _, digest := range s.tokens.Keys() {
		if cached, ok := s.tokens.Peek(digest); ok && cached.player.Key == player.Key {
			s.tokens.Remove(digest)
		}
	}
}

// DeleteAccount removes the caller's name and tokens. Their unfinished games are
// resigned, and all their games stay, under DeletedName.
func (s *Service) DeleteAccount(ctx context.Context, caller Player) error {
	if err := s.cfg.Accounts.DeletePlayer(ctx, caller.Key); err != nil {
		return err
	}
	s.forgetTokens(caller)
	// The games are due now, so whatever this leaves undone, the sweeper does.
	if err := s.sweep(ctx); err != nil {
		s.cfg.Logger.WarnContext(ctx, "left a deleted account's games to the sweeper", "error", err)
	}
	return nil
}
