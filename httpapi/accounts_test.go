package httpapi_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const (
	oldPassword = "correct horse"
	newPassword = "battery staple"
)

func putPassword(s *apitest.Server, as apitest.Player, body string) apitest.Reply {
	return s.Do(apitest.Request{Method: "PUT", Path: "/v1/me/password", Token: as.Token, Body: body})
}

func passwordChange(current, password string) string {
	return `{"current":` + apitest.Quote(current) + `,"password":` + apitest.Quote(password) + `}`
}

func deleteAccount(t *testing.T, s *apitest.Server, as apitest.Player) {
	t.Helper()
	require.Equal(t, 204, s.Do(apitest.Request{Method: "DELETE", Path: "/v1/me", Token: as.Token}).Status)
}

func TestComingBackOnAnotherDeviceAfterAYear(t *testing.T) {
	s, _, bob := start(t)
	phone := s.RegisterWithPassword("Hoàng", "mật khẩu dài")
	game := s.Create(phone, bob)
	s.Play(game.ID, phone, bob, cell{0, 0}, cell{1, 1})
	s.Advance(365 * 24 * time.Hour)
	s.Restart()

	reply := s.LogIn(" HOA\u0300NG ", "ma\u0323\u0302t kha\u0302\u0309u da\u0300i")
	laptop := apitest.Decode[apitest.Player](reply, 201)
	assert.Equal(t, "no-store", reply.Header.Get("Cache-Control"))
	assert.NotEqual(t, phone.Token, laptop.Token)
	for _, device := range []apitest.Player{phone, laptop} {
		assert.Equal(t, apitest.Player{ID: phone.ID, Name: "Hoàng"}, apitest.Decode[apitest.Player](s.Me(device), 200))
	}
	assert.Equal(t, ids(game), listed(s, "turn=ho%C3%A0ng"))
	s.Move(laptop, game.ID, cell{2, 2}).Game(201)
}

func TestPasswordsAreStoredAsSaltedArgon2id(t *testing.T) {
	s, _, _ := start(t)
	s.RegisterWithPassword("cy", oldPassword)
	s.RegisterWithPassword("di", oldPassword)
	assert.Equal(t, 2, apitest.Value[int](s, `SELECT count(DISTINCT password_hash) FROM players WHERE password_hash LIKE '$argon2id$%'`))
	assert.NotContains(t, s.Dump()+s.Log(), oldPassword)
}

func TestLoggingOutRevokesOneTokenOnEveryServer(t *testing.T) {
	s, _, _ := start(t)
	other := s.Second()
	phone := s.RegisterWithPassword("cy", oldPassword)
	laptop := apitest.Decode[apitest.Player](other.LogIn("cy", oldPassword), 201)
	require.Equal(t, 200, other.Me(phone).Status)

	require.Equal(t, 204, s.Do(apitest.Request{Method: "DELETE", Path: "/v1/tokens/current", Token: phone.Token}).Status)
	s.Me(phone).Problem(401, "unauthorized")
	other.AwaitRefusal(phone).Problem(401, "unauthorized")
	other.Post(phone, "/v1/games", "").Problem(401, "unauthorized")
	assert.Equal(t, 200, s.Me(laptop).Status)
}

func TestSettingAPasswordRevokesTheOtherTokens(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	require.Equal(t, 204, putPassword(s, ann, `{"password":"`+oldPassword+`"}`).Status)
	laptop := apitest.Decode[apitest.Player](s.LogIn("ann", oldPassword), 201)

	assert.Contains(t, putPassword(s, ann, `{"password":"`+newPassword+`"}`).Problem(400, malformed), "current")
	putPassword(s, ann, passwordChange("not this one", newPassword)).Problem(403, "forbidden")
	require.Equal(t, 200, s.Me(laptop).Status)
	require.Equal(t, 200, other.Me(laptop).Status)

	require.Equal(t, 204, putPassword(s, ann, passwordChange(oldPassword, newPassword)).Status)
	s.Me(laptop).Problem(401, "unauthorized")
	other.AwaitRefusal(laptop).Problem(401, "unauthorized")
	assert.Equal(t, 200, other.Me(ann).Status)
	assert.Equal(t, 200, other.Me(bob).Status)
	other.LogIn("ann", oldPassword).Problem(401, "unauthorized")
	assert.Equal(t, 201, other.LogIn("ann", newPassword).Status)
}

