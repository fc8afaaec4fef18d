package httpapi_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/httpapi"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// serviceOn opens a server's database as an admin command does.
func serviceOn(t *testing.T, s *apitest.Server) *domain.Service {
	t.Helper()
	return app.NewService(s.Store(), app.Config{RateLimit: domain.DefaultRateLimit})
}

func resumeAt(game apitest.Game, lastID string) apitest.Request {
	return apitest.Request{Method: http.MethodGet, Path: game.Path() + "/events", Header: map[string]string{"Last-Event-ID": lastID}}
}

func seqsOf(events []apitest.Event) (seqs []int) {
	for _, event := range events {
		seqs = append(seqs, event.Move.Seq)
	}
	return seqs
}

func TestEventsResumeAcrossServers(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	game := begun(s, ann, bob)
	states := []apitest.Game{other.Move(ann, game.ID, cell{0, 1}).Game(201)}
	withBoth := resumeAt(game, "2")
	withBoth.Path += "?after=0"
	streams := []*apitest.Stream[apitest.Event]{
		s.WatchWith(resumeAt(game, "2")), other.WatchWith(apitest.Request{Path: game.Path() + "/events?after=2"}), s.WatchWith(withBoth),
	}
	states = append(states, other.Move(bob, game.ID, cell{1, 1}).Game(201), s.Move(ann, game.ID, cell{0, 2}).Game(201))

	var want []apitest.Event
	for i, row := range s.Moves(game.ID)[2:] {
		want = append(want, apitest.Event{Move: row, Game: states[i]})
	}
	for _, stream := range append(streams, other.WatchWith(resumeAt(game, "2"))) {
		assert.Equal(t, want, stream.Rest())
	}
	assert.Equal(t, 204, s.Do(resumeAt(game, "5")).Status)
}

func TestEventsFromJoinToResignationOffTurn(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Post(ann, "/v1/games", "{}").Game(201)
	streams := []*apitest.Stream[apitest.Event]{s.Watch(game.ID), s.Second().Watch(game.ID)}
	for _, act := range []func() apitest.Game{
		func() apitest.Game { return s.Post(bob, game.Path()+"/join", "").Game(200) },
		func() apitest.Game { return s.Move(ann, game.ID, cell{0, 0}).Game(201) },
		func() apitest.Game { return sendDraw(s, ann, game.ID, "").Game(200) },
		func() apitest.Game { return s.Move(bob, game.ID, cell{1, 1}).Game(201) },
		func() apitest.Game { return s.Resign(bob, game.ID).Game(200) },
	} {
		game = act()
		began := time.Now()
		for _, stream := range streams {
			assert.Equal(t, game, stream.Next().Game)
		}
		t.Logf("on both servers after %v", time.Since(began))
	}
	assert.Equal(t, "X", game.Winner)
	for _, stream := range streams {
		assert.Empty(t, stream.Rest())
	}
}

func TestEventsRefuseABadStart(t *testing.T) {
	s, ann, bob := start(t)
	game := begun(s, ann, bob)
	for lastID, status := range map[string]int{"two": 400, "-1": 422, "3": 422} {
		request := resumeAt(game, lastID)
		request.Malformed = true
		assert.Contains(t, apitest.Decode[apitest.Problem](s.Do(request), status).Detail, "Last-Event-ID")
	}
	s.Get("/v1/games/nothing/events").Problem(404, "not_found")
}

func TestStreamsOutliveTheDatabaseConnections(t *testing.T) {
	s, ann, bob := start(t)
	game := begun(s, ann, bob)
	stream, mine := s.WatchWith(resumeAt(game, "2")), s.WatchMine(bob, "")
	assert.Equal(t, game, mine.Next())

	require.Positive(t, apitest.Value[int](s, `SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
		WHERE datname = current_database() AND application_name = 'tictactoe' AND pid <> pg_backend_pid()`))
	won := s.Second().Play(game.ID, ann, bob, cell{0, 1}, cell{1, 1}, cell{0, 2})

	assert.Equal(t, []int{3, 4, 5}, seqsOf(stream.Rest()))
	awaitState(t, mine, won)
}

