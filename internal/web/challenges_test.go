package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// challenge returns the id of a new challenge.
func challenge(s *apitest.Server, from, to apitest.Player, settings ...string) string {
	return s.Create(from, to, append(settings, `"challenge":true`)...).ID
}

func TestAChallengeIsAnsweredFromAnyPage(t *testing.T) {
	s, ann, bob := annAndBob(t)
	host, invited := newGuest(t, s, ann), newGuest(t, s, bob)
	sent := host.get("/").press("challenge", "opponent", "bob", "clock", "180-2", "first", "me")
	assert.Equal(t, "waiting", sent.game().Status)
	assert.Contains(t, host.get("/").first("id", "game-"+sent.game().ID).text(), "bob Challenged")
	assert.Nil(t, newGuest(t, s, apitest.Player{}).get(sent.address).first("id", "join").Node, "the seat is kept")
	for _, address := range []string{"/", "/help", "/leaderboard", "/account", "/challenges"} {
		assert.Contains(t, invited.get(address).ok().first("id", "challenges").text(), "ann challenges you Tic-tac-toe 3×3 · 3+2 · rated · they start", address)
	}
	own := invited.get(sent.address)
	assert.Equal(t, []string{"ann challenges you", ""}, []string{own.state(), own.first("id", "challenges").text()})

	after := invited.get("/games?rated=true").press("decline").ok()
	assert.Equal(t, []string{"/games?rated=true", ""}, []string{after.address, after.first("id", "challenges").text()})
	assert.Contains(t, host.get(sent.address).text(), "The challenge was declined.")
	own.press("join").refused(409, "")

	challenge(s, ann, bob)
	assert.Equal(t, "active", invited.get("/help").press("accept").game().Status)
	lapsed := challenge(s, ann, bob)
	s.AdvanceTo(s.Now().Add(15 * 24 * time.Hour))
	assert.Contains(t, host.get("/games/"+lapsed).text(), "The challenge lapsed")
}

func TestAPestBuriesNobodyAndIsBlockedWithOneClick(t *testing.T) {
	s, ann, bob := annAndBob(t)
	pest, g := s.Register(markupName), newGuest(t, s, ann)
	challenge(s, bob, ann)
	for range 20 {
		challenge(s, pest, ann)
	}
	bar := g.get("/help").first("id", "challenges")
	assert.Len(t, bar.all("form"), 2)
	assert.Len(t, g.get(bar.link("19 more challenges")).first("id", "challenges").all("form"), 21)

	bar = g.get("/help").press("block").ok().first("id", "challenges")
	require.Len(t, bar.all("form"), 1)
	assert.Contains(t, bar.text(), "bob challenges you")
	again := newGuest(t, s, pest).get("/")
	again.press("challenge", "opponent", "ann").refused(403, "takes no games from you")

	assert.Empty(t, g.get("/account/play").press(markupName).ok().first("id", "blocks").all("li"))
	again.press("challenge", "opponent", "ann").ok()
	g.get("/players/bob").press("block").ok()
	g.get("/account/play").press("block", "player", " BOB ").ok()
	g.post("/account/block", "player=nobody").refused(404, "no player")
	assert.Equal(t, "bob Unblock", g.get("/account/play").first("id", "blocks").all("ul")[0].text())
}

func TestALinkForAFriendIsInNoListButItsOwners(t *testing.T) {
	s, ann, bob := annAndBob(t)
	host := newGuest(t, s, ann)
	id := host.get("/").press("make-link").game().ID
	assert.Contains(t, host.get("/").body, id)
	for _, address := range []string{"/", "/games", "/games?player=ann", "/players/ann"} {
		assert.NotContains(t, newGuest(t, s, bob).get(address).ok().body, id, address)
	}
}

func TestPreferences(t *testing.T) {
	s, ann, bob := annAndBob(t)
	p := newGuest(t, s, ann).get("/account/play").keeps("save", "challenges", "start", "time_zone", "UTC")
	p.press("save", "challenges", "none", "time_zone", "Mars").refused(422, "time zone").keeps("save", "challenges", "none", "time_zone", "Mars")
	challenge(s, bob, ann)
	p.press("save", "challenges", "none", "time_zone", " asia/tokyo").ok()
	p.guest.get("/account/play").keeps("save", "challenges", "none", "time_zone", "Asia/Tokyo")
	s.Post(bob, "/v1/games", `{"opponent":"ann"}`).Problem(http.StatusForbidden, "challenges_closed")
}