func TestDeletingAnAccountKeepsItsGamesWhole(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	cy := s.RegisterWithPassword("Cyrano", oldPassword)
	won, lasting, unanswered := s.Win(cy, bob), s.Create(cy, ann), s.Create(bob, cy)
	open := s.Post(cy, "/v1/games", "").Game(201)
	other.Play(lasting.ID, cy, ann, cell{0, 0}, cell{1, 1}, cell{2, 2})
	log := s.Moves(won.ID)

	deleteAccount(t, s, cy)
	other.Move(ann, lasting.ID, cell{0, 1}).Problem(409, "game_over")
	s.Me(cy).Problem(401, "unauthorized")
	other.AwaitRefusal(cy).Problem(401, "unauthorized")
	s.LogIn(cy.Name, oldPassword).Problem(401, "unauthorized")
	s.Get("/v1/players/Cyrano").Problem(404, notFound)
	assert.NotContains(t, strings.ToLower(s.Dump()), "cyrano")
	assert.NotContains(t, s.Dump(), "argon2id")

	won.Players.X = "[deleted]"
	assert.Equal(t, won, other.Game(won.ID))
	assert.Equal(t, log, other.Moves(won.ID))
	resigned := other.Game(lasting.ID)
	assert.Equal(t, []string{"finished", "resignation", "O"}, []string{resigned.Status, resigned.Ending, resigned.Winner})
	assert.ElementsMatch(t, ids(unanswered, open), listed(other, "status=aborted"))
	other.Post(ann, open.Path()+"/join", "").Problem(409, "game_over")
	assert.Contains(t, other.Post(bob, won.Path()+"/rematch", "").Problem(422, badValue), "deleted")

	var names []string
	for _, row := range apitest.All[apitest.Standing](s, "/v1/leaderboard?by=points") {
		names = append(names, row.Name)
	}
	assert.Equal(t, []string{"ann", "bob"}, names)
	assert.Equal(t, 1, s.Profile("bob").Variants[0].Losses)
}

func TestAFreedNameInheritsNothing(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Win(ann, bob)
	deleteAccount(t, s, ann)
	heir := s.Register("ann")
	assert.NotEqual(t, ann.ID, heir.ID)
	assert.Empty(t, listed(s, "player=ann"))
	assert.Empty(t, s.Profile("ann").Variants)
	s.Post(heir, game.Path()+"/rematch", "").Problem(403, "forbidden")
	s.Post(bob, game.Path()+"/rematch", "").Problem(422, badValue)

	deleteAccount(t, s, bob)
	assert.Equal(t, apitest.Seats{X: "[deleted]", O: "[deleted]"}, s.Game(game.ID).Players)
}

func TestChallengesThatRaceADeletionAllEnd(t *testing.T) {
	s, ann, bob := start(t)
	servers := []*apitest.Server{s, s.Second()}
	for _, reply := range apitest.Together(16, func(i int) apitest.Reply {
		if i == 8 {
			return s.Do(apitest.Request{Method: "DELETE", Path: "/v1/me", Token: bob.Token})
		}
		return servers[i%2].Post(ann, "/v1/games", `{"opponent":"bob"}`)
	}) {
		require.Contains(t, []int{201, 204, 422}, reply.Status)
	}
	awaitNoActiveGame(t, s)
	assert.Equal(t, 0, apitest.Value[int](s, `SELECT count(*) FROM open_games`))
}

