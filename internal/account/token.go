package account

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// tokenCacheTime is how long a revoked token may go on working on another server.
const tokenCacheTime = 500 * time.Millisecond

// Login is an account and one of its tokens.
type Login struct {
	Player game.Player
	Token  string
}

type cachedToken struct {
	player  game.Player
	expires time.Time
}

// Authenticate returns the account that a token belongs to.
func (s *Service) Authenticate(ctx context.Context, token string) (game.Player, error) {
	digest, asked := TokenDigest(token), time.Now()
	if cached, ok := s.tokens.Get(digest); ok && asked.Before(cached.expires) {
		return cached.player, nil
	}
	player, err := s.players.PlayerByToken(ctx, digest)
	switch {
	case game.CodeOf(err) == game.CodeNotFound:
		return game.Player{}, errBadToken
	case err != nil:
		return game.Player{}, err
	case player.Banned:
		return game.Player{}, errBanned
	}
	s.tokens.Add(digest, cachedToken{player: player, expires: asked.Add(tokenCacheTime)})
	return player, nil
}

// IssueToken gives a player who is logged in one more token, as for a bot.
func (s *Service) IssueToken(ctx context.Context, caller Login) (string, error) {
	hash, err := s.accounts.PasswordHash(ctx, caller.Player.Key)
	if err != nil {
		return "", err
	}
	// Checked afresh and after the hash, so that a token which a new password has
	// just revoked cannot get another.
	s.tokens.Remove(TokenDigest(caller.Token))
	if _, err := s.Authenticate(ctx, caller.Token); err != nil {
		return "", err
	}
	token := newToken()
	return token, conflictIs(errBadToken, s.accounts.AddToken(ctx, caller.Player.Key, hash, TokenDigest(token)))
}

// LogOut revokes a token.
func (s *Service) LogOut(ctx context.Context, token string) error {
	defer s.tokens.Remove(TokenDigest(token))
	return s.accounts.RevokeToken(ctx, TokenDigest(token))
}

// forgetTokens makes a revocation hold at once on this server.
func (s *Service) forgetTokens(player game.Player) {
	for _, digest := range s.tokens.Keys() {
		if cached, ok := s.tokens.Peek(digest); ok && cached.player.Key == player.Key {
			s.tokens.Remove(digest)
		}
	}
}
