package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

const firstPassword, secondPassword = "correct horse", "battery staple"

// club is a running server with two players, of whom ann has a password.
type club struct {
	*apitest.Server
	t        *testing.T
	ann, bob apitest.Player
}

func startClub(t *testing.T) club {
	t.Helper()
	t.Parallel()
	s := apitest.Start(t)
	return club{s, t, s.RegisterWithPassword("ann", firstPassword), s.Register("bob")}
}

func (c club) admin(args ...string) string {
	c.t.Helper()
	return succeed(c.t, program(c.t, append([]string{"admin", "--database-url", c.DatabaseURL()}, args...)...))
}

// resetCode resets a player, and returns the last line printed.
func (c club) resetCode(name string) string {
	c.t.Helper()
	lines := strings.Split(strings.TrimSpace(c.admin("reset", name)), "\n")
	return lines[len(lines)-1]
}

func (c club) redeem(name, code, password string) apitest.Reply {
	return c.Post(apitest.Player{}, "/v1/tokens", fmt.Sprintf(`{"name":%q,"reset_code":%q,"password":%q}`, name, code, password))
}

func (c club) stalled() apitest.Game {
	return c.Play(c.Create(c.ann, c.bob).ID, c.ann, c.bob, apitest.Cell{0, 0}, apitest.Cell{1, 1})
}

func (c club) table() (names []string) {
	for _, row := range apitest.All[apitest.Standing](c.Server, "/v1/leaderboard?by=points") {
		names = append(names, fmt.Sprint(row.Rank, " ", row.Name, " ", row.Score))
	}
	return names
}

func TestAdminResetGivesACodeThatWorksOnce(t *testing.T) {
	c := startClub(t)
	game := c.stalled()
	code := c.resetCode("ANN")
	c.AwaitRefusal(c.ann).Problem(401, "unauthorized")
	c.LogIn("ann", firstPassword).Problem(401, "unauthorized")
	c.LogIn("ann", "").Problem(401, "unauthorized")
	assert.NotContains(t, strings.ReplaceAll(c.Dump(), "-", ""), strings.ReplaceAll(code, "-", ""))

	c.redeem("bob", code, secondPassword).Problem(401, "unauthorized")
	c.redeem("ann", code, "short").Problem(422, "invalid_value")
	typed := " " + strings.ToUpper(strings.ReplaceAll(code, "-", " ")) + "\n"
	var back []apitest.Player
	for _, reply := range apitest.Together(4, func(int) apitest.Reply { return c.redeem("ann", typed, secondPassword) }) {
		if reply.Status != 401 {
			back = append(back, apitest.Decode[apitest.Player](reply, 201))
		}
	}
	require.Len(t, back, 1)
	c.Move(back[0], game.ID, apitest.Cell{2, 2}).Game(201)
	assert.Equal(t, 201, c.LogIn("ann", secondPassword).Status)
	assert.Equal(t, 200, c.Me(c.bob).Status)
}

func TestResetCodeIsReplacedByTheNextAndExpires(t *testing.T) {
	c := startClub(t)
	replaced, code, late := c.resetCode("bob"), c.resetCode("bob"), c.resetCode("ann")
	c.redeem("bob", replaced, secondPassword).Problem(401, "unauthorized")
	c.Advance(7*24*time.Hour - time.Hour)
	assert.Equal(t, 201, c.redeem("bob", code, secondPassword).Status)
	c.Advance(time.Hour)
	c.redeem("ann", late, secondPassword).Problem(401, "unauthorized")
}

func TestAdminBanAndUnban(t *testing.T) {
	c := startClub(t)
	won, lasting := c.Win(c.ann, c.bob), c.stalled()
	open := c.Post(c.ann, "/v1/games", "").Game(201)
	assert.Equal(t, "ann is banned.\n", c.admin("ban", "ann"))
	assert.Contains(t, c.AwaitRefusal(c.ann).Problem(403, "forbidden"), "banned")
	c.Move(c.ann, lasting.ID, apitest.Cell{2, 2}).Problem(403, "forbidden")
	c.LogIn("ann", firstPassword).Problem(403, "forbidden")
	c.Post(c.bob, "/v1/games", `{"opponent":"ann"}`).Problem(422, "invalid_value")
	c.Post(c.bob, won.Path()+"/rematch", "").Problem(422, "invalid_value")
	assert.Contains(t, c.Post(c.bob, open.Path()+"/join", "").Problem(403, "forbidden"), "banned")
	c.Post(apitest.Player{}, "/v1/players", `{"name":"ann"}`).Problem(409, "name_taken")
	assert.Equal(t, []string{"1 bob 0"}, c.table())
	assert.Equal(t, won, c.Game(won.ID))

	assert.Equal(t, "ann is no longer banned.\n", c.admin("unban", "ann"))
	c.Move(c.ann, lasting.ID, apitest.Cell{2, 2}).Game(201)
	c.Post(c.bob, open.Path()+"/join", "").Game(200)
	assert.Equal(t, 201, c.LogIn("ann", firstPassword).Status)
	assert.Equal(t, []string{"1 ann 1", "2 bob 0"}, c.table())
}

