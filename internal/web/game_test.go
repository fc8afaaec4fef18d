package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestTheEndSaysWhoWonAndWhy(t *testing.T) {
	s, ann, bob := annAndBob(t)
	const hour = `"move_time_limit_seconds":3600`
	opening := []apitest.Cell{{0, 0}, {1, 1}}
	won := s.Win(ann, bob).ID
	voided := s.Win(ann, bob, `"rows":4`, `"win_length":3`).ID
	_, err := operatorOf(t, s).Void(t.Context(), voided)
	require.NoError(t, err)
	want := map[string]string{
		won: "You won You made 3 in a row. Your rating is now 1662 (+162).", s.Tie(ann, bob).ID: "Draw The board is full.",
		voided:                      "Game aborted The operator voided this game.",
		s.Create(bob, ann, hour).ID: "Game aborted bob did not make a first move in time.",
		s.Play(s.Create(ann, bob, hour).ID, ann, bob, opening...).ID:            "You lost You ran out of time.",
		s.Resign(bob, s.Create(ann, bob).ID).Game(http.StatusOK).ID:             "Game aborted bob cancelled the game before both sides had moved.",
		s.Resign(ann, s.Post(ann, "/v1/games", "{}").Game(201).ID).Game(200).ID: "Game aborted You cancelled the game before anyone joined.",
	}
	s.AdvanceTo(s.Now().Add(2 * time.Hour))
	g := newGuest(t, s, ann)
	for id, verdict := range want {
		assert.Contains(t, g.get("/games/"+id).ok().text(), verdict)
	}
	assert.Contains(t, g.get("/games").first("href", "/games/"+won).text(), "Won")
	assert.Contains(t, g.get("/games?player=bob").first("href", "/games/"+won).text(), "Lost")
}

func TestBoardsFromNineByNineHaveStonesUnlessThePlayerChoosesLetters(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g := newGuest(t, s, ann)
	look := func(p shown) string { return p.ok().first("id", "board").attr("class") }
	assert.Empty(t, g.get("/games/"+s.Create(ann, bob).ID).first("id", "board").text(), "3x3 has no labels")
	assert.Contains(t, look(g.get("/games/"+s.Create(ann, bob, `"rows":8`).ID)), "letters")

	p := g.get("/games/" + s.Create(ann, bob, `"rows":9`).ID).press("8,0")
	assert.Contains(t, look(p), "stones")
	assert.NotNil(t, p.first("aria-label", "a1: Black, last move").Node)
	p = p.press("marks").press("numbers").press("sound")
	assert.Equal(t, "board letters numbered", look(p))
	assert.True(t, p.first("id", "board").has("data-silent"))
}

func TestALinkUnfoldsWithAPictureAndCarriesTheInviteCode(t *testing.T) {
	s, ann, _ := annAndBob(t)
	closed := s.Second(func(c *app.Config) { c.InviteCode = "open sesame" })
	p := newGuest(t, closed, ann).get("/").press("make-link")
	friend := newGuest(t, closed, apitest.Player{})
	picture := friend.get(strings.TrimPrefix(p.first("property", "og:image").attr("content"), closed.URL()))
	assert.Equal(t, "image/png", picture.header.Get("Content-Type"))

	assert.NotContains(t, friend.get(p.address).body, "sesame")
	link := strings.TrimPrefix(p.first("id", "invitation").attr("value"), closed.URL())
	assert.Equal(t, "active", friend.get(link).press("join", "name", "cy").game().Status)
}

func TestTheHelpPicturesShowWhatTheirCaptionsSay(t *testing.T) {
	s, ann, _ := annAndBob(t)
	var marks []int
	var lines []bool
	for _, figure := range newGuest(t, s, ann).get("/help").ok().all("figure") {
		x := figure.first("class", "x").attr("d")
		marks, lines = append(marks, strings.Count(x, "h0")+strings.Count(x, "m-2.6-2.6")), append(lines, figure.first("class", "line").Node != nil)
	}
	assert.Equal(t, []int{3, 5, 6, 6, 2, 4, 5}, marks)
	assert.Equal(t, []bool{true, false, true, false, false, false, false}, lines)
}
