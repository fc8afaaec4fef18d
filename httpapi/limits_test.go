package httpapi_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// startLimited runs a server with a rate limit. At 1, a quota refills too slowly
// for even a loaded machine to see.
func startLimited(t *testing.T, limit int, proxies ...string) *apitest.Server {
	t.Helper()
	t.Parallel()
	return apitest.Start(t, func(c *app.Config) { c.RateLimit, c.TrustedProxies = limit, proxies })
}

func requireLimited(t *testing.T, reply apitest.Reply, cause string) {
	t.Helper()
	assert.Contains(t, reply.Problem(429, "rate_limited"), cause)
	seconds, err := strconv.Atoi(reply.Header.Get("Retry-After"))
	require.NoError(t, err)
	assert.True(t, seconds >= 1 && seconds <= 120, "Retry-After: %d", seconds)
}

func postFrom(s *apitest.Server, forwardedFor string, as apitest.Player, path, body string) apitest.Reply {
	return s.Do(apitest.Request{Method: "POST", Path: path, Token: as.Token, Body: body, Header: map[string]string{"X-Forwarded-For": forwardedFor}})
}

func signUpFrom(s *apitest.Server, forwardedFor string, n int) apitest.Reply {
	return postFrom(s, forwardedFor, apitest.Player{}, "/v1/players", fmt.Sprintf(`{"name":"p%d"}`, n))
}

func logInFrom(s *apitest.Server, forwardedFor, name, password string) apitest.Reply {
	return postFrom(s, forwardedFor, apitest.Player{}, "/v1/tokens", fmt.Sprintf(`{"name":%q,"password":%q}`, name, password))
}

func TestWritesAreLimitedByPlayer(t *testing.T) {
	s := startLimited(t, 1)
	ann, bob := s.Register("ann"), s.Register("bob")
	game := s.Create(ann, bob, `"first":"opponent"`)
	s.Move(bob, game.ID, cell{0, 0}).Game(201)
	requireLimited(t, s.Move(ann, game.ID, cell{1, 1}), "this player")
	requireLimited(t, s.Post(ann, "/v1/games", ""), "this player")
	assert.Equal(t, 1, s.Game(game.ID).Seq)
	assert.Equal(t, 200, s.Me(ann).Status)
	assert.Equal(t, 204, s.Do(calling(ann)("DELETE /v1/tokens/current")).Status)
}

func TestWritesAreLimitedByAddress(t *testing.T) {
	s := startLimited(t, 1, "127.0.0.1")
	// An address regains a write each second, so the test goes on until it is ahead of that.
	for i := range 250 {
		own := fmt.Sprint("192.0.2.", i)
		player := apitest.Decode[apitest.Player](signUpFrom(s, own, i), 201)
		if reply := postFrom(s, "198.51.100.1", player, "/v1/games", ""); reply.Status != 201 {
			requireLimited(t, reply, "this address")
			assert.GreaterOrEqual(t, i, 60)
			return
		}
	}
	t.Fatal("the address met no limit")
}

func TestForwardedAddressIsIgnoredUnlessTheProxyIsTrusted(t *testing.T) {
	for name, proxies := range map[string][]string{"none": nil, "another": {"192.0.2.0/24"}} {
		t.Run(name, func(t *testing.T) {
			s := startLimited(t, 1, proxies...)
			replies := apitest.Together(8, func(i int) apitest.Reply { return signUpFrom(s, fmt.Sprint("198.51.100.", i), i) })
			assert.Equal(t, map[int]int{201: 5, 429: 3}, statuses(replies))
		})
	}
}

func TestTrustedProxiesNameTheClient(t *testing.T) {
	s := startLimited(t, 1, "127.0.0.1", "192.0.2.0/24")
	for i := range 5 {
		require.Equal(t, 201, signUpFrom(s, "198.51.100.1", i).Status)
		require.Equal(t, 201, signUpFrom(s, fmt.Sprint("2001:db8::", i+1), 10+i).Status)
	}
	for _, same := range []string{"198.51.100.1", "203.0.113.9, 198.51.100.1", "198.51.100.1, 192.0.2.7", "2001:db8::ffff"} {
		requireLimited(t, signUpFrom(s, same, 20), "sign-ups")
	}
	assert.Equal(t, 201, signUpFrom(s, "198.51.100.2", 21).Status)
	assert.Equal(t, 201, signUpFrom(s, "2001:db8:0:1::1", 22).Status)

	// Some proxies add a header line of their own below the client's.
	req, err := http.NewRequestWithContext(t.Context(), "POST", s.URL()+"/v1/players", strings.NewReader(`{"name":"cy"}`))
	require.NoError(t, err)
	req.Header["X-Forwarded-For"], req.Close = []string{"203.0.113.9", "198.51.100.1"}, true
	res, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	require.NoError(t, res.Body.Close())
	assert.Equal(t, 429, res.StatusCode)
}

