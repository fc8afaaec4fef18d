// Package account signs players up and in, and keeps their names, passwords and tokens.
//
// It may import domain/game, internal/limit and internal/password.
package account

import (
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/password"
)

const tokenCacheSize = 10_000

// Service is all that can be done to accounts. It is safe for concurrent use.
type Service struct {
	// NewTokenTimeout bounds the look-up of a new token together with its wait. Zero means 4 s.
	NewTokenTimeout time.Duration

	players    PlayerStore
	accounts   Store
	roles      RoleStore // nil if the store has none
	rates      limit.Rates
	inviteCode string
	hasher     password.Hasher
	tokens     *lru.Cache[Digest, cachedToken]
	// newTokens admits the look-ups of tokens that are not in the cache.
	newTokens *limit.Pool
}

// New returns a Service. An invite code, unless it is "", is needed to sign up.
func New(players PlayerStore, accounts Store, rates limit.Rates, inviteCode string) *Service {
	tokens, _ := lru.New[Digest, cachedToken](tokenCacheSize) // Fails only for a size below 1.
	var roles RoleStore
	if own, ok := accounts.(interface{ Roles() RoleStore }); ok {
		roles = own.Roles()
	}
	return &Service{
		players: players, accounts: accounts, roles: roles, rates: rates, inviteCode: strings.TrimSpace(inviteCode),
		hasher: password.NewHasher(), tokens: tokens,
		newTokens: limit.NewPool(limit.Size{Places: 4, Share: 2, Queue: 20_000}, "The server is busy checking tokens. Try again shortly."),
	}
}
