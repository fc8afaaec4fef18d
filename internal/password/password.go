// Package password checks and hashes passwords.
//
// It may import only domain/game and internal/limit.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// The bounds of a password's length, in characters.
const (
	MinLength = 8
	MaxLength = 128
)

const (
	// OWASP's recommended costs for argon2id. Each hash records its own.
	argonMemoryKiB = 19 << 10
	argonPasses    = 2
	argonCosts     = "m=%d,t=%d,p=1"
)

// Hasher hashes passwords, a few at a time, since each takes a processor and much memory.
type Hasher struct{ pool *limit.Pool }

// NewHasher returns a Hasher, which is safe for concurrent use.
func NewHasher() Hasher {
	return Hasher{limit.NewPool(limit.Size{Places: 2, Share: 1, Queue: 400}, "Too many passwords are being checked. Try again shortly.")}
}

// Check refuses a password that is too short or too long.
func Check(password string) error {
	n := utf8.RuneCountInString(norm.NFC.String(password))
	if n < MinLength || n > MaxLength {
		return game.Errorf(game.CodeInvalidValue, "password must have %d to %d characters.", MinLength, MaxLength)
	}
	return nil
}

// Hash returns an argon2id hash as a PHC string.
func (h Hasher) Hash(ctx context.Context, password string) (string, error) {
	if err := Check(password); err != nil {
		return "", err
	}
	return h.hashWith(ctx, password, []byte(rand.Text()), argonMemoryKiB, argonPasses)
}

func (h Hasher) hashWith(ctx context.Context, password string, salt []byte, memory, passes uint32) (string, error) {
	leave, err := h.pool.Enter(ctx)
	if err != nil {
		return "", err
	}
	defer leave()
	// Keyboards differ in whether they compose accents.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, passes, memory, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+argonCosts+"$%s$%s", argon2.Version, memory, passes, encode(salt), encode(key)), nil
}

// Matches takes as long for no hash as for a wrong password, so that its
// time does not tell which accounts exist.
func (h Hasher) Matches(ctx context.Context, password, hash string) (bool, error) {
	var salt []byte
	var memory, passes uint32 = argonMemoryKiB, argonPasses
	if parts := strings.Split(hash, "$"); len(parts) == 6 {
		var saltErr error
		salt, saltErr = base64.RawStdEncoding.DecodeString(parts[4])
		if _, err := fmt.Sscanf(parts[3], argonCosts, &memory, &passes); err != nil || saltErr != nil {
			return false, errors.New("a stored password hash is damaged")
		}
	}
	again, err := h.hashWith(ctx, password, salt, memory, passes)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}
