package main

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestAPauseAHolidayAndChallengesSurviveABackup(t *testing.T) {
	t.Parallel()
	s, dir := servePrivate(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	game := s.Play(s.Create(ann, bob, `"clock":{"initial_seconds":86400}`).ID, ann, bob, apitest.Cell{1, 1})
	challenge := s.Create(ann, bob, `"challenge":true`)
	until := s.Now().Add(time.Hour).Truncate(time.Second)
	refused(t, "until must", "admin", "pause", "--data-dir", dir)
	assert.Contains(t, succeed(t, program(t, "admin", "pause", "--until", until.Format(time.RFC3339), "--data-dir", dir)), "stand still")
	holiday := s.Send(ann, http.MethodPut, "/v1/me/holiday", `{"until":"`+until.Add(time.Hour).Format(time.RFC3339)+`"}`)
	require.Equal(t, http.StatusNoContent, s.Send(ann, http.MethodPut, "/v1/me/blocks/bob", "").Status)
	game = s.Game(game.ID)
	assert.Equal(t, &until, game.PausedUntil.O)

	file, url := filepath.Join(t.TempDir(), "backup"), pgtest.NewDatabase(t)
	succeed(t, program(t, "backup", file, "--data-dir", dir))
	succeed(t, program(t, "restore", file, "--database-url", url))
	succeed(t, program(t, "verify", "--database-url", url))
	restored := apitest.StartOn(t, url)
	assert.Equal(t, game, restored.Game(game.ID))
	assert.Equal(t, challenge, restored.Game(challenge.ID))
	assert.JSONEq(t, string(holiday.Body), string(restored.Me(ann).Body))
	restored.Post(bob, "/v1/games", `{"opponent":"ann"}`).Problem(http.StatusForbidden, "challenges_closed")

	assert.Contains(t, succeed(t, program(t, "admin", "resume", "--database-url", url)), "run again")
	assert.Nil(t, restored.Game(game.ID).PausedUntil.O)
	assert.Equal(t, game.PausedUntil.X, restored.Game(game.ID).PausedUntil.X)
}
