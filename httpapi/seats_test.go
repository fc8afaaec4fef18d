package httpapi_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func joining(s *apitest.Server, as apitest.Player, game apitest.Game) apitest.Reply {
	return s.Post(as, game.Path()+"/join", "")
}

func TestJoiningAnOpenGame(t *testing.T) {
	s, ann, bob := start(t)
	cy := s.Register("cy")
	open := s.Post(ann, "/v1/games", `{"mark":"O","first":"opponent"}`).Game(201)
	assert.Equal(t, ids(open), listed(s, "status=waiting"))
	s.Move(ann, open.ID, cell{0, 0}).Problem(409, "not_started")
	joining(s, ann, open).Problem(409, "seat_taken")

	game := joining(s, bob, open).Game(200)
	assert.Equal(t, "active", game.Status)
	assert.Equal(t, apitest.Seats{X: "bob", O: "ann"}, game.Players)
	assert.Equal(t, apitest.Seats{X: bob.ID, O: ann.ID}, game.PlayerIDs)
	assert.Equal(t, []apitest.LogRow{{Seq: 1, Kind: "join", Player: "X", At: game.UpdatedAt}}, s.Moves(game.ID))
	assert.Empty(t, listed(s, "status=waiting"))
	assert.Equal(t, ids(game), listed(s, "player=bob&opponent=ann&status=active"))

	s.Restart()
	assert.Equal(t, game, joining(s, bob, open).Game(200))
	joining(s, cy, open).Problem(409, "seat_taken")
	joining(s, cy, s.Create(ann, bob)).Problem(409, "seat_taken")
	end := s.Play(game.ID, bob, ann, cell{0, 0}, cell{1, 0}, cell{0, 1}, cell{1, 1}, cell{0, 2})
	assert.Equal(t, end, joining(s, bob, open).Game(200))
	assert.Equal(t, 1, s.Profile("bob").Variants[0].Wins)
}

func TestTurnListsTheGamesThatWaitForAPlayer(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	s.Post(ann, "/v1/games", "").Game(201)
	fresh := s.Create(ann, bob, `"mark":"O"`)
	given := s.Create(ann, bob, `"first":"opponent"`)
	moved := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0})
	opened := s.Create(ann, bob, `"opening":[[0,0]]`)
	joined := joining(s, bob, s.Post(ann, "/v1/games", "").Game(201)).Game(200)
	s.Post(bob, moved.Path()+"/draw", "").Game(200)

	assert.Equal(t, ids(joined, fresh), listed(s, "turn=ann"))
	assert.Equal(t, ids(opened, moved, given), listed(s, "turn=BOB&limit=1"))
	assert.Empty(t, listed(s, "turn=nobody"))
	assert.Empty(t, listed(s, "turn=ann&status=finished"))

	s.Move(bob, moved.ID, cell{1, 1}).Game(201)
	s.Resign(bob, fresh.ID).Game(200)
	assert.Equal(t, ids(joined, moved), listed(s, "turn=ann"))
	assert.Equal(t, ids(opened, given), listed(s, "turn=bob"))
}

func TestRematchKeepsTheSettingsAndSwapsWhoIsFirst(t *testing.T) {
	s, ann, bob := start(t)
	old := s.Win(ann, bob, `"rows":4,"cols":5,"win_length":3,"rule":"exact","rated":false,"move_time_limit_seconds":3600`)
	reply := s.Post(bob, old.Path()+"/rematch", "")
	game := reply.Game(201)
	assert.Equal(t, game.Path(), reply.Header.Get("Location"))
	assert.Equal(t, apitest.Game{
		ID: game.ID, Player1: "O", Player2: "X", NextTurn: "O", Board: game.Board, Players: old.Players, PlayerIDs: old.PlayerIDs,
		Rows: 4, Cols: 5, WinLength: 3, Rule: "exact", Status: "active", MoveTimeLimit: 3600,
		Deadline: new(game.CreatedAt.Add(time.Hour)), CreatedAt: game.CreatedAt, UpdatedAt: game.CreatedAt,
	}, game)
	assert.Equal(t, old, s.Game(old.ID))

	s.Post(ann, game.Path()+"/rematch", "").Problem(409, "not_over")
	s.Restart()
	now := s.Move(bob, game.ID, cell{0, 0}).Game(201)
	assert.Equal(t, now, s.Post(ann, old.Path()+"/rematch", "").Game(200))
	s.Resign(ann, game.ID).Game(200)
	assert.Equal(t, "X", s.Post(ann, game.Path()+"/rematch", "").Game(201).Player1)
}

func TestBadJoinsAndRematches(t *testing.T) {
	s, ann, bob := start(t)
	cy := s.Register("cy")
	open, over := s.Post(ann, "/v1/games", "").Game(201).Path(), s.Win(ann, bob).Path()
	refuse(t, s, calling(cy), []refusal{
		{"POST " + open + `/join {"mark":"X"}`, malformed, "mark"},
		{"POST " + open + "/join?as=bob", malformed, "as"},
		{"POST " + open + "/join []", malformed, "object"},
		{"POST /v1/games/aaaaaaaaaaaaaaaa/join", notFound, "game"},
		{"POST /v1/games/%00/join", notFound, "game"},
		{"POST " + over + `/rematch {"rows":5}`, malformed, "rows"},
		{"POST " + over + "/rematch", "forbidden", "game"},
		{"POST /v1/games/%00/rematch", notFound, "game"},
	})
	refuse(t, s, calling(apitest.Player{}), []refusal{
		{"POST " + open + "/join", "unauthorized", "token"},
		{"POST " + over + "/rematch", "unauthorized", "token"},
	})
}