func TestATokenThatOutlivesItsAccountLeavesNoGameOpen(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	open := other.Post(ann, "/v1/games", "").Game(201)
	require.Equal(t, 200, other.Me(bob).Status)
	deleteAccount(t, s, bob)
	require.Contains(t, []int{200, 401}, joining(other, bob, open).Status)
	require.Contains(t, []int{201, 401}, other.Post(bob, "/v1/games", `{"opponent":"ann"}`).Status)
	awaitNoActiveGame(t, s)
}

// awaitNoActiveGame opens no game, as that would end one that is due.
func awaitNoActiveGame(t *testing.T, s *apitest.Server) {
	t.Helper()
	for end := time.Now().Add(apitest.Patience); len(listed(s, "status=active")) > 0; time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(end), "a game of a deleted account lasts")
	}
}

func TestBadAccountRequests(t *testing.T) {
	s, ann, _ := start(t)
	tooLong := apitest.Quote(strings.Repeat("x", 129))
	refuse(t, s, posting(apitest.Player{}, "/v1/players"), []refusal{
		{`{"name":"cy","password":""}`, badValue, "password"},
		{`{"name":"cy","password":"密密密密密密密"}`, badValue, "password"},
		{`{"name":"cy","password":` + tooLong + `}`, badValue, "password"},
		{`{"name":"cy","password":12345678}`, malformed, "password"},
		{`{"name":"cy","invite_code":1}`, malformed, "invite_code"},
	})
	refuse(t, s, posting(apitest.Player{}, "/v1/tokens"), []refusal{
		{``, malformed, "name"},
		{`{"name":"ann"}`, malformed, "password"},
		{`{"name":"ann","password":null}`, malformed, "password"},
		{`{"name":["ann"],"password":"12345678"}`, malformed, "name"},
		{`{"name":"ann","password":"12345678","code":"x"}`, malformed, "code"},
		{`{"name":"ann","password":"12345678","reset_code":"guess"}`, "unauthorized", "reset code"},
		{`{"name":"ann","password":"12345678","reset_code":" - "}`, "unauthorized", "reset code"},
		{`{"name":"nobody","password":"12345678","reset_code":"guess"}`, "unauthorized", "reset code"},
		{`{"name":"ann","password":"short","reset_code":"guess"}`, badValue, "password"},
	})
	refuse(t, s, func(body string) apitest.Request {
		return apitest.Request{Method: "PUT", Path: "/v1/me/password", Token: ann.Token, Body: body}
	}, []refusal{
		{``, malformed, "password"},
		{`{"password":"short"}`, badValue, "password"},
		{`{"password":` + tooLong + `}`, badValue, "password"},
		{`{"password":"12345678","current":1}`, malformed, "current"},
		{`{"password":"12345678","old":"x"}`, malformed, "old"},
	})
	refuse(t, s, calling(ann), []refusal{
		{"GET /v1/me?name=bob", malformed, "name"},
		{"DELETE /v1/me?name=bob", malformed, "name"},
		{`DELETE /v1/me {"name":"bob"}`, malformed, "name"},
		{"DELETE /v1/tokens/current?all=true", malformed, "all"},
	})
	refuse(t, s, calling(apitest.Player{}), []refusal{
		{"GET /v1/me", "unauthorized", "token"},
		{"DELETE /v1/me", "unauthorized", "token"},
		{"DELETE /v1/tokens/current", "unauthorized", "token"},
		{`PUT /v1/me/password {"password":"12345678"}`, "unauthorized", "token"},
	})
}

// calling reads its input as "METHOD PATH" or "METHOD PATH BODY".
func calling(as apitest.Player) func(string) apitest.Request {
	return func(input string) apitest.Request {
		method, rest, _ := strings.Cut(input, " ")
		path, body, _ := strings.Cut(rest, " ")
		return apitest.Request{Method: method, Path: path, Token: as.Token, Body: body}
	}
}
