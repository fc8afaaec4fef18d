package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// newAdmin makes a player an admin, and returns their browser.
func newAdmin(t *testing.T, s *apitest.Server, player apitest.Player) *guest {
	db := s.Store()
	service := app.NewAdmin(db, app.NewService(db, app.Config{}))
	require.NoError(t, service.SetAdmin(t.Context(), access.Operator, player.Name, true))
	return newGuest(t, s, player)
}

func TestAnAdminLooksAfterAccounts(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g := newAdmin(t, s, ann)
	found := g.get(g.get("/").link("Admin")).press("find", "find", "B").ok()
	page := g.get(found.first("id", "found").link("bob")).ok()

	page.press("rename", "new_name", "ann").refused(409, "taken")
	page = page.press("rename", "new_name", "robert").ok()
	assert.Equal(t, "robert", newGuest(t, s, bob).get("/").me())
	page = page.press("grant").ok()
	newGuest(t, s, bob).get("/admin").ok()
	page = page.press("revoke").ok().press("ban").ok()
	assert.Equal(t, "Log in", newGuest(t, s, bob).get("/").me())
	assert.NotEmpty(t, found.press("find", "find", "robert").first("id", "found").link("robert"), "a banned player is found by name")

	link := page.press("unban").ok().press("reset").ok().first("id", "reset-link").attr("value")
	back := newGuest(t, s, apitest.Player{}).get(strings.TrimPrefix(link, s.URL())).press("reset", "password", "a new secret")
	assert.Equal(t, "robert", back.ok().me())

	acts := g.get("/admin/log").ok().first("id", "acts").all("li")
	require.GreaterOrEqual(t, len(acts), 6)
	assert.Regexp(t, `^ann reset .*robert`, acts[0].text())
	assert.Contains(t, crawl(g), "/admin/log")
}

func TestAnAdminRulesOnGames(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g, cy := newAdmin(t, s, ann), s.Register("cy")
	open := func(id string) shown {
		return g.get("/admin").press("find-game", "id", " "+s.URL()+"/games/"+id+"?ply=1").ok()
	}

	decided, aborted, won := s.Create(bob, cy).ID, s.Create(bob, cy).ID, s.Win(bob, cy).ID
	page := open(decided).press("O").ok()
	assert.Equal(t, "decision", s.Game(decided).Ending)
	assert.Contains(t, page.text(), "cy won")
	page.press("void").ok()
	open(aborted).press("abort").ok()
	g.get("/admin/player?name=bob").press("void").ok()
	for _, id := range []string{decided, aborted, won} {
		assert.Equal(t, "aborted", s.Game(id).Status)
	}
	g.get("/admin").press("find-game", "id", "nothing").refused(404, "game")

	paused := g.get("/admin").press("pause", "until", time.Now().AddDate(0, 0, 3).Format(time.DateOnly)).ok()
	assert.NotNil(t, paused.first("id", "paused").Node)
	assert.Nil(t, paused.press("resume").ok().first("id", "paused").Node)
}

func TestOthersGetNoAdminPage(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g, game := newGuest(t, s, ann), "/admin/game?id="+s.Create(ann, bob).ID
	assert.Empty(t, g.get("/").link("Admin"))
	for _, address := range []string{"/admin", "/admin/log", "/admin/clubs", "/admin/player?name=bob", game} {
		assert.Equal(t, 403, g.get(address).status, address)
	}
	for _, address := range []string{"/admin/player", "/admin/pause", "/admin/resume", game} {
		assert.Equal(t, 403, g.post(address, "name=bob&action=ban&ruling=X&until=2001-01-01").status, address)
	}
}

func TestNoPageShowsABannedName(t *testing.T) {
	s, ann, _ := annAndBob(t)
	rude := s.Register("rudeword")
	g := newGuest(t, s, ann)
	club := g.found("Class 5b")
	newGuest(t, s, rude).get(g.joinLink(club)).press("join").ok()
	g.edit(club, "rudeword").press("save", "role", "organiser").ok()
	won := s.Win(rude, ann)
	s.Create(ann, rude, threeDays)
	challenge(s, ann, rude)
	challenge(s, rude, ann)
	require.NoError(t, operatorOf(t, s).SetBanned(t.Context(), "rudeword", true))

	pages := crawl(g)
	assert.Contains(t, pages["/games/"+won.ID], "[banned] vs ann")
	assert.Contains(t, pages[club+"/members"], "[banned]")
	for address, text := range pages {
		assert.NotContains(t, address+text, "rudeword", address)
	}
	assert.NotContains(t, g.get("/players/rudeword").ok().text(), "rudeword")
	assert.Contains(t, g.get("/v1/games/"+won.ID).body, "rudeword")
}

func TestOnlyAdminsGetShortcutsFromGamesAndPlayers(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g, other := newAdmin(t, s, ann), newGuest(t, s, s.Register("cy"))
	for address, id := range map[string]string{"/players/bob": "manage", "/games/" + s.Win(ann, bob).ID: "rule"} {
		assert.Contains(t, g.get(g.get(address).first("id", id).attr("href")).ok().text(), "bob")
		assert.NotContains(t, other.get(address).ok().body, "/admin")
	}
}
