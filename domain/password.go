package domain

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
)

const (
	minPasswordLength = 8
	maxPasswordLength = 128

	// OWASP's recommended costs for argon2id. Each hash records its own.
	argonMemoryKiB = 19 << 10
	argonPasses    = 2
	argonCosts     = "m=%d,t=%d,p=1"

	maxHashesAtOnce  = 2
	maxHashesWaiting = 200
)

func checkPassword(password string) error {
	n := utf8.RuneCountInString(norm.NFC.String(password))
	if n < minPasswordLength || n > maxPasswordLength {
		return Errorf(CodeInvalidValue, "password must have %d to %d characters.", minPasswordLength, maxPasswordLength)
	}
	return nil
}

// hashPassword returns an argon2id hash as a PHC string.
func (s *Service) hashPassword(ctx context.Context, password string) (string, error) {
	if err := checkPassword(password); err != nil {
		return "", err
	}
	return s.hashWith(ctx, password, []byte(rand.Text()), argonMemoryKiB, argonPasses)
}

func (s *Service) hashWith(ctx context.Context, password string, salt []byte, memory, passes uint32) (string, error) {
	leave, err := s.hashing.enter(ctx)
	if err != nil {
		return "", err
	}
	defer leave()
	// Keyboards differ in whether they compose accents.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, passes, memory, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+argonCosts+"$%s$%s", argon2.Version, memory, passes, encode(salt), encode(key)), nil
}

// passwordMatches takes as long for no hash as for a wrong password, so that its
// time does not tell which accounts exist.
func (s *Service) passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	var salt []byte
	var memory, passes uint32 = argonMemoryKiB, argonPasses
	if parts := strings.Split(hash, "$"); len(parts) == 6 {
		var saltErr error
		salt, saltErr = base64.RawStdEncoding.DecodeString(parts[4])
		if _, err := fmt.Sscanf(parts[3], argonCosts, &memory, &passes); err != nil || saltErr != nil {
			return false, errors.New("a stored password hash is damaged")
		}
	}
	again, err := s.hashWith(ctx, password, salt, memory, passes)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}
