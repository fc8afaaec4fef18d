package main

import (
	"bufio"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestBackupKeepsAClubAndItsTournamentGoesOn(t *testing.T) {
	t.Parallel()
	type made struct {
		ID      string
		Winners []string
	}
	s, dir := servePrivate(t)
	teacher := s.Register("teacher")
	clubID := apitest.Decode[made](s.Post(teacher, "/v1/clubs", `{"name":"Class 4"}`), 201).ID
	class := "/v1/clubs/" + clubID
	card := apitest.Decode[struct {
		Items []struct{ Name, Password string }
	}](s.Do(apitest.Request{Method: "POST", Path: class + "/roster", Token: teacher.Token, Body: "Zelda Quixote\n", Malformed: true}), 201).Items[0]
	require.Equal(t, 200, s.Send(teacher, "PATCH", class+"/members/"+card.Name, `{"name":"otter"}`).Status)
	cupID := apitest.Decode[made](s.Post(teacher, "/v1/tournaments", `{"name":"Cup","format":"knockout","club":"`+clubID+`"}`), 201).ID
	cup := "/v1/tournaments/" + cupID
	apitest.Decode[made](s.Post(teacher, cup+"/players", `{"names":["teacher","otter"]}`), 200)
	apitest.Decode[made](s.Post(teacher, cup+"/start", ""), 200)
	teacherResigns := func() {
		apitest.Decode[made](s.Get(cup), 200) // Reading it takes the step that is due.
		games := apitest.All[apitest.Game](s, "/v1/games?status=active&tournament="+cupID)
		require.Len(t, games, 1)
		s.Resign(teacher, games[0].ID).Game(200)
	}
	teacherResigns()
	readAll := func() (bodies []string) {
		for _, path := range []string{class, class + "/members", class + "/log", cup, cup + "/pairings", cup + "/standings"} {
			reply := s.Send(teacher, "GET", path, "")
			require.Equal(t, 200, reply.Status, path)
			bodies = append(bodies, string(reply.Body))
		}
		return bodies
	}
	before := readAll()
	require.Contains(t, before[1], "Zelda Quixote")
	require.NoError(t, s.Down())

	file := filepath.Join(t.TempDir(), "backup")
	succeed(t, program(t, "backup", file, "--data-dir", dir))
	succeed(t, program(t, "restore", file, "--database-url", emptied(t, s)))
	s.Restart()
	assert.Equal(t, before, readAll())
	assert.Equal(t, 201, s.LogIn(card.Name, card.Password).Status, "the card holds the former name")
	teacherResigns()
	assert.Equal(t, []string{"otter"}, apitest.Decode[made](s.Get(cup), 200).Winners)
	assert.Regexp(t, `(?m)^tictactoe_tournament_computations_total [1-9]`, string(s.Get("/metrics").Body))
	succeed(t, program(t, "verify", "--database-url", s.DatabaseURL()))
}

func TestAdminGrantAndRevoke(t *testing.T) {
	c := startClub(t)
	const hint = "tictactoe admin grant YOUR_NAME"
	assert.Contains(t, c.greeting(), hint)
	assert.Equal(t, "ann is an admin.\n", c.admin("grant", "ann"))
	assert.NotContains(t, c.greeting(), hint)
	assert.Contains(t, string(c.Send(c.ann, "GET", "/v1/admin/log", "").Body), `"grant"`)
	assert.Equal(t, "ann is not an admin.\n", c.admin("revoke", "ann"))
	c.Send(c.ann, "GET", "/v1/admin/log", "").Problem(403, "forbidden")
}

// greeting returns what a server prints as it starts on the club's database.
func (c club) greeting() string {
	cmd := program(c.t, "serve", "--listen", "127.0.0.1:0", "--database-url", c.DatabaseURL())
	out, err := cmd.StdoutPipe()
	require.NoError(c.t, err)
	require.NoError(c.t, cmd.Start())
	var printed strings.Builder
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if printed.WriteString(lines.Text()); strings.Contains(lines.Text(), "is serving at") {
			require.NoError(c.t, cmd.Process.Signal(syscall.SIGTERM))
		}
	}
	require.NoError(c.t, cmd.Wait())
	return printed.String()
}

func TestAdminRenameReachesARunningServer(t *testing.T) {
	c := startClub(t)
	game, long := c.stalled(), c.Create(c.ann, c.bob, `"rows":3,"cols":50`)
	cup := "/v1/tournaments/" + apitest.Decode[struct{ ID string }](c.Post(c.ann, "/v1/tournaments", `{"name":"Cup","format":"swiss"}`), 201).ID
	require.Equal(t, 200, c.Post(c.bob, cup+"/players", "").Status)
	c.Watch(game.ID).Next()
	assert.Equal(t, "The player is now called Rob.\n", c.admin("rename", "bob", "Rob"))
	assert.Equal(t, "Rob", c.Profile("bob").Name)
	assert.Contains(t, string(c.Get(cup+"/standings").Body), `"Rob"`)
	assert.Contains(t, string(c.Get("/v1/games/"+game.ID).Body), `"Rob"`)
	assert.Contains(t, fmt.Sprintf("%+v", c.Watch(game.ID).Next().Game), "Rob", "a new stream shares the earlier one's log")
	// A move is answered from the cache, and a server looks for renames once a second.
	for ply := 0; long.Players.O != "Rob"; ply++ {
		require.Less(t, ply, 50, "the cache keeps the old name")
		time.Sleep(500 * time.Millisecond)
		long = c.Move([]apitest.Player{c.ann, c.bob}[ply%2], long.ID, apitest.Cell{0, ply}).Game(201)
	}
	refused(t, "taken", "admin", "rename", "ann", "bob", "--database-url", c.DatabaseURL())
}
