package main

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestPlayAnswersChallengesAndTakesAHoliday(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann, bob, pest := server.Register("ann"), server.Register("bob"), server.Register("pest")
	game := server.Create(bob, ann, `"challenge":true`, `"clock":{"initial_seconds":259200}`)
	server.Create(pest, ann, `"challenge":true`)
	server.Create(pest, ann, `"challenge":true`)

	s := sit(t, "--server", server.URL(), "--token", ann.Token)
	s.enter("", "Challenges to you", "  1  O against pest", "  3  O against bob", "3 days + 0 seconds a move")
	s.enter("decline 9\ndecline 1\n", "number of a challenge", "is declined", "  2  O against bob")
	s.enter("block Pest\nblocks\n", "is blocked", "  1  O against bob", "You have blocked: pest.")
	s.enter("unblock pest\nchallenges ASK\nzone utc\n", "not blocked", "challenges is ask", "zone is UTC")
	s.enter("holiday 2001-01-01\nholiday "+server.Now().Add(47*time.Hour).Format(time.RFC3339)+"\n", "must lie ahead", "on holiday until", "Days left: 28.")
	s.enter("1\n", "ann's time stands still until", "Clocks: you 3 days, bob 2 days 23 hours.", "Waiting for bob")
	server.Send(ann, http.MethodDelete, "/v1/me/holiday", "")
	s.enter("", "The time runs again.")
	assert.Equal(t, "active", server.Game(game.ID).Status)
	s.enter("games\nholiday end\n", "You have new notices.", "not on holiday. Days left: 29.")
	s.enter("notices\n", "new  ", "bob", "Which game?")
	for _, n := range apitest.Decode[apitest.List[struct{ Read bool }]](server.Send(ann, http.MethodGet, "/v1/me/notices", ""), http.StatusOK).Items {
		assert.True(t, n.Read)
	}
	s.leave()
}

func TestPlaySeeksLinksAndChallengesWithAClock(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann, bob := server.Register("ann"), server.Register("bob")
	s := sit(t, "--server", server.URL(), "--token", ann.Token, "--size", "3x3x3", "--mark", "X", "--clock", "3+2")
	s.enter("challenge bob\n", "Waiting for bob to accept")
	server.Post(bob, apitest.All[apitest.Game](server, "/v1/games?invited=bob")[0].Path()+"/decline", "").Game(http.StatusOK)
	s.enter("", "has ended unaccepted", "Which game?")
	s.enter("clock\n5+3\nseek\n", "5 minutes + 3 seconds a move", "Waiting for someone to join")
	server.Post(bob, "/v1/games", `{"seek":true,"clock":{"initial_seconds":300,"increment_seconds":3}}`).Game(http.StatusOK)
	s.enter("", "bob has joined.", "Clocks: you ")
	s.enter("games\nlink\n", server.URL()+"/games/", "Waiting for someone to join")
	assert.Empty(t, apitest.All[apitest.Game](server, "/v1/games?status=waiting"))
	unlisted := server.Post(bob, "/v1/games", `{"listed":false,"rows":4}`).Game(http.StatusCreated)
	s.enter("games\njoin "+server.URL()+"/games/"+unlisted.ID+"\n", "O against bob on 4x4")
	s.leave()
}
