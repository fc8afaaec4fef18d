//go:build !windows

package main

import (
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
)

// readPublicFlags starts no server, and so reaches no authority.
func readPublicFlags(t *testing.T, publicURL string, args ...string) (app.Config, error) {
	cfg, flags := app.Config{PublicURL: publicURL}, pflag.NewFlagSet("serve", pflag.ContinueOnError)
	read := addPublicFlags(flags, &cfg)
	require.NoError(t, flags.Parse(args))
	err := read()
	return cfg, err
}

func TestPublicFlagsAreReadAsTyped(t *testing.T) {
	cfg, err := readPublicFlags(t, "", "--domain= HTTPS://Games.Example.test/", "--cors-origins=Club.example.test/news, localhost:3000,")
	require.NoError(t, err)
	assert.Equal(t, "games.example.test", cfg.HTTPS.Domain)
	assert.Equal(t, []string{"https://club.example.test", "http://localhost:3000"}, cfg.CORSOrigins)

	for cause, args := range map[string][]string{
		`--domain: "localhost"`:           {"--domain=localhost"},
		"--acme-directory needs --domain": {"--acme-directory=https://127.0.0.1/dir"},
		"--https-listen needs --domain":   {"--https-listen=127.0.0.1:8443"},
		"--acme-directory must be a URL":  {"--domain=a.test", "--acme-directory=http://authority.test/dir"},
		`--cors-origins: "*.a.test"`:      {"--cors-origins=*.a.test"},
	} {
		_, err := readPublicFlags(t, "", args...)
		assert.ErrorContains(t, err, cause)
	}
	_, err = readPublicFlags(t, "http://a.test", "--domain=a.test")
	assert.ErrorContains(t, err, "--public-url must start with https://")
}