func TestStreamsHoldNoConnections(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	var streams []*apitest.Stream[apitest.Event]
	for range 40 { // The pool has 16 connections.
		streams = append(streams, s.Watch(game.ID))
		s.WatchMine(bob, "").Next()
	}
	s.Play(game.ID, ann, bob, cell{0, 0}, cell{1, 0}, cell{0, 1}, cell{1, 1}, cell{0, 2})
	for _, stream := range streams {
		assert.Equal(t, []int{1, 2, 3, 4, 5}, seqsOf(stream.Rest()))
	}
}

func TestStalledReaderHoldsUpNeitherPlayNorShutdown(t *testing.T) {
	s, ann, bob := start(t)
	const plies = 2000 // 20 MB of events, far more than sockets hold.
	opening := make([]string, plies)
	for i := range opening {
		opening[i] = fmt.Sprintf("[%d,%d]", i/50, i%50)
	}
	game := s.Create(ann, bob, `"rows":50`, `"opening":[`+strings.Join(opening, ",")+`]`)
	stalled := s.Open(t.Context(), resumeAt(game, "0"))
	defer func() { _ = stalled.Body.Close() }()

	quick := s.WatchWith(resumeAt(game, fmt.Sprint(plies)))
	for i, player := range []apitest.Player{ann, bob, ann, bob} {
		assert.Equal(t, s.Move(player, game.ID, cell{45, i}).Game(201), quick.Next().Game)
	}
	began := time.Now()
	require.NoError(t, s.Down())
	assert.Less(t, time.Since(began), 20*time.Second, "a shutdown must not sit out the 30 s that a reader may stall")

	text, err := io.ReadAll(stalled.Body)
	require.Error(t, err, "a stream that was cut off must not look complete")
	assert.Less(t, strings.Count(string(text), "\ndata: "), plies, "the reader was never behind")
}

func TestShutdownEndsStreamsAndTheyResume(t *testing.T) {
	s, ann, bob := start(t)
	game := begun(s, ann, bob)
	stream, mine := s.Watch(game.ID), s.WatchMine(ann, "")
	s.Restart()
	assert.Equal(t, []int{1, 2}, seqsOf(stream.Rest()))
	assert.Equal(t, []apitest.Game{game}, mine.Rest())

	resumed := s.WatchWith(resumeAt(game, stream.LastID))
	s.Play(game.ID, ann, bob, cell{0, 1}, cell{1, 1}, cell{0, 2})
	assert.Equal(t, []int{3, 4, 5}, seqsOf(resumed.Rest()))
}

func TestHeartbeatsComeAndOutlastServerTimeouts(t *testing.T) {
	s, ann, bob := start(t)
	api, err := httpapi.New(httpapi.Config{Service: serviceOn(t, s)})
	require.NoError(t, err)
	api.SetHeartbeat(100 * time.Millisecond)
	server := httptest.NewUnstartedServer(api)
	server.Config.ReadTimeout, server.Config.WriteTimeout = 2*time.Second, 2*time.Second
	server.Start()
	t.Cleanup(server.Close)
	ctx, cancel := context.WithTimeout(t.Context(), apitest.Patience)
	defer cancel()

	res := s.Via(server.URL).Open(ctx, resumeAt(s.Create(ann, bob), "0"))
	defer func() { _ = res.Body.Close() }()
	lines := bufio.NewScanner(res.Body)
	for range 25 {
		require.True(t, lines.Scan(), lines.Err())
		assert.True(t, strings.HasPrefix(lines.Text(), ":"), "a heartbeat is a comment")
		require.True(t, lines.Scan(), lines.Err())
		assert.Empty(t, lines.Text())
	}
}
