package httpapi_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestDocumentedWebhookBotAcceptsAndPlays(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, func(c *app.Config) { c.NoticeNetworks = []string{"127.0.0.0/8"} })
	ann, robot := s.Register("ann"), s.Register("robot")
	bot := exec.CommandContext(t.Context(), buildDocumentedBot(t, 1))
	bot.Env, bot.Stderr = []string{"URL=" + s.URL(), "TOKEN=" + robot.Token, "LISTEN=127.0.0.1:0"}, t.Output()
	require.NoError(t, bot.Start())
	t.Cleanup(func() { _ = bot.Wait() })
	require.Eventually(t, func() bool { return apitest.Value[bool](s, `SELECT EXISTS (TABLE channels)`) }, apitest.Patience, 20*time.Millisecond)

	game := s.Create(ann, robot, `"challenge":true`, `"first":"opponent"`)
	stream := s.Watch(game.ID)
	assert.Equal(t, "join", stream.Next().Move.Kind)
	for col := range 2 {
		assert.Equal(t, "O", stream.Next().Move.Player)
		s.Move(ann, game.ID, cell{2, col}).Game(201)
		stream.Next()
	}
	stream.Rest()
	assert.Equal(t, `"O" wins!`, s.Game(game.ID).Message)
}
