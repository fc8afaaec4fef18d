package httpapi_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestNewGameHasTheDefaults(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	assert.Equal(t, apitest.Game{
		ID: game.ID, Player1: "X", Player2: "O", NextTurn: "X", Status: "active",
		Board:   slices.Repeat([][]string{{"-", "-", "-"}}, 3),
		Players: apitest.Seats{X: "ann", O: "bob"}, PlayerIDs: apitest.Seats{X: ann.ID, O: bob.ID},
		Rows: 3, Cols: 3, WinLength: 3, Rule: "freestyle", Rated: true,
		CreatedAt: game.CreatedAt, UpdatedAt: game.CreatedAt,
	}, game)
	assert.WithinDuration(t, s.Now(), game.CreatedAt, apitest.Patience)
	assert.Equal(t, game, s.Game(game.ID))
	assert.Empty(t, s.Moves(game.ID))
}

func TestBoardSettings(t *testing.T) {
	s, ann, bob := start(t)
	for settings, want := range map[string]string{
		`"rows":5`:                         "5x5x5 freestyle",
		`"cols":4`:                         "4x4x4 freestyle",
		`"rows":6,"cols":4`:                "6x4x4 freestyle",
		`"rows":3,"cols":9,"win_length":9`: "3x9x9 freestyle",
		`"rows":50,"win_length":5,"rule":"exact"`: "50x50x5 exact",
	} {
		game := s.Create(ann, bob, settings)
		assert.Equal(t, want, fmt.Sprintf("%dx%dx%d %s", game.Rows, game.Cols, game.WinLength, game.Rule))
		corner := cell{game.Rows - 1, game.Cols - 1}
		assert.Equal(t, "X", s.Play(game.ID, ann, bob, corner).Board[corner[0]][corner[1]])
	}
}

func TestMarkAndFirstMove(t *testing.T) {
	s, ann, bob := start(t)
	for _, tc := range []struct {
		settings, x, player1, player2 string
		first                         apitest.Player
	}{
		{`"mark":"X","first":"me"`, "ann", "X", "O", ann},
		{`"mark":"O"`, "bob", "O", "X", ann},
		{`"first":"opponent"`, "ann", "O", "X", bob},
		{`"mark":"O","first":"opponent"`, "bob", "X", "O", bob},
	} {
		game := s.Create(ann, bob, tc.settings)
		assert.Equal(t, []string{tc.x, tc.player1, tc.player2, tc.player1},
			[]string{game.Players.X, game.Player1, game.Player2, game.NextTurn}, tc.settings)
		assert.Equal(t, tc.player1, s.Move(tc.first, game.ID, cell{0, 0}).Game(201).Board[0][0])
	}
}

func TestRandomMarkAndFirstMoveGiveEverySeating(t *testing.T) {
	s, ann, bob := start(t)
	seen := map[string]bool{}
	for try := 0; try < 200 && len(seen) < 4; try++ {
		game := s.Create(ann, bob, `"mark":"random"`, `"first":"random"`)
		seen[game.Players.X+game.Player1] = true
	}
	assert.Len(t, seen, 4)
}

func TestGameWithNoOpponentWaits(t *testing.T) {
	s, ann, _ := start(t)
	for _, body := range []string{`{}`, ``} {
		game := s.Post(ann, "/v1/games", body).Game(201)
		assert.Equal(t, "waiting", game.Status)
		assert.Equal(t, apitest.Seats{X: "ann"}, game.Players)
		s.Move(ann, game.ID, cell{0, 0}).Problem(409, "not_started")
		assert.Equal(t, "aborted", s.Resign(ann, game.ID).Game(200).Status)
	}
}

func TestInputAsPeopleTypeIt(t *testing.T) {
	s, ann, _ := start(t)
	for _, contentType := range []string{"application/x-www-form-urlencoded", "text/plain", ""} {
		game := s.Do(apitest.Request{
			Method: "POST", Path: "/v1/games", Malformed: true,
			Header: map[string]string{"Content-Type": contentType, "Authorization": "bearer " + ann.Token},
			Body:   "\ufeff {\"opponent\": \" BOB \", \"mark\": \"o\",\r\n\"first\": \"Opponent\", \"rule\": \"EXACT\"}\r\n",
		}).Game(201)
		assert.Equal(t, []string{"bob", "X", "exact"}, []string{game.Players.X, game.Player1, game.Rule})
	}
	reply := s.Do(apitest.Request{Method: "GET", Path: "/v1/games?status=Active&variant=3X3X3-Exact&rated=TRUE", Malformed: true})
	assert.Len(t, apitest.Decode[apitest.List[apitest.Game]](reply, 200).Items, 3)
}