func TestAdminDecidesAStalledGame(t *testing.T) {
	c := startClub(t)
	for _, want := range []struct{ flag, out, status, winner, ending string }{
		{"--winner=BOB", `"O" wins!`, "finished", "O", "decision"},
		{"--winner=o", `"O" wins!`, "finished", "O", "decision"},
		{"--draw", "Game is tied!", "finished", "", "decision"},
		{"--abort", "The game is aborted.", "aborted", "", "void"},
	} {
		stalled := c.stalled()
		assert.Equal(t, want.out+"\n", c.admin("decide", c.URL()+stalled.Path(), want.flag))
		c.Move(c.ann, stalled.ID, apitest.Cell{2, 2}).Problem(409, "game_over")
		game, log := c.Game(stalled.ID), c.Moves(stalled.ID)
		assert.Equal(t, []string{want.status, want.winner, want.ending}, []string{game.Status, game.Winner, game.Ending})
		require.Len(t, log, 3)
		assert.Equal(t, want.ending, log[2].Kind)
	}
	assert.Equal(t, []string{"1 bob 2.5", "2 ann 0.5"}, c.table())
}

func TestAdminRefusalsNameTheirCauseAndChangeNothing(t *testing.T) {
	c := startClub(t)
	over, stalled, open := c.Win(c.ann, c.bob).ID, c.stalled().ID, c.Post(c.ann, "/v1/games", "").Game(201).ID
	before := c.Dump()
	for args, want := range map[string]string{
		"reset nobody": "no player", "ban computer": "not an account", "unban ann lee": "in quotes", "bann ann": "unknown command",
		"decide nothing --draw":                 "no game",
		"decide " + stalled:                     "--winner",
		"decide " + stalled + " --winner cy":    "X (ann) or O (bob)",
		"decide " + stalled + " --draw --abort": "[abort draw]",
		"decide " + over + " --winner bob":      "Game is over.",
		"decide " + over + " --abort":           "Game is over.",
		"decide " + open + " --winner ann":      "waiting",
	} {
		cmd := program(t, append([]string{"admin"}, strings.Fields(args)...)...)
		cmd.Env = append(cmd.Env, "TICTACTOE_DATABASE_URL="+c.DatabaseURL())
		out, code := run(t, cmd)
		assert.Equal(t, 1, code, args)
		assert.Contains(t, out, want, args)
	}
	assert.Equal(t, before, c.Dump())
}

func TestServeTakesItsAccessSettings(t *testing.T) {
	t.Parallel()
	url := pgtest.NewDatabase(t)
	s := startServer(t, "--database-url", url, "--private", "--invite-code", "7b", "--rate-limit", "1",
		"--max-streams", "7", "--trusted-proxies", "192.0.2.0/24, 127.0.0.1")
	assert.Contains(t, curl(t, s.url+"/v1/games"), `"unauthorized"`)
	assert.Contains(t, curl(t, s.url+"/v1/info"), `"max_streams":7,`)
	for range 5 {
		assert.Contains(t, curl(t, s.url+"/v1/players", "-d", `{"name":"ann"}`), `"forbidden"`)
	}
	const invited = `{"name":"ann","invite_code":"7b"}`
	assert.Contains(t, curl(t, s.url+"/v1/players", "-d", invited), `"rate_limited"`)
	assert.Contains(t, curl(t, s.url+"/v1/players", "-d", invited, "-H", "X-Forwarded-For: 198.51.100.1"), `"token"`)

	for flag, want := range map[string]string{
		"--rate-limit=-1": "--rate-limit must be", "--max-streams=0": "--max-streams", "--trusted-proxies=nginx": "nginx",
	} {
		out, code := run(t, program(t, "serve", "--listen", "127.0.0.1:0", "--database-url", url, flag))
		assert.Equal(t, 1, code)
		assert.Contains(t, out, want)
	}
}

func TestTheAccountsPageRuns(t *testing.T) {
	t.Parallel()
	url := pgtest.NewDatabase(t)
	out := startServer(t, "--database-url", url).runPage(t, "docs/accounts.md", "DATABASE_URL="+url)
	assert.NotContains(t, out, `"code"`)
	assert.Equal(t, 2, strings.Count(out, `"token"`), out)
	assert.Contains(t, out, "ann is no longer banned.")
}
