package address_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/address"
)

func TestDomain(t *testing.T) {
	for typed, want := range map[string]string{
		"games.example.org": "games.example.org", "  Games.Example.ORG.\r\n": "games.example.org",
		"HTTPS://games.example.org/": "games.example.org", "http://games.example.org": "games.example.org",
		"games.example.org:443": "games.example.org", "Bücher.example": "xn--bcher-kva.example", "ｇａｍｅｓ。example": "games.example",
	} {
		got, err := address.Domain(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got)
	}
	for typed, cause := range map[string]string{
		"localhost": "full domain", "192.0.2.7": "full domain", "[2001:db8::7]": "full domain", "*.example.org": "wildcard",
		"a.example,b.example": "one domain", "a.example b.example": "one domain", "a..example": "single dots", "a_b.example": "letters",
		"a.example:8443": "a port", "a.example/games": "a path", "ann@a.example": "@", "ftp://a.example": "scheme", " ": "one domain",
	} {
		_, err := address.Domain(typed)
		assert.ErrorContains(t, err, cause, typed)
	}
}

func TestOrigin(t *testing.T) {
	for typed, want := range map[string]string{
		"Club.Example.org": "https://club.example.org", "https://club.example.org:443/news?page=2": "https://club.example.org",
		"http://club.example.org:80/": "http://club.example.org", "http://club.example.org:443": "http://club.example.org:443",
		"localhost:3000": "http://localhost:3000", "127.0.0.1:08080": "http://127.0.0.1:8080", "https://[0::1]": "https://[::1]",
		"bücher.example": "https://xn--bcher-kva.example",
	} {
		got, err := address.Origin(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got)
	}
	for typed, cause := range map[string]string{"https://*.example.org": "wildcard", "file:///page.html": "scheme", "a.example:70000": "port", "https://": "letters"} {
		_, err := address.Origin(typed)
		assert.ErrorContains(t, err, cause, typed)
	}
}

func FuzzWhatWasReadReadsTheSameAgain(f *testing.F) {
	for _, seed := range []string{"Bücher.example.", "https://[::1]:443/a", "localhost:80", "a.example。"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, read := range []func(string) (string, error){address.Domain, address.Origin} {
			if clean, err := read(typed); err == nil {
				again, err := read(clean)
				require.NoError(t, err)
				require.Equal(t, clean, again)
			}
		}
	})
}