func createWithKey(s *apitest.Server, as apitest.Player, key, body string) apitest.Reply {
	return s.Do(apitest.Request{
		Method: "POST", Path: "/v1/games", Token: as.Token, Body: body, Header: map[string]string{"Idempotency-Key": key},
	})
}

func TestIdempotencyKey(t *testing.T) {
	s, ann, bob := start(t)
	const body = `{"opponent":"bob","rows":4}`
	game := createWithKey(s, ann, "one", body).Game(201)
	assert.Equal(t, game, createWithKey(s, ann, "one", body).Game(200))
	assert.Equal(t, game, createWithKey(s, ann, "one", `{ "rows": 4, "opponent": "bob" }`).Game(200))
	createWithKey(s, ann, "one", `{"opponent":"bob","rows":5}`).Problem(422, "idempotency_conflict")

	moved := s.Play(game.ID, ann, bob, cell{0, 0})
	s.Advance(365 * 24 * time.Hour)
	s.Restart()
	assert.Equal(t, moved, createWithKey(s, ann, "one", body).Game(200))

	createWithKey(s, ann, "two", body).Game(201)
	createWithKey(s, bob, "one", `{"opponent":"ann"}`).Game(201) // keys are each caller's own
	createWithKey(s, ann, "three", `{"opponent":"nobody"}`).Problem(422, "invalid_value")
	createWithKey(s, ann, "three", body).Game(201) // a refusal uses up no key
	assert.Len(t, apitest.All[apitest.Game](s, "/v1/games"), 4)
}

func TestIdempotencyKeyInParallelOverTwoServers(t *testing.T) {
	s, ann, _ := start(t)
	servers := []*apitest.Server{s, s.Second()}
	replies := apitest.Together(20, func(i int) apitest.Reply {
		return createWithKey(servers[i%2], ann, "key", `{"opponent":"bob","mark":"random","first":"random"}`)
	})
	require.Equal(t, map[int]int{201: 1, 200: 19}, statuses(replies))
	for _, reply := range replies {
		assert.Equal(t, replies[0].Game(replies[0].Status), reply.Game(reply.Status))
	}
	assert.Len(t, apitest.All[apitest.Game](s, "/v1/games"), 1)
}

func TestAnOpponentIsCheckedAtEveryChallenge(t *testing.T) {
	t.Parallel()
	for name, limit := range map[string]int{"in a group": 0, "under the cap on challenges": 1000} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apitest.Start(t, func(cfg *app.Config) { cfg.RateLimit = limit })
			ann, bob := s.Register("ann"), s.Register("bob")
			challenge := func(as apitest.Player, key string) apitest.Reply {
				return s.Do(apitest.Request{
					Method: http.MethodPost, Path: "/v1/games", Token: as.Token, Body: `{"opponent":"bob"}`,
					Header: map[string]string{"Idempotency-Key": key},
				})
			}
			first := challenge(ann, "first").Game(201)
			assert.Equal(t, first.ID, challenge(ann, "first").Game(200).ID)
			assert.Contains(t, challenge(bob, "own").Problem(422, "invalid_value"), "other than you")

			s.Exec(`UPDATE players SET banned = true WHERE name = 'bob'`)
			assert.Contains(t, s.Post(ann, "/v1/games", `{"opponent":"bob"}`).Problem(422, "invalid_value"), "banned")
			assert.Contains(t, challenge(ann, "second").Problem(422, "invalid_value"), "banned")
			assert.Equal(t, first.ID, challenge(ann, "first").Game(200).ID)
			s.Exec(`UPDATE players SET banned = false`)
			challenge(ann, "second").Game(201)

			other := s.Second()
			require.Equal(t, 204, other.Do(apitest.Request{Method: http.MethodDelete, Path: "/v1/me", Token: bob.Token}).Status)
			assert.Contains(t, challenge(ann, "third").Problem(422, "invalid_value"), "no player")
			heir := other.Register("BOB")
			game := challenge(ann, "third").Game(201)
			s.Play(game.ID, ann, heir, apitest.Cell{0, 0}, apitest.Cell{1, 1})
			assert.Equal(t, 3, apitest.Value[int](s, `SELECT count(*) FROM games`))
		})
	}
}
