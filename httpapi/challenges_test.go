package httpapi_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/httpapi"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestAChallengeAndItsEndShowOnTheInvitedPlayersStreams(t *testing.T) {
	s, ann, bob := start(t)
	earlier := s.Create(ann, bob, `"challenge":true`)
	streams := []*apitest.Stream[apitest.Game]{s.WatchMine(bob, ""), s.Second().WatchMine(bob, "")}
	expect := func(game apitest.Game) {
		t.Helper()
		for _, stream := range streams {
			require.Equal(t, game, stream.Next())
		}
	}
	expect(earlier)
	expect(s.Resign(ann, earlier.ID).Game(http.StatusOK))
	for _, answer := range []string{"/decline", "/join"} {
		game := s.Create(ann, bob, `"challenge":true`)
		assert.Equal(t, "bob", game.Invited)
		expect(game)
		expect(s.Post(bob, game.Path()+answer, "").Game(http.StatusOK))
	}
}

func TestSettingsBlocksAndSeeksOverHTTP(t *testing.T) {
	s, ann, bob := start(t)
	account := apitest.Decode[apitest.Account](s.Send(bob, http.MethodPatch, "/v1/me", `{"challenges":"ask","time_zone":"europe/rome"}`), http.StatusOK)
	assert.Equal(t, "Europe/Rome", account.TimeZone)
	game := s.Create(ann, bob)
	assert.Equal(t, ids(game), ids(apitest.All[apitest.Game](s, "/v1/games?invited=bob")...))

	assert.Equal(t, http.StatusNoContent, s.Send(bob, http.MethodPut, "/v1/me/blocks/ann", "").Status)
	assert.Equal(t, "aborted", s.Game(game.ID).Status)
	blocks := apitest.Decode[apitest.List[apitest.Player]](s.Send(bob, http.MethodGet, "/v1/me/blocks", ""), http.StatusOK)
	assert.Equal(t, []apitest.Player{{ID: ann.ID, Name: "ann"}}, blocks.Items)
	s.Post(ann, "/v1/games", `{"opponent":"bob"}`).Problem(http.StatusForbidden, "challenges_closed")
	s.Send(bob, http.MethodPut, "/v1/me/blocks/nobody", "").Problem(http.StatusNotFound, "not_found")
	assert.Equal(t, http.StatusNoContent, s.Send(bob, http.MethodDelete, "/v1/me/blocks/ann", "").Status)

	seek := s.Post(ann, "/v1/games", `{"seek":true}`).Game(http.StatusCreated)
	assert.Equal(t, seek.ID, s.Post(bob, "/v1/games", `{"seek":true}`).Game(http.StatusOK).ID)
}

func TestAnotherProgramsServerShowsTheAccountAndRefusesSettings(t *testing.T) {
	s, ann, bob := start(t)
	api, err := httpapi.New(httpapi.Config{Service: serviceOn(t, s)})
	require.NoError(t, err)
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	other := s.Via(server.URL)
	assert.Equal(t, "ann", apitest.Decode[apitest.Account](other.Me(ann), http.StatusOK).Name)
	other.Send(ann, http.MethodPut, "/v1/me/blocks/bob", "").Problem(http.StatusForbidden, "forbidden")
	other.Send(ann, http.MethodDelete, "/v1/me/holiday", "").Problem(http.StatusForbidden, "forbidden")
	game := other.Create(ann, bob, `"challenge":true`)
	assert.Equal(t, "aborted", other.Post(bob, game.Path()+"/decline", "").Game(http.StatusOK).Status)
}
