package domain

import "context"

// Register creates an account.
func (s *Service) Register(ctx context.Context, req SignUp) (Login, error) {
	return s.accounts.Register(ctx, req)
}

// LogIn returns a new token for a name and a password.
func (s *Service) LogIn(ctx context.Context, c Credentials) (Login, error) {
	return s.accounts.LogIn(ctx, c)
}

// Authenticate returns the account that a token belongs to.
func (s *Service) Authenticate(ctx context.Context, token string) (Player, error) {
	return s.accounts.Authenticate(ctx, token)
}

// AdmitWrite counts a write against the rate limits of its player and address.
func (s *Service) AdmitWrite(caller Player, address string) error {
	return s.rates.Write(caller.ID, address)
}

// Player finds an account by name. A name that cannot exist is not found.
func (s *Service) Player(ctx context.Context, name string) (Player, error) {
	return s.accounts.Player(ctx, name)
}

// HasPassword reports whether a player can log in again.
func (s *Service) HasPassword(ctx context.Context, player Player) (bool, error) {
	return s.accounts.HasPassword(ctx, player)
}

// SetPassword sets the caller's password and revokes their other tokens.
func (s *Service) SetPassword(ctx context.Context, caller Login, req PasswordRequest) error {
	return s.accounts.SetPassword(ctx, caller, req)
}

// IssueToken gives a player who is logged in one more token, as for a bot.
func (s *Service) IssueToken(ctx context.Context, caller Login) (string, error) {
	return s.accounts.IssueToken(ctx, caller)
}

// LogOut revokes a token.
func (s *Service) LogOut(ctx context.Context, token string) error {
	return s.accounts.LogOut(ctx, token)
}

// ResetPlayer removes a player's password and tokens, and returns a code that
// sets a new password once.
func (s *Service) ResetPlayer(ctx context.Context, name string) (string, error) {
	return s.accounts.Reset(ctx, name)
}

// SetBanned bans a player or lifts the ban. A banned player cannot log in, play
// or be challenged, and is left out of tables. Their games stay.
func (s *Service) SetBanned(ctx context.Context, name string, banned bool) error {
	return s.accounts.SetBanned(ctx, name, banned)
}

// DeleteAccount removes the caller's name and tokens. Their unfinished games are
// resigned, and all their games stay, under DeletedName.
func (s *Service) DeleteAccount(ctx context.Context, caller Player) error {
	if err := s.accounts.Delete(ctx, caller); err != nil {
		return err
	}
	// The games are due now, so whatever this leaves undone, the sweeper does.
	if err := s.sweep(ctx); err != nil {
		s.cfg.Logger.WarnContext(ctx, "left a deleted account's games to the sweeper", "error", err)
	}
	return nil
}
