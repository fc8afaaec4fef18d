package account

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// tokenCacheTime is how long a revoked token may go on working on another server.
	tokenCacheTime         = 500 * time.Millisecond
	defaultNewTokenTimeout = 4 * time.Second
)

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
	lookUp := s.players.PlayerByToken
	if cached, ok := s.tokens.Get(digest); !ok {
		lookUp = s.lookUpNewToken
	} else if asked.Before(cached.expires) {
		return cached.player, nil
	}
	player, err := lookUp(ctx, digest)
	switch {
	case game.CodeOf(err) == game.CodeNotFound:
		s.tokens.Remove(digest)
		return game.Player{}, errBadToken
	case err != nil:
		return game.Player{}, err
	case player.Banned:
		s.tokens.Remove(digest)
		return game.Player{}, ErrBanned
	}
	s.tokens.Add(digest, cachedToken{player: player, expires: asked.Add(tokenCacheTime)})
	return player, nil
}

// lookUpNewToken finds a token that has not worked here lately. Anyone can send any number
// of those, so only a few at a time may use the connections that moves need.
func (s *Service) lookUpNewToken(ctx context.Context, digest Digest) (game.Player, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(s.NewTokenTimeout, defaultNewTokenTimeout))
	defer cancel()
	leave, err := s.newTokens.Enter(ctx)
	if err != nil {
		return game.Player{}, err
	}
	defer leave()
	return s.players.PlayerByToken(ctx, digest)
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
	token := NewToken()
	return token, conflictIs(errBadToken, s.accounts.AddToken(ctx, caller.Player.Key, hash, TokenDigest(token)))
}

// LogOut revokes a token.
func (s *Service) LogOut(ctx context.Context, token string) error {
	defer s.tokens.Remove(TokenDigest(token))
	return s.accounts.RevokeToken(ctx, TokenDigest(token))
}

// Forget makes a revocation, a ban or a new name hold at once on this server.
func (s *Service) Forget(players ...game.Player) {
	for _, digest := range s.tokens.Keys() {
		if cached, ok := s.tokens.Peek(digest); ok && slices.ContainsFunc(players, func(p game.Player) bool { return p.Key == cached.player.Key }) {
			s.tokens.Remove(digest)
		}
	}
}
