package main

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommandGetsTheURLAndGivesItsStatus(t *testing.T) {
	status, err := run("sh", []string{"-c", `case "$TEST_DATABASE_URL" in postgres*://*) exit 7; esac`})
	require.NoError(t, err)
	assert.Equal(t, 7, status)
}

func TestSignalsReachTheCommand(t *testing.T) {
	signals := make(chan os.Signal, 1)
	signals <- syscall.SIGTERM
	close(signals)
	status, err := supervise(exec.CommandContext(t.Context(), "sleep", "60"), signals)
	require.NoError(t, err)
	assert.Equal(t, 143, status)
}

func TestMissingCommand(t *testing.T) {
	status, err := supervise(exec.CommandContext(t.Context(), "no-such-command"), nil)
	require.ErrorContains(t, err, "no-such-command")
	assert.Equal(t, 127, status)
}
