package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func (p shown) state() string { return p.first("id", "status").text() }

func TestThePracticeBoardNeedsNoNameAndStoresNothing(t *testing.T) {
	s, _, _ := annAndBob(t)
	g, before := newGuest(t, s, apitest.Player{}), s.Dump()
	p := g.get("/?versus=hard").press("0,0").ok()
	assert.NotNil(t, p.first("aria-label", "b2: O, last move").Node, "only the centre holds the draw")
	assert.Equal(t, "Your move: make 3 in a row", g.get(p.link("Undo")).state())

	p = g.get(p.link("Two players"))
	for _, cell := range []string{"0,0", "1,0", "0,0", "0,1", "1,1"} { // A click on a mark changes nothing.
		p = p.press(cell).ok()
	}
	assert.Equal(t, "X to move", p.state())
	assert.Equal(t, "X won", p.press("0,2").state())
	assert.Equal(t, "X to move", g.get("/").state(), "the opponent is remembered")

	for query, cause := range map[string]string{"moves=a1-a1": "taken", "moves=z9": "out of range", "moves=9z": "9z", "try=2x2x2": "rows", "versus=nobody": "level"} {
		assert.Contains(t, g.get("/?"+query).alert(), cause, query)
	}
	assert.Equal(t, before, s.Dump())
}

func TestPracticeKeepsTheInviteCodeOfTheVisitorsLink(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, func(c *app.Config) { c.InviteCode = "open sesame" })
	g := newGuest(t, s, apitest.Player{})
	p := g.get("/?invite_code=open+sesame").press("0,0").keeps("make-link", "invite_code", "open sesame")
	g.get(p.link("Undo")).keeps("make-link", "invite_code", "open sesame")
}

func TestATilePairsTwoPeopleWhoWantTheSameGame(t *testing.T) {
	s, ann, bob := annAndBob(t)
	host, other := newGuest(t, s, ann).get("/"), newGuest(t, s, bob).get("/")
	const sameTerms = `{"rows":15,"win_length":5,"rule":"exact","opening_rule":"swap2","clock":{"initial_seconds":180,"increment_seconds":2}}`
	s.Post(bob, "/v1/games", sameTerms).Game(201) // Neither an open game nor a friend's is a seek.
	other.press("make-link", "board", swap2Board, "clock", "180-2").ok()
	open := host.press(swap2Board + "/180-2").game()
	assert.Equal(t, "waiting", open.Status)
	assert.Equal(t, open.ID, host.press(swap2Board+"/180-2").game().ID)
	assert.NotEqual(t, open.ID, other.press(swap2Board+"/259200-86400").game().ID)
	joined := other.press(swap2Board + "/180-2").game()
	assert.Equal(t, []string{open.ID, "active"}, []string{joined.ID, joined.Status})
}

func TestTheFormRemembersItsLastSettings(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g, typed := newGuest(t, s, ann), []string{"board", "other", "rows", "7", "cols", "8", "win_length", "4", "rated", "no", "level", "hard"}
	g.get("/").press("make-link", typed...).ok()
	g.get("/").press("make-link", "rows", "99").refused(422, "rows")
	g.get("/").keeps("make-link", typed...)
}

func TestOwnGamesShowTheTurnTheTimeAndOffers(t *testing.T) {
	s, ann, bob := annAndBob(t)
	id := s.Play(s.Create(ann, bob, `"move_time_limit_seconds":3600`).ID, ann, bob, apitest.Cell{0, 0}, apitest.Cell{1, 1}).ID
	newGuest(t, s, bob).get("/games/" + id).press("draw").ok()
	assert.Regexp(t, `^bob Your turn by .* Draw offered$`, newGuest(t, s, ann).get("/").first("id", "game-"+id).text())
	assert.Contains(t, newGuest(t, s, bob).get("/").first("id", "game-"+id).text(), "ann Their turn")
}
