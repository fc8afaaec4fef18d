package httpapi_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/store"
)

const (
	hard          = `"level":"hard"`
	computerFirst = `"first":"opponent"`
	// aboutToWin leaves the side that is first to move, with a win at (0, 2).
	aboutToWin = `"opening":[[0,0],[1,0],[0,1],[1,1]]`
)

var computer = apitest.Player{Name: "computer"}

// startThinking runs a server with one place in its pool, and verifies its data when the test ends.
func startThinking(t *testing.T, think time.Duration) (*apitest.Server, apitest.Player) {
	t.Helper()
	t.Parallel()
	s := apitest.Start(t, func(c *app.Config) { c.ThinkTime, c.Searches = think, 1 })
	t.Cleanup(func() {
		_, err := s.Store().Verify(context.Background(), store.VerifyOptions{Report: func(d store.Difference) { t.Errorf("verify: %+v", d) }})
		require.NoError(t, err)
	})
	return s, s.Register("ann")
}

func firstFree(game apitest.Game) cell {
	for i := 0; ; i++ {
		if game.Board[i/game.Cols][i%game.Cols] == "-" {
			return cell{i / game.Cols, i % game.Cols}
		}
	}
}

func TestComputerRepliesInTheAnswerAndTheLog(t *testing.T) {
	s, ann := startThinking(t, 0)
	game := s.Create(ann, apitest.Player{Name: "Computer"}, hard, `"rated":true`)
	assert.Equal(t, []any{"computer", "hard", false, 0}, []any{game.Players.O, game.Level, game.Rated, game.Ply})
	here, there, mine := s.Watch(game.ID), s.Second().Watch(game.ID), s.WatchMine(ann, "")

	game = s.Move(ann, game.ID, cell{0, 0}).Game(201)
	assert.Equal(t, "O", game.Board[1][1], "only the centre holds against a corner")
	assert.Equal(t, game, s.Game(game.ID))
	assert.Equal(t, []string{"X place", "O place"}, story(s, game.ID))
	awaitState(t, mine, game)

	game = sendDraw(s, ann, game.ID, "").Game(200)
	assert.Equal(t, []string{"active", "", "X"}, []string{game.Status, game.DrawOffer, game.NextTurn})
	game = s.Resign(ann, game.ID).Game(200)
	assert.Equal(t, "O", game.Winner)
	assert.Equal(t, []string{"X place", "O place", "X draw_offer", "O draw_decline", "X resign"}, story(s, game.ID))
	events := here.Rest()
	require.Equal(t, []int{1, 2, 3, 4, 5}, seqsOf(events))
	assert.Equal(t, "O", events[0].Game.NextTurn, "each event has the game just after its row")
	assert.Equal(t, events, there.Rest())
	assert.Empty(t, s.Profile("ann").Variants, "the game is unrated")

	again := s.Post(ann, game.Path()+"/rematch", "").Game(201)
	assert.Equal(t, []any{"O", "hard", false, 1}, []any{again.Player1, again.Level, again.Rated, again.Ply})
	assert.Equal(t, again, s.Post(ann, game.Path()+"/rematch", "").Game(200))
}

func TestComputerMovesAtCreation(t *testing.T) {
	s, ann := startThinking(t, 0)
	game := s.Create(ann, computer, computerFirst, `"mark":"O"`)
	assert.Equal(t, "medium", game.Level)
	assert.Equal(t, []string{"X place"}, story(s, game.ID))
	assert.Equal(t, game, s.Game(game.ID))

	game = s.Create(ann, computer, `"opening":[[0,0],[1,1],[0,1]]`)
	assert.Equal(t, []any{3, 4, "O"}, []any{game.OpeningPlies, game.Ply, game.Board[0][2]})
	assert.Equal(t, game, s.Game(game.ID))

	game = s.Create(ann, computer, computerFirst, aboutToWin)
	assert.Equal(t, []string{"finished", "O", "line"}, []string{game.Status, game.Winner, game.Ending})
	assert.Equal(t, game, s.Game(game.ID))
	assert.Equal(t, ids(game), listed(s, "status=finished"))
	assert.Len(t, s.Watch(game.ID).Rest(), 5)

	game = s.Move(ann, s.Create(ann, computer, aboutToWin).ID, cell{0, 2}).Game(201)
	assert.Equal(t, []any{"X", 5}, []any{game.Winner, game.Seq}, "a winning move gets no reply")
	assert.Empty(t, listed(s, "turn=computer"))
}

