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

func TestAVisitorPractisesAndNothingIsStored(t *testing.T) {
	s, _, _ := start(t)
	before := s.Dump()
	assert.JSONEq(t, `{"variant":"3x3x3","moves":[[0,0],[1,0],[0,1],[1,1],[0,2]],"board":[["X","X","X"],["O","O","-"],["-","-","-"]],
		"status":"finished","next_turn":null,"winner":"X","winning_line":[[0,0],[0,1],[0,2]],"forbidden":[]}`,
		string(s.Get("/v1/practice?move=a3&move=1,0&move=B3&move=b2&level=hard").Body))
	judged := s.Get("/v1/practice?variant=gomoku&move=h8").Game(http.StatusOK)
	assert.Equal(t, []string{"X", "O", "active"}, []string{judged.Board[7][7], judged.NextTurn, judged.Status})
	assert.Contains(t, s.Get("/v1/practice?move=h8").Problem(422, "invalid_value"), "out of range")
	assert.Contains(t, s.Get("/v1/practice?move=centre").Problem(400, "invalid_request"), "h8")
	assert.Equal(t, before, s.Dump())
}

func TestUndoCanBeRepeatedAndItsGameExported(t *testing.T) {
	s, ann, bob := start(t)
	old := s.Create(ann, apitest.Player{Name: "computer"})
	s.Move(ann, old.ID, cell{1, 1}).Game(http.StatusCreated)
	s.Post(bob, old.Path()+"/undo", "").Problem(403, "forbidden")
	reply := s.Post(ann, old.Path()+"/undo", "")
	game := reply.Game(http.StatusCreated)
	assert.Equal(t, game.Path(), reply.Header.Get("Location"))
	assert.Equal(t, game, s.Post(ann, old.Path()+"/undo", "").Game(http.StatusOK))
	last := s.Moves(old.ID)[2]
	assert.Equal(t, "void X", last.Kind+" "+last.Player)

	file := s.Get(old.Path() + "/export?format=json").Body
	require.Equal(t, http.StatusCreated, s.Do(apitest.Request{Method: http.MethodPost, Path: "/v1/import", Token: bob.Token, Body: string(file), Malformed: true}).Status)
	assert.Equal(t, "void", apitest.All[apitest.Game](s, "/v1/games?imported=true")[0].Ending)
}

func TestRoutesThatNeedPartsRefuseWithoutThem(t *testing.T) {
	s, ann, bob := start(t)
	api, err := httpapi.New(httpapi.Config{Service: serviceOn(t, s)})
	require.NoError(t, err)
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	bare := s.Via(server.URL)
	for _, reply := range []apitest.Reply{
		bare.Get("/v1/practice"), bare.Get("/v1/variants"), bare.Get("/v1/players?prefix=a"), bare.Post(ann, s.Create(ann, bob).Path()+"/undo", ""),
	} {
		assert.Contains(t, reply.Problem(403, "forbidden"), "This server does not")
	}
}
