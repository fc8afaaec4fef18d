package httpapi_test

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// awaitState reads until a game is as wanted. Only that game may come, and only ever further on.
func awaitState(t *testing.T, stream *apitest.Stream[apitest.Game], want apitest.Game) {
	t.Helper()
	for seq := -1; seq < want.Seq; {
		game := stream.Next()
		require.Equal(t, want.ID, game.ID)
		require.Greater(t, game.Seq, seq)
		if seq = game.Seq; seq >= want.Seq {
			require.Equal(t, want, game)
		}
	}
}

func TestMyEventsFollowAllOwnGamesOnAnyServer(t *testing.T) {
	s, ann, bob := start(t)
	eve, other := s.Register("eve"), s.Second()
	s.Win(ann, bob)
	s.Create(bob, eve)
	active, open := begun(s, bob, ann), s.Post(ann, "/v1/games", "{}").Game(201)
	streams := []*apitest.Stream[apitest.Game]{s.WatchMine(ann, ""), other.WatchMine(ann, "")}
	for _, stream := range streams {
		assert.ElementsMatch(t, []apitest.Game{active, open}, []apitest.Game{stream.Next(), stream.Next()})
	}
	expect := func(game apitest.Game) apitest.Game {
		for _, stream := range streams {
			require.Equal(t, game, stream.Next())
		}
		return game
	}

	s.Win(bob, eve)
	expect(s.Post(eve, open.Path()+"/join", "").Game(200))
	expect(other.Move(bob, active.ID, cell{2, 2}).Game(201))
	expect(s.Resign(bob, active.ID).Game(200))
	expect(other.Post(bob, active.Path()+"/rematch", "").Game(201))
	expect(other.Resign(ann, expect(s.Post(ann, "/v1/games", "{}").Game(201)).ID).Game(200))

	won := s.Win(eve, ann) // It may begin and end between two polls.
	for _, stream := range streams {
		awaitState(t, stream, won)
	}
	expect(s.Create(bob, ann))
}

func TestMyEventsSince(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	first := s.Tie(bob, ann)
	aborted := s.Resign(bob, s.Create(ann, bob).ID).Game(200)
	active := s.Create(ann, bob)
	since := func(at time.Time) *apitest.Stream[apitest.Game] {
		return s.WatchMine(ann, "?since="+url.QueryEscape(at.Format(time.RFC3339Nano)))
	}

	at, after, future := since(*first.FinishedAt), since(first.FinishedAt.Add(time.Microsecond)), since(s.Now().Add(time.Hour))
	s.Do(apitest.Request{Method: http.MethodGet, Path: "/v1/me/events?since=lately", Token: ann.Token, Malformed: true}).
		Problem(400, "invalid_request")
	require.NoError(t, s.Down())
	assert.Equal(t, []apitest.Game{first, aborted, active}, at.Rest())
	assert.Equal(t, []apitest.Game{aborted, active}, after.Rest())
	assert.Equal(t, []apitest.Game{active}, future.Rest())
}

func TestLosingAccessEndsItsStreams(t *testing.T) {
	s, ann, bob := start(t)
	eve := s.Register("eve")
	game := s.Create(ann, bob)
	private := s.Second(func(c *app.Config) { c.Private = true })
	watch := func(as apitest.Player) *apitest.Stream[apitest.Event] {
		return private.WatchWith(apitest.Request{Path: game.Path() + "/events", Token: as.Token})
	}
	loggedOut, banned, watching, kept := private.WatchMine(bob, ""), s.WatchMine(eve, ""), watch(bob), watch(ann)

	require.Equal(t, 204, s.Do(apitest.Request{Method: http.MethodDelete, Path: "/v1/tokens/current", Token: bob.Token}).Status)
	assert.Equal(t, []apitest.Game{game}, loggedOut.Rest())
	assert.Empty(t, watching.Rest())
	require.NoError(t, serviceOn(t, s).SetBanned(t.Context(), "eve", true))
	assert.Empty(t, banned.Rest())
	assert.Equal(t, s.Move(ann, game.ID, cell{0, 0}).Game(201), kept.Next().Game)
}

// refusedStream requires a refusal that says when to try again.
func refusedStream(t *testing.T, s *apitest.Server, r apitest.Request, status int, code string) {
	t.Helper()
	r.Method = http.MethodGet
	reply := s.Do(r)
	reply.Problem(status, code)
	assert.NotEmpty(t, reply.Header.Get("Retry-After"))
}

// awaitPlace opens a stream as soon as the server has noticed that another has left.
func awaitPlace(t *testing.T, s *apitest.Server, r apitest.Request) {
	t.Helper()
	for began := time.Now(); s.Open(t.Context(), r).StatusCode != http.StatusOK; time.Sleep(25 * time.Millisecond) { //nolint:bodyclose // Open does.
		require.Less(t, time.Since(began), apitest.Patience, "a closed stream keeps its place")
	}
}

func TestServerCapsItsStreams(t *testing.T) {
	s, ann, bob := start(t)
	s.Restart(func(c *app.Config) { c.MaxStreams = 2 })
	game := s.Create(ann, bob)
	mine := apitest.Request{Path: "/v1/me/events", Token: bob.Token}
	first := s.Watch(game.ID)
	s.WatchMine(ann, "")

	refusedStream(t, s, mine, 503, "unavailable")
	refusedStream(t, s, resumeAt(game, "0"), 503, "unavailable")
	s.Move(ann, game.ID, cell{0, 0}).Game(201)
	first.Close()
	awaitPlace(t, s, mine)
}

func TestStreamsAreCappedByPlayerAndByAddress(t *testing.T) {
	s, ann, bob := start(t)
	s.Restart(func(c *app.Config) { c.RateLimit, c.TrustedProxies = 600, []string{"127.0.0.1"} })
	limits := apitest.Decode[struct{ Limits map[string]int }](s.Get("/v1/info"), 200).Limits
	mine := apitest.Request{Path: "/v1/me/events", Token: ann.Token}
	first := s.WatchMine(ann, "")
	for range limits["max_streams_per_player"] - 1 {
		s.WatchMine(ann, "")
	}
	refusedStream(t, s, mine, 429, "rate_limited")
	s.WatchMine(bob, "")
	first.Close()
	awaitPlace(t, s, mine)

	game := s.Create(ann, bob)
	school := apitest.Request{Path: game.Path() + "/events", Header: map[string]string{"X-Forwarded-For": "192.0.2.7"}}
	for range limits["max_streams_per_address"] {
		s.WatchWith(school)
	}
	refusedStream(t, s, school, 429, "rate_limited")
	s.Watch(game.ID)
}
