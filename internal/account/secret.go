package account

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
)

const idLength = 16

// NewID returns a public id with 80 random bits.
func NewID() string { return strings.ToLower(rand.Text()[:idLength]) }

// ValidID reports whether NewID could have returned id.
func ValidID(id string) bool {
	return len(id) == idLength && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// Digest is a SHA-256 hash: the only form in which a token is stored.
type Digest [sha256.Size]byte

// DigestOf hashes parts so that no other list of parts has the same hash.
func DigestOf(parts ...string) Digest {
	var joined []byte
	for _, part := range parts {
		sum := sha256.Sum256([]byte(part))
		joined = append(joined, sum[:]...)
	}
	return sha256.Sum256(joined)
}

// NewToken returns a secret with 130 random bits.
func NewToken() string { return "ttt_" + strings.ToLower(rand.Text()) }

// TokenDigest returns the form in which a token is stored.
func TokenDigest(token string) Digest { return sha256.Sum256([]byte(token)) }
