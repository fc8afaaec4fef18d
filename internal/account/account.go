// Package account signs players up and in, and keeps their names, passwords and tokens.
//
// It may import domain/game, internal/limit and internal/password.
package account

import (
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/password"
)

const tokenCacheSize = 10_000

// Service is all that can be done to accounts. It is safe for concurrent use.
type Service struct {
	players    PlayerStore
	accounts   Store
	rates      limit.Rates
	inviteCode string
	hasher     password.Hasher
	tokens     *lru.Cache[Digest, cachedToken]
}

// New returns a Service. An invite code, unless it is "", is needed to sign up.
func New(players PlayerStore, accounts Store, rates limit.Rates, inviteCode string) *Service {
	tokens, _ := lru.New[Digest, cachedToken](tokenCacheSize) // Fails only for a size below 1.
	return &Service{
		players: players, accounts: accounts, rates: rates, inviteCode: strings.TrimSpace(inviteCode),
		hasher: password.NewHasher(), tokens: tokens,
	}
}
