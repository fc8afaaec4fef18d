// Package password checks and hashes passwords.
//
// It may import only domain/game and internal/limit.
package password

import (
	"context"
	"unicode/utf8"

	"github.com/matthewhartstonge/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// The bounds of a password's length, in characters.
const (
	MinLength = 8
	MaxLength = 128
)

// costs are those that OWASP recommends for argon2id. Each hash records its own.
var costs = argon2.Config{
	Mode: argon2.ModeArgon2id, Version: argon2.Version13,
	MemoryCost: 19 << 10, TimeCost: 2, Parallelism: 1, SaltLength: 16, HashLength: 32,
}

// Hasher hashes passwords, a few at a time, since each takes a processor and 19 MiB.
type Hasher struct{ pool *limit.Pool }

// NewHasher returns a Hasher, which is safe for concurrent use.
func NewHasher() Hasher {
	return Hasher{limit.NewPool(limit.Size{Places: 2, Share: 1, Queue: 400}, "Too many passwords are being checked. Try again shortly.")}
}

// composed returns the bytes that are hashed. Keyboards differ in whether they compose accents.
func composed(password string) []byte { return []byte(norm.NFC.String(password)) }

// Check refuses a password that is too short or too long.
func Check(password string) error {
	if n := utf8.RuneCount(composed(password)); n < MinLength || n > MaxLength {
		return game.Errorf(game.CodeInvalidValue, "password must have %d to %d characters.", MinLength, MaxLength)
	}
	return nil
}

// Hash returns a salted argon2id hash as a PHC string.
func (h Hasher) Hash(ctx context.Context, password string) (string, error) {
	if err := Check(password); err != nil {
		return "", err
	}
	leave, err := h.pool.Enter(ctx)
	if err != nil {
		return "", err
	}
	defer leave()
	hash, err := costs.HashEncoded(composed(password))
	return string(hash), err
}

// Matches reports whether a password has a hash. It takes as long for an empty hash as for
// a wrong password, so that its time does not tell which accounts exist.
func (h Hasher) Matches(ctx context.Context, password, hash string) (bool, error) {
	leave, err := h.pool.Enter(ctx)
	if err != nil {
		return false, err
	}
	defer leave()
	if hash == "" {
		_, err := costs.HashEncoded(composed(password))
		return false, err
	}
	return argon2.VerifyEncoded(composed(password), []byte(hash))
}
