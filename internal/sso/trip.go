package sso

import (
	"crypto/rand"
	"encoding/base64"
	"net/url"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// ErrExpired refuses a browser that is not, or no longer, in the middle of a log-in.
var ErrExpired = game.Errorf(game.CodeForbidden, "This log-in has expired, or was begun in another tab or browser. Start it again.")

// Secret is a random text that only one browser holds. It ties the steps of a log-in together.
type Secret string

// NewSecret returns a secret with 130 random bits.
func NewSecret() Secret { return Secret(rand.Text()) }

// derive returns the state, the nonce or the PKCE verifier. None of them gives away another.
func (s Secret) derive(purpose string) string {
	digest := account.DigestOf(purpose, string(s))
	return base64.RawURLEncoding.EncodeToString(digest[:])
}

func (s Secret) stored() account.Digest { return account.DigestOf("stored", string(s)) }

// Trip is a browser's way to the provider and back.
type Trip struct {
	Secret Secret
	// Callback is the URL to which the provider sends the browser back.
	Callback string
	Address  string // the client's, for rate limits
}

// code returns the authorization code of the provider's answer, if that is meant for this trip.
func (t Trip) code(answer url.Values) (string, error) {
	switch {
	case t.Secret == "" || account.DigestOf(answer.Get("state")) != account.DigestOf(t.Secret.derive("state")):
		return "", ErrExpired
	case answer.Get("error") == "access_denied":
		return "", game.Errorf(game.CodeForbidden, "The log-in was cancelled, or the provider did not allow it.")
	case answer.Get("code") == "":
		return "", game.Errorf(game.CodeForbidden, "The provider did not log you in. Its reason is %.40q.", answer.Get("error"))
	}
	return answer.Get("code"), nil
}
