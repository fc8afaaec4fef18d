package httpapi_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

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
