package main

import (
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func curl(t *testing.T, args ...string) string {
	t.Helper()
	return succeed(t, exec.CommandContext(t.Context(), "curl", append([]string{"-sS"}, args...)...))
}

// ownDatabase returns the flags for a new private database or, on a machine whose
// only PostgreSQL is in Docker, for a new database there.
func ownDatabase(t *testing.T) []string {
	t.Helper()
	if _, err := localpg.Tool("initdb"); err != nil {
		return []string{"--database-url", pgtest.NewDatabase(t)}
	}
	return []string{"--data-dir", filepath.Join(t.TempDir(), "my games")}
}

func TestTheREADMEsGameSurvivesAKill(t *testing.T) {
	t.Parallel()
	db := ownDatabase(t)
	first := startServer(t, db...)
	out := first.runPage(t, "README.md")
	assert.Equal(t, "X  |  X  |  X\n--------------\nO  |  O  |  -\n--------------\n-  |  -  |  -\n", out)
	assert.Contains(t, curl(t, first.url+"/v1/games"), `"message":"\"X\" wins!"`)
	assert.Contains(t, curl(t, first.url+"/v1/leaderboard?by=points"), `"name":"ann","score":1,`)

	if db[0] == "--data-dir" {
		out, code := run(t, program(t, "serve", "--listen", "127.0.0.1:0", db[0], db[1]))
		assert.Equal(t, 1, code)
		assert.Contains(t, out, "already")
	}
	assert.Contains(t, succeed(t, program(t, "migrate", db[0], db[1])), "up to date")
	assert.Equal(t, "ok\n", succeed(t, program(t, "health", "--server", first.url)))

	require.Error(t, first.stop(syscall.SIGKILL))
	second := startServer(t, db...)
	assert.Contains(t, curl(t, second.url+"/v1/games?player=ann"), `"winner":"X"`)
	require.NoError(t, second.stop(syscall.SIGTERM))
}

func TestVariablesStandInForFlags(t *testing.T) {
	t.Parallel()
	url := pgtest.NewDatabase(t)
	for _, name := range []string{"DATABASE_URL", "TICTACTOE_DATABASE_URL"} {
		cmd := program(t, "migrate")
		cmd.Env = append(cmd.Env, name+"="+url)
		assert.Contains(t, succeed(t, cmd), "up to date")
		assert.NoDirExists(t, filepath.Join(cmd.Dir, ".local"))
	}
	cmd := program(t, "migrate", "--database-url", url)
	cmd.Env = append(cmd.Env, "TICTACTOE_DATABASE_URL=nonsense")
	assert.Contains(t, succeed(t, cmd), "up to date")
}

func TestBadSettingsNameTheirCause(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"the database URL is not valid": {"migrate", "--database-url", "postgres://u:se%cret@127.0.0.1/db"},
		"not both":                      {"migrate", "--database-url", "postgres://127.0.0.1/db", "--data-dir", "x"},
		"--log-level must be":           {"serve", "--log-level", "loud"},
		"unknown flag: --port":          {"serve", "--port", "1"},
		"cannot listen on nonsense":     {"serve", "--listen", "nonsense", "--database-url", pgtest.NewDatabase(t)},
	} {
		out, code := run(t, program(t, args...))
		assert.Equal(t, 1, code)
		assert.Contains(t, out, want)
		assert.NotContains(t, out, "cret")
	}
}