func TestBadGamesAgainstTheComputer(t *testing.T) {
	s, ann := startThinking(t, 0)
	refuse(t, s, posting(ann, "/v1/games"), []refusal{
		{`{"opponent":"computer","move_time_limit_seconds":60}`, badValue, "move_time_limit_seconds"},
		{`{"opponent":"computer","level":"best"}`, badValue, "level"},
		{`{"opponent":"computer","level":3}`, malformed, "level"},
	})
}

func TestMoveAndReplyAreStoredTogetherOrNotAtAll(t *testing.T) {
	s, ann := startThinking(t, 0)
	game := s.Create(ann, computer)
	s.Exec(`ALTER TABLE moves ADD CONSTRAINT no_reply CHECK (mark <> 'O')`)
	before := s.Dump()
	s.MoveAt(ann, game.ID, cell{0, 0}, 1).Problem(500, "internal")
	s.Post(ann, "/v1/games", `{"opponent":"computer","first":"opponent"}`).Problem(500, "internal")
	assert.Equal(t, before, s.Dump())

	s.Exec(`ALTER TABLE moves DROP CONSTRAINT no_reply`)
	assert.Equal(t, 2, s.MoveAt(ann, game.ID, cell{0, 0}, 1).Game(201).Ply)
}

// hangingMove sends a move that ctx can abandon, and returns its status or 0.
func hangingMove(ctx context.Context, s *apitest.Server, as apitest.Player, game apitest.Game) int {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.URL()+game.Path()+"/moves", strings.NewReader(`{"row":9,"col":9}`))
	req.Header.Set("Authorization", "Bearer "+as.Token)
	res, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		return 0
	}
	_ = res.Body.Close()
	return res.StatusCode
}

func TestFullPoolRefusesAndSearchesStopWithTheirRequests(t *testing.T) {
	s, ann := startThinking(t, time.Hour)
	bob := s.Register("bob")
	limits := apitest.Decode[struct{ Limits map[string]int }](s.Get("/v1/info"), 200).Limits
	require.Equal(t, 1, limits["max_searches"])
	const repeated = `{"opponent":"computer","level":"hard","first":"opponent"}`
	small := createWithKey(s, ann, "key", repeated).Game(201)
	endless := s.Create(ann, computer, hard, `"rows":20,"win_length":6,"opening":[[10,10],[10,11]]`)

	ctx, hangUp := context.WithTimeout(t.Context(), apitest.Patience)
	defer hangUp()
	oneTooMany := limits["max_searches"] + limits["max_waiting_searches"]/2 + 1 // One caller may fill half of the queue.
	answers := make(chan int, oneTooMany)
	for range oneTooMany {
		go func() { answers <- hangingMove(ctx, s, ann, endless) }()
	}
	require.Equal(t, 503, <-answers)

	won := s.Win(ann, bob)
	assert.Equal(t, 1, s.Create(ann, computer, computerFirst).Ply, "a level that does not search waits for none")
	before := s.Dump()
	for _, reply := range []apitest.Reply{
		s.Move(ann, small.ID, firstFree(small)),
		s.Post(ann, "/v1/games", repeated),
		s.Post(ann, "/v1/analysis", `{"moves":[]}`),
		s.Do(apitest.Request{Method: "GET", Path: won.Path() + "/analysis", Token: ann.Token}),
	} {
		assert.Contains(t, reply.Problem(503, "unavailable"), "busy")
	}
	assert.Equal(t, small, createWithKey(s, ann, "key", repeated).Game(200))

	hangUp()
	for began := time.Now(); s.Post(ann, "/v1/analysis", `{"moves":[]}`).Status != 200; time.Sleep(20 * time.Millisecond) {
		require.Less(t, time.Since(began), apitest.Patience, "the searches go on")
	}
	require.NoError(t, s.Down(), "no request is left")
	assert.Equal(t, before, s.Dump())
}
