package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

// remote returns a command that calls the club's server as ann.
func (c club) remote(args ...string) *exec.Cmd {
	cmd := program(c.t, append(args, "--server", strings.TrimPrefix(c.URL(), "http://"))...)
	cmd.Env = append(cmd.Env, "TICTACTOE_TOKEN="+c.ann.Token)
	return cmd
}

func saveFiles(t *testing.T, files map[string]string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	return folder
}

func TestLoginIsRemembered(t *testing.T) {
	c := startClub(t)
	home := t.TempDir()
	typed := func(input string, args ...string) string {
		cmd := program(t, append(args, "--server", c.URL())...)
		cmd.Env, cmd.Stdin = append(cmd.Env, "HOME="+home), strings.NewReader(input)
		out, code := run(t, cmd)
		return fmt.Sprint(code, " ", out)
	}
	assert.Regexp(t, "^1 .*needs a log-in. Run tictactoe login", typed("(;B[aa])", "import", "-"))
	assert.Regexp(t, "^1 .*password", typed("wrong password\n", "login", "ann"))
	assert.Regexp(t, "^1 .*no password was given", typed("ann\n", "login"))
	assert.Regexp(t, "^0 Logged in to .* as ann", typed("ANN\r\n"+firstPassword+"\r\n", "login"))
	assert.Regexp(t, "^0 -: 1 imported", typed("(;B[aa])", "import", "-"))
}

func TestImportSendsPartsAndGoesOnPastABadFile(t *testing.T) {
	c := startClub(t)
	var many strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&many, "(;DT[2026-12-01]PB[%0200d]PW[%0200[1]d]RE[W+R];B[aa];W[bb])\n", i)
	}
	require.Greater(t, 1500*400, partBytes)
	folder := saveFiles(t, map[string]string{
		"a.sgf": many.String() + "(;B[zz])", "b/MANY.SGF": many.String(), "c.psq": "Piskvorky 9x9\n1,1\n", "notes.txt": "-", "photo.jpg": "-", "._c.psq": "-",
	})
	out, code := run(t, c.remote("import", folder, "missing.sgf"))
	assert.Equal(t, 1, code)
	for _, want := range []string{
		"a.sgf: Line 1501: Move 1 is illegal: Position out of range.", "MANY.SGF: 1500 imported, 0 duplicates.", "missing.sgf: no such file",
		"notes.txt: left out", "left out for their extension: 1.", "In all: 1501 imported, 0 duplicates.", "files that were not imported: 2",
	} {
		assert.Contains(t, out, want)
	}
	assert.Equal(t, 3, strings.Count(c.Log(), `"route":"/v1/import"`))
	whole := c.Do(apitest.Request{Method: "POST", Path: "/v1/import", Token: c.ann.Token, Body: many.String(), Malformed: true})
	assert.JSONEq(t, `{"imported":0,"duplicates":1500,"items":[],"warnings":[]}`, string(whole.Body))
	assert.Contains(t, succeed(t, c.remote("import", "--win-length", "4", filepath.Join(folder, "c.psq"))), "1 imported")
}

func TestExportWritesFilesAndKeepsTheOldOneOnFailure(t *testing.T) {
	c := startClub(t)
	won, lasting := c.Win(c.ann, c.bob), c.stalled()
	out := succeed(t, c.remote("export", "--status", "active", "--rated"))
	assert.Equal(t, 1, strings.Count(out, "\n"))
	assert.Contains(t, out, lasting.ID)
	assert.Contains(t, succeed(t, c.remote("export", c.URL()+won.Path(), "--format", "PSQ")), "Piskvorky 3x3")

	file := filepath.Join(t.TempDir(), "games.csv")
	succeed(t, c.remote("export", "--output", file))
	out, code := run(t, c.remote("export", "--output", file, "--from", "yesterday"))
	assert.Equal(t, 1, code)
	assert.Contains(t, out, "from must be a date")
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Contains(t, string(text), won.ID+",3x3x3,ann,bob,X,finished,line,X,ann,")
	left, err := filepath.Glob(file + "*")
	require.NoError(t, err)
	assert.Equal(t, []string{file}, left)
}

func TestLeaderboardLinesUpWideNames(t *testing.T) {
	c := startClub(t)
	c.Win(c.Register("李小龍👍🏽"), c.ann)
	c.Tie(c.Register("Hoàng"), c.bob)
	assert.Equal(t, ""+
		"Rank  Name      Score  Rating  Deviation  Games  Wins  Draws  Losses\n"+
		"   1  李小龍👍🏽      1    1662        290      1     1      0       0\n"+
		"   2  bob         0.5    1500        290      1     0      1       0\n"+
		"   2  Hoàng       0.5    1500        290      1     0      1       0\n"+
		"   4  ann           0    1338        290      1     0      0       1\n", succeed(t, c.remote("leaderboard", "--by", "points")))
	assert.Equal(t, 3, strings.Count(succeed(t, c.remote("leaderboard", "--format", "csv", "--player", "ann", "--player", "bob")), "\r\n"))
	assert.Regexp(t, `\n +4  ann .*\n$`, succeed(t, c.remote("leaderboard", "--around", "ann", "--limit", "1", "--min_games", "1")))
}

func TestTheImportAndExportPageRuns(t *testing.T) {
	t.Parallel()
	out := startServer(t, "--database-url", pgtest.NewDatabase(t)).runPage(t, "docs/import-export.md")
	assert.NotContains(t, out, `"code"`)
	for _, want := range []string{"In all: 2 imported, 0 duplicates.", `"imported":0,"duplicates":1`, "3x3x3,Ada,Max,X,finished,line", "RE[W+R]", "Piskvorky 3x3"} {
		assert.Contains(t, out, want)
	}
}
