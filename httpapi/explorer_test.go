package httpapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

type outcomes struct {
	Games, Draws int
	FirstWins    int `json:"first_wins"`
	SecondWins   int `json:"second_wins"`
}

type exploredMove struct {
	Row, Col int
	outcomes
}

type exploration struct {
	outcomes
	Items []exploredMove
}

func explore(s *apitest.Server, query string, moves ...cell) exploration {
	for _, move := range moves {
		query += fmt.Sprintf("&move=%d,%d", move[0], move[1])
	}
	return apitest.Decode[exploration](s.Get("/v1/explorer?"+query), 200)
}

func TestExplorerJoinsMoveOrdersAndMirrors(t *testing.T) {
	s, ann, bob := start(t)
	resignAfter := func(loser apitest.Player, moves ...cell) {
		s.Resign(loser, s.Play(s.Create(ann, bob).ID, ann, bob, moves...).ID).Game(200)
	}
	resignAfter(bob, cell{0, 0}, cell{1, 1}, cell{2, 2}, cell{2, 1})
	resignAfter(ann, cell{2, 0}, cell{1, 1}, cell{0, 2}, cell{1, 2})
	resignAfter(bob, cell{2, 2}, cell{1, 1}, cell{0, 0})
	s.AwaitExplorer()
	want := exploration{outcomes{Games: 3, FirstWins: 2, SecondWins: 1}, []exploredMove{{0, 1, outcomes{Games: 2, FirstWins: 1, SecondWins: 1}}}}
	assert.Equal(t, want, explore(s, "", cell{0, 2}, cell{1, 1}, cell{2, 0}))
	assert.Equal(t, want, explore(s, "move=0+0&move=(1,+1)&move=+2,2"))
	assert.Equal(t, want.outcomes, explore(s, "player=BOB&variant=3x3x3").outcomes)
	assert.Zero(t, explore(s, "player=nobody").Games)
	assert.Zero(t, explore(s, "variant=50x50x5", cell{49, 49}).Games)
}

func TestBadExplorerParameters(t *testing.T) {
	s, _, _ := start(t)
	refuse(t, s, getting("/v1/explorer?"), []refusal{
		{"move=1", malformed, "row,col"},
		{"move=a,b", malformed, "row,col"},
		{"move=3,0", badValue, "out of range"},
		{"move=-1,0", badValue, "out of range"},
		{"move=0," + huge, badValue, "out of range"},
		{"move=1,1&move=1,1", badValue, "move 2"},
		{"move=0,0&move=1,0&move=0,1&move=1,1&move=0,2&move=2,2", badValue, "over"},
		{strings.Repeat("move=0,0&", 10), badValue, "move 2"},
		{"variant=51x3x3", badValue, "rows"},
		{"player=ann&player=bob", malformed, "player"},
		{"moves=1,1", malformed, "moves"},
	})
}

func TestBadPositionsInASearch(t *testing.T) {
	s, _, _ := start(t)
	for _, route := range []string{"/v1/games?", "/v1/export?"} {
		refuse(t, s, getting(route), []refusal{
			{"move=1", malformed, "row,col"},
			{"move=h8", badValue, "out of range. with no variant, the board is 3x3x3."},
			{"variant=gomoku&move=h8&move=H8", badValue, "move 2"},
			{"then=x", malformed, "then must be"},
			{"move=b2&then=b2", badValue, "then"},
			{"then=a1&then=a2", malformed, "more than once"},
		})
	}
}
