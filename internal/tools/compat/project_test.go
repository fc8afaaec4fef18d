//go:build compat

// These tests build the program and oasdiff, so `make compat` runs them and `make test` does not.

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func projectRoot(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	return root
}

func TestAChangedCommandIsReported(t *testing.T) {
	t.Parallel()
	lost := []string{
		"tictactoe dance: is a command",
		"tictactoe serve: takes 1 arguments",
		"tictactoe serve --port: has the type int",
		"tictactoe serve --listen: has the type int",
		`tictactoe serve --listen: has the default ":80"`,
		"tictactoe serve --listen: is also -l",
		"tictactoe serve --listen: is also $PORT",
	}
	release, facts := t.TempDir(), "tictactoe serve --listen: is also $TICTACTOE_LISTEN\n"
	for _, fact := range lost {
		facts += fact + "\n"
	}
	require.NoError(t, write(release, commandsFile, facts))
	err := checkCommands(t.Context(), projectRoot(t), release)
	for _, fact := range lost {
		require.ErrorContains(t, err, fact)
	}
	assert.NotContains(t, err.Error(), "TICTACTOE_LISTEN")
}

// Each case invents a release that offered something which today's document does not.
func TestAChangedRouteIsReported(t *testing.T) {
	t.Parallel()
	root := projectRoot(t)
	document, err := os.ReadFile("testdata/725ea91/" + documentFile)
	require.NoError(t, err)
	for _, change := range []struct{ old, with, complaint string }{
		{"  /v1/players:\n", "  /v1/people:\n", "api-path-removed"},
		{"name: limit,", "name: count,", "request-parameter-removed"},
		{"default: 50", "default: 49", "request-parameter-default-value-changed"},
		{"maximum: 200", "maximum: 900", "request-parameter-max-decreased"},
		{"enum: [freestyle, exact]\n", "enum: [freestyle]\n", "response-property-enum-value-added"},
		{"required: [name]", "required: []", "request-property-became-required"},
		{"        detail:", "        hint: {type: string}\n        detail:", "response-optional-property-removed"},
	} {
		t.Run(change.complaint, func(t *testing.T) {
			t.Parallel()
			release := t.TempDir()
			require.NoError(t, write(release, documentFile, replace(t, string(document), change.old, change.with)))
			require.ErrorContains(t, checkRoutes(t.Context(), root, release), change.complaint)
		})
	}
}
