package httpapi_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// begun starts a game in which both sides have moved, and x is to move.
func begun(s *apitest.Server, x, o apitest.Player, settings ...string) apitest.Game {
	return s.Play(s.Create(x, o, settings...).ID, x, o, cell{0, 0}, cell{1, 0})
}

func sendDraw(s *apitest.Server, as apitest.Player, id, query string) apitest.Reply {
	return s.Post(as, "/v1/games/"+id+"/draw"+query, "")
}

func refuseDraw(s *apitest.Server, as apitest.Player, id, query string) apitest.Reply {
	return s.Do(apitest.Request{Method: http.MethodDelete, Path: "/v1/games/" + id + "/draw" + query, Token: as.Token})
}

// story tells a game's log as "X place".
func story(s *apitest.Server, id string) (rows []string) {
	for _, row := range s.Moves(id) {
		rows = append(rows, row.Player+" "+row.Kind)
	}
	return rows
}

func TestDrawByAgreement(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	id := begun(s, ann, bob).ID

	offered := sendDraw(s, bob, id, "").Game(200)
	assert.Equal(t, "O", offered.DrawOffer, "an offer may come off turn")
	assert.Equal(t, "X", offered.NextTurn)
	assert.Equal(t, offered, sendDraw(other, bob, id, "").Game(200), "nobody accepts their own offer")

	s.Restart()
	drawn := sendDraw(s, ann, id, "?seq=3").Game(200)
	assert.Equal(t, []string{"finished", "agreement", "Game is tied!"}, []string{drawn.Status, drawn.Ending, drawn.Message})
	assert.Empty(t, drawn.Winner+drawn.NextTurn+drawn.DrawOffer)
	assert.Equal(t, drawn, sendDraw(other, ann, id, "").Game(200))
	other.Move(ann, id, cell{2, 2}).Problem(409, "game_over")
	assert.Equal(t, []string{"X place", "O place", "O draw_offer", "X draw_accept"}, story(s, id))
	assert.Equal(t, 1, s.Profile("bob").Variants[0].Draws)
}

func TestDrawRefusals(t *testing.T) {
	s, ann, bob := start(t)
	eve := s.Register("eve")
	id := sendDraw(s, ann, begun(s, ann, bob).ID, "?seq=2").Game(200).ID
	waiting, won := s.Post(ann, "/v1/games", "{}").Game(201), s.Win(ann, bob)

	for _, call := range []func(*apitest.Server, apitest.Player, string, string) apitest.Reply{sendDraw, refuseDraw} {
		call(s, bob, id, "?seq=2").Problem(409, "stale_move")
		call(s, eve, id, "").Problem(403, "forbidden")
		call(s, ann, waiting.ID, "").Problem(409, "not_started")
		call(s, bob, won.ID, "").Problem(409, "game_over")
	}
	refuseDraw(s, ann, id, "").Problem(409, "draw_refused")
	assert.Equal(t, 3, s.StoredRows(id))
	assert.Empty(t, refuseDraw(s, bob, id, "?seq=3").Game(200).DrawOffer)
	assert.Equal(t, []string{"X draw_offer", "O draw_decline"}, story(s, id)[2:])
}

func TestOperatorEndsAStalledGame(t *testing.T) {
	s, ann, bob := start(t)
	operator := serviceOn(t, s)
	decided, voided := begun(s, ann, bob).ID, begun(s, ann, bob).ID

	_, err := operator.Decide(t.Context(), decided, "Bob")
	require.NoError(t, err)
	_, err = operator.Abort(t.Context(), voided)
	require.NoError(t, err)

	for id, want := range map[string][]string{decided: {"finished", "decision", "O"}, voided: {"aborted", "void", ""}} {
		s.Move(ann, id, cell{2, 2}).Problem(409, "game_over")
		game := s.Watch(id).Rest()[2].Game
		assert.Equal(t, want, []string{game.Status, game.Ending, game.Winner})
	}
	record := s.Profile("bob").Variants[0]
	assert.Equal(t, []int{1, 1}, []int{record.Games, record.Wins})
}
