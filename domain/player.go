package domain

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
)

const (
	// MaxNameLength is the most characters in a name.
	MaxNameLength = 32

	idLength = 16
)

// parseName returns a name as it is shown, and the key by which it is compared,
// both as RFC 8266 has them for nicknames.
func parseName(text string) (name, key string, err error) {
	invalid := func(reason string) (string, string, error) {
		return "", "", Errorf(CodeInvalidValue, "name %s.", reason)
	}
	const length = "must have 1 to 32 characters"
	if text = strings.TrimSpace(text); text == "" || len(text) > 32*MaxNameLength {
		return invalid(length)
	}
	if name, err = precis.Nickname.String(text); err == nil {
		key, err = precis.Nickname.CompareKey(name)
	}
	switch {
	case err != nil || strings.ContainsRune(name, utf8.RuneError):
		return invalid("holds a control, invisible or invalid character")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return invalid(length)
	case strings.Contains(name, "/"):
		return invalid(`must not contain "/"`)
	case strings.Trim(name, ".") == "":
		return invalid("must not be only dots")
	}
	return name, key, nil
}

// newID returns a public id with 80 random bits.
func newID() string { return strings.ToLower(rand.Text()[:idLength]) }

// validID reports whether newID could have returned id.
func validID(id string) bool {
	return len(id) == idLength && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// Digest is a SHA-256 hash: the only form in which a token is stored.
type Digest [sha256.Size]byte

// digestOf hashes parts so that no other list of parts has the same hash.
func digestOf(parts ...string) Digest {
	var joined []byte
	for _, part := range parts {
		sum := sha256.Sum256([]byte(part))
		joined = append(joined, sum[:]...)
	}
	return sha256.Sum256(joined)
}

// newToken returns a secret with 130 random bits.
func newToken() string { return "ttt_" + strings.ToLower(rand.Text()) }

func tokenDigest(token string) Digest { return sha256.Sum256([]byte(token)) }