func TestGuessesAtAPasswordAreLimited(t *testing.T) {
	s := startLimited(t, 1, "127.0.0.1")
	s.RegisterWithPassword("ann", oldPassword)
	for _, spelling := range []string{"ann", "ANN", "Ann", " ann", "ａnn"} {
		logInFrom(s, "198.51.100.1", spelling, "a guess").Problem(401, "unauthorized")
	}
	requireLimited(t, logInFrom(s, "198.51.100.1", "ann", oldPassword), "this name")
	assert.Equal(t, 201, logInFrom(s, "198.51.100.2", "ann", oldPassword).Status, "the owner is not locked out")

	for i := range 4 {
		logInFrom(s, fmt.Sprint("203.0.113.", i), "ann", "a guess").Problem(401, "unauthorized")
	}
	requireLimited(t, logInFrom(s, "203.0.113.9", "ann", "a guess"), "this name")

	for i := range 5 {
		logInFrom(s, "198.51.100.1", fmt.Sprint("p", i), "a guess").Problem(401, "unauthorized")
	}
	requireLimited(t, logInFrom(s, "198.51.100.1", "bob", "a guess"), "this address")
}

func TestAClassOfSixtyMeetsNoLimit(t *testing.T) {
	s := startLimited(t, domain.DefaultRateLimit)
	const size = 60
	// all has everyone make a request at once.
	all := func(call func(i int) apitest.Reply) []apitest.Reply {
		replies := apitest.Together(size, call)
		require.Equal(t, map[int]int{201: size}, statuses(replies))
		return replies
	}
	all(func(i int) apitest.Reply {
		return s.Post(apitest.Player{}, "/v1/players", fmt.Sprintf(`{"name":"p%d","password":%q}`, i, oldPassword))
	})
	var pupils []apitest.Player
	for _, reply := range all(func(i int) apitest.Reply { return s.LogIn(fmt.Sprint("p", i), oldPassword) }) {
		pupils = append(pupils, apitest.Decode[apitest.Player](reply, 201))
	}
	var games []string
	for _, reply := range all(func(i int) apitest.Reply {
		return s.Post(pupils[i], "/v1/games", fmt.Sprintf(`{"opponent":"p%d"}`, i^1))
	}) {
		games = append(games, reply.Game(201).ID)
	}
	for ply, move := range []cell{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {1, 1}, {2, 0}, {2, 2}, {2, 1}} {
		all(func(i int) apitest.Reply { return s.Move(pupils[i^ply%2], games[i], move) })
	}
	assert.Len(t, listed(s, "ending=board_full"), size)
}

func TestUnansweredChallengesAreCapped(t *testing.T) {
	s := startLimited(t, domain.DefaultRateLimit)
	ann, bob, cy := s.Register("ann"), s.Register("bob"), s.Register("cy")
	const challenge = `{"opponent":"bob"}`
	full := func() { t.Helper(); requireLimited(t, s.Post(ann, "/v1/games", challenge), "unanswered") }
	over := s.Win(ann, bob)
	keyed := createWithKey(s, ann, "k", challenge).Game(201)
	s.Create(ann, bob, `"opening":[[0,0],[1,1]]`)
	s.Play(s.Create(ann, bob, `"mark":"O"`).ID, ann, bob, cell{0, 0})
	var games []apitest.Game
	for range 17 {
		games = append(games, s.Create(ann, bob, `"first":"opponent"`))
	}
	full()
	requireLimited(t, s.Post(ann, over.Path()+"/rematch", ""), "unanswered")
	assert.Equal(t, keyed, createWithKey(s, ann, "k", challenge).Game(200))
	s.Create(ann, cy)
	s.Create(cy, bob)
	s.Create(bob, ann)

	s.Post(ann, games[0].Path()+"/draw", "").Game(200)
	full()
	s.Move(bob, games[0].ID, cell{0, 0}).Game(201)
	s.Create(ann, bob)
	full()
	s.Resign(bob, games[1].ID).Game(200)
	s.Create(ann, bob)
	s.Restart()
	full()
	s.Restart(func(c *app.Config) { c.RateLimit = 0 })
	s.Create(ann, bob)
}

func TestABurstOfChallengesOverTwoServersStopsAtTheCap(t *testing.T) {
	s := startLimited(t, domain.DefaultRateLimit)
	servers := []*apitest.Server{s, s.Second()}
	ann, bob := s.Register("ann"), s.Register("bob")
	for status, body := range map[string]string{"active": `{"opponent":"bob","mark":"random"}`, "waiting": `{"mark":"random"}`} {
		replies := apitest.Together(30, func(i int) apitest.Reply { return servers[i%2].Post(ann, "/v1/games", body) })
		assert.Equal(t, map[int]int{201: 20, 429: 10}, statuses(replies))
		assert.Len(t, listed(s, "status="+status), 20)
	}
	joining(s, bob, apitest.Game{ID: listed(s, "status=waiting")[0]}).Game(200)
	s.Post(ann, "/v1/games", "").Game(201)
}
