package httpapi_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestInviteCodeClosesSignUp(t *testing.T) {
	s, ann, _ := start(t)
	s.RegisterWithPassword("cy", oldPassword)
	s.Restart(func(c *app.Config) { c.InviteCode = "class 7b" })
	refuse(t, s, posting(apitest.Player{}, "/v1/players"), []refusal{
		{`{"name":"di"}`, "forbidden", "invite_code"},
		{`{"name":"di","invite_code":""}`, "forbidden", "invite_code"},
		{`{"name":"di","invite_code":"class 7"}`, "forbidden", "invite_code"},
		{`{"name":"ann"}`, "forbidden", "invite_code"},
	})
	assert.Equal(t, 201, s.Post(apitest.Player{}, "/v1/players", `{"name":"di","invite_code":" class 7b\n"}`).Status)
	assert.Equal(t, 201, s.LogIn("cy", oldPassword).Status)
	assert.Equal(t, 200, s.Me(ann).Status)
	assert.NotContains(t, string(s.Get("/v1/info").Body)+s.Log(), "class 7b")
}

func TestEveryRouteOfAPrivateServerNeedsALogIn(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Win(ann, bob)
	s.Restart(func(c *app.Config) { c.Private = true })
	public := []string{
		"GET /healthz", "GET /readyz", "GET /metrics", "GET /openapi.json", "GET /v1/info", "POST /v1/players", "POST /v1/tokens",
		"POST /v1/password-resets", "POST /v1/mail/confirm", "POST /v1/mail/unsubscribe",
	}
	for _, route := range s.Routes() {
		for _, fill := range []*strings.Replacer{
			strings.NewReplacer(":id", game.ID, ":name", "ann"),
			strings.NewReplacer(":id", "aaaaaaaaaaaaaaaa", ":name", "nobody"),
		} {
			for _, token := range []string{"", "ttt_unknown"} {
				req := calling(apitest.Player{Token: token})(fill.Replace(route))
				req.Malformed = true
				assert.Equal(t, !slices.Contains(public, route), s.Do(req).Status == 401, route)
			}
		}
	}

	s.RegisterWithPassword("cy", oldPassword)
	cy := apitest.Decode[apitest.Player](s.LogIn("cy", oldPassword), 201)
	for path, want := range map[string]string{
		"/v1/games": game.ID, game.Path(): game.ID, game.Path() + "/board": "X  |  X  |  X", game.Path() + "/moves": "place",
		"/v1/players/ann": ann.ID, "/v1/leaderboard?by=points": ann.ID,
	} {
		reply := s.Do(calling(cy)("GET " + path))
		require.Equal(t, 200, reply.Status, path)
		assert.Contains(t, string(reply.Body), want)
	}
	assert.Equal(t, game, s.WatchWith(apitest.Request{Path: game.Path() + "/events?after=4", Token: cy.Token}).Next().Game)
}
