package domain

import (
	"context"
	"errors"
	"strings"
	"time"
)

// tokenCacheTime is how long a revoked token may go on working on another server.
const tokenCacheTime = 500 * time.Millisecond

// SignUp asks for a new account.
type SignUp struct {
	Name string
	// Password is optional. Without one, the first token is the only way in.
	Password   *string
	InviteCode string
	Address    string // the client's, for rate limits
}

// NewPlayer is an account to store, with its first token.
type NewPlayer struct {
	ID, Name, NameKey string
	PasswordHash      string
	Token             Digest
}

// Login is an account and one of its tokens.
type Login struct {
	Player Player
	Token  string
}

// Register creates an account.
func (s *Service) Register(ctx context.Context, req SignUp) (Login, error) {
	if err := s.quotas.signUps.take(network(req.Address)); err != nil {
		return Login{}, err
	}
	// Digests are compared, so the time taken tells nothing of the code.
	if s.cfg.InviteCode != "" && digestOf(strings.TrimSpace(req.InviteCode)) != digestOf(s.cfg.InviteCode) {
		return Login{}, Errorf(CodeForbidden, "Sign-up needs the right invite code (invite_code). Ask whoever runs this server.")
	}
	name, key, err := parseName(req.Name)
	if err != nil {
		return Login{}, err
	}
	if key == ComputerName || key == DeletedName {
		return Login{}, Errorf(CodeNameTaken, "The name %q is reserved.", name)
	}
	token := newToken()
	account := NewPlayer{ID: newID(), Name: name, NameKey: key, Token: tokenDigest(token)}
	if req.Password != nil {
		if account.PasswordHash, err = s.hashPassword(ctx, *req.Password); err != nil {
			return Login{}, err
		}
	}
	player, err := s.cfg.Players.CreatePlayer(ctx, account)
	if errors.Is(err, ErrConflict) {
		return Login{}, Errorf(CodeNameTaken, "The name %q is taken.", name)
	}
	return Login{Player: player, Token: token}, err
}

type cachedToken struct {
	player  Player
	expires time.Time
}

// Authenticate returns the account that a token belongs to.
func (s *Service) Authenticate(ctx context.Context, token string) (Player, error) {
	digest, asked := tokenDigest(token), time.Now()
	if cached, ok := s.tokens.Get(digest); ok && asked.Before(cached.expires) {
		return cached.player, nil
	}
	player, err := s.cfg.Players.PlayerByToken(ctx, digest)
	switch {
	case CodeOf(err) == CodeNotFound:
		return Player{}, errBadToken
	case err != nil:
		return Player{}, err
	case player.Banned:
		return Player{}, errBanned
	}
	s.tokens.Add(digest, cachedToken{player: player, expires: asked.Add(tokenCacheTime)})
	return player, nil
}

// Player finds an account by name. A name that cannot exist is not found.
func (s *Service) Player(ctx context.Context, name string) (Player, error) {
	_, key, err := parseName(name)
	if err != nil {
		return Player{}, errNoPlayer
	}
	player, err := s.cfg.Players.PlayerByName(ctx, key)
	if CodeOf(err) == CodeNotFound {
		return Player{}, errNoPlayer
	}
	return player, err
}
