package main

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/receivers"
)

func TestBackupKeepsNoticesChannelsAndWhatWaits(t *testing.T) {
	t.Parallel()
	loopback := func(c *app.Config) { c.NoticeNetworks = []string{"127.0.0.0/8"} }
	s, dir := servePrivate(t)
	s.Restart(loopback)
	ann, bob, device := s.Register("ann"), s.Register("bob"), receivers.NewDevice(t)
	apitest.Decode[struct{}](s.Post(bob, "/v1/me/channels", `{"kind":"push","subscription":`+device.Subscription+`}`), 201)
	s.Create(ann, bob, `"challenge":true`)
	key := device.Next().ServerKey
	s.Create(ann, bob, `"first":"opponent"`) // Its your_turn waits for a minute.
	listOfBob := apitest.Request{Method: "GET", Path: "/v1/me/notices", Token: bob.Token}
	list := string(s.Do(listOfBob).Body)
	assert.NoError(t, s.Down())

	file := filepath.Join(t.TempDir(), "backup")
	succeed(t, program(t, "backup", file, "--data-dir", dir))
	succeed(t, program(t, "restore", file, "--database-url", emptied(t, s)))
	s.Restart()
	assert.Equal(t, list, string(s.Do(listOfBob).Body))
	s.Advance(time.Minute)
	push := device.Next()
	assert.Equal(t, []string{"your_turn", key}, []string{push.Kind, push.ServerKey})
}

// emptied removes all that a stopped server has stored, and returns its database's URL.
func emptied(t *testing.T, s *apitest.Server) string {
	t.Helper()
	s.Exec(`DROP SCHEMA public CASCADE`)
	s.Exec(`CREATE SCHEMA public`)
	return s.DatabaseURL()
}
