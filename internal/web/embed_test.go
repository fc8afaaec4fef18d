package web_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// offeredEmbed is the address in the tag that a page offers for copying.
func (p shown) offeredEmbed() string {
	p.guest.t.Helper()
	tag, err := html.Parse(strings.NewReader(p.ok().first("id", "embed").attr("value")))
	require.NoError(p.guest.t, err)
	frames := node{tag}.all("iframe")
	require.Len(p.guest.t, frames, 1, p.address)
	address, own := strings.CutPrefix(frames[0].attr("src"), p.guest.s.URL())
	require.True(p.guest.t, own, address)
	return address
}

func (p shown) mayBeFramed() bool {
	return p.header.Get("X-Frame-Options") == "" && !strings.Contains(p.header.Get("Content-Security-Policy"), "frame-ancestors")
}

func TestOnlyEmbedsMayBeFramedAndTheyKnowNoVisitor(t *testing.T) {
	s, ann, bob := annAndBob(t)
	s.Win(ann, bob)
	s.Win(s.Register(markupName), bob)
	game := "/games/" + s.Play(s.Create(ann, bob).ID, ann, bob, apitest.Cell{0, 0}, apitest.Cell{1, 1}).ID
	player := newGuest(t, s, ann)
	private := newGuest(t, s.Second(func(c *app.Config) { c.Private = true }), ann)

	for page, words := range map[string]string{
		"/leaderboard": markupName, "/leaderboard?by=points&period=year&player=ann&player=bob": "this year · 2 players",
		game: "ann to move", player.hold([]apitest.Player{ann, bob}): "bob",
	} {
		address := player.get(page).offeredEmbed()
		embed := player.get(address).ok()
		assert.True(t, embed.mayBeFramed(), address)
		assert.Contains(t, embed.text(), words)
		assert.NotContains(t, embed.body, `mine"`, address)
		assert.Empty(t, embed.all("form", "button", "input"), address)
		assert.Empty(t, embed.header.Values("Set-Cookie"), address)
		for _, link := range inspect(embed) {
			assert.False(t, player.get(link).ok().mayBeFramed(), link)
		}

		assert.Nil(t, private.get(page).ok().first("id", "embed").Node, page)
		assert.False(t, private.get(address).refused(403, "private").mayBeFramed(), address)
	}
	for _, address := range []string{"/", "/account", "/embed/account", "/v1/leaderboard", "/v1" + game + "/board"} {
		assert.False(t, player.get(address).mayBeFramed(), address)
	}

	// A refusal is shown in the frame, where the site's author looks for it.
	assert.True(t, player.get("/embed/games/nothing").refused(404, "game").mayBeFramed())
	player.get("/embed/tournaments/nothing").refused(404, "tournament")
	player.get("/embed/leaderboard?club=any").refused(403, "members")
	assert.Contains(t, player.get("/embed/leaderboard?variant=3by3").alert(), "variant")
}

func browseEmbed(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	id := s.Create(ann, bob).ID
	b := s.visitor().as(ann).open("/embed/games/" + id)
	b.sees("#status", "Ann to move")
	s.Play(id, ann, bob, apitest.Cell{0, 0}, apitest.Cell{1, 1})
	b.counts(square("b2")+".o.last", 1)
	s.Resign(ann, id).Game(200)
	b.sees("#status", "Bob won")
}
