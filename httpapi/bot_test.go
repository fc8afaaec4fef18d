package httpapi_test

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// buildDocumentedBot compiles the program on the page, outside any module.
func buildDocumentedBot(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../docs/bots.md")
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)```go\n(package main\n.*?)```").FindSubmatch(page)
	require.NotNil(t, block, "the page shows no program")
	formatted, err := format.Source(block[1])
	require.NoError(t, err)
	assert.Equal(t, string(formatted), string(block[1]))

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bot.go"), formatted, 0o600))
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "bot", "bot.go")
	build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return filepath.Join(dir, "bot")
}

func TestDocumentedBotPlaysThroughARestart(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	game := s.Create(ann, bob, `"first":"opponent"`)
	bot := exec.CommandContext(t.Context(), buildDocumentedBot(t))
	bot.Env, bot.Stderr = []string{"URL=" + s.URL(), "TOKEN=" + bob.Token, "NAME=" + bob.Name}, t.Output()
	require.NoError(t, bot.Start())
	t.Cleanup(func() { _ = bot.Wait() })

	stream := other.Watch(game.ID)
	assert.Equal(t, "O", stream.Next().Move.Player)
	other.Move(ann, game.ID, cell{2, 0}).Game(201)
	stream.Next()
	assert.Equal(t, "O", stream.Next().Move.Player)

	require.NoError(t, s.Down())
	other.Move(ann, game.ID, cell{2, 1}).Game(201) // The bot's server is down, so it misses this event.
	s.Restart()

	rest := stream.Rest()
	assert.Equal(t, []int{4, 5}, seqsOf(rest))
	assert.Equal(t, `"O" wins!`, s.Game(game.ID).Message)

	again := other.Post(ann, game.Path()+"/rematch", "").Game(201)
	other.Move(ann, again.ID, cell{1, 1}).Game(201)
	assert.Equal(t, "O", other.WatchWith(resumeAt(again, "1")).Next().Move.Player, "the bot takes up new games")
}
