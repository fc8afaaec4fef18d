package httpapi_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestAPlayerHasAtMost200UnfinishedGamesAgainstTheComputer(t *testing.T) {
	s := startLimited(t, 600)
	ann, bob, servers := s.Register("ann"), s.Register("bob"), []*apitest.Server{s, s.Second()}
	bodies := []string{`{"opponent":"computer","level":"easy"}`, `{"opponent":"computer","level":"easy","mark":"O","first":"opponent"}`}
	played := createWithKey(s, ann, "first", bodies[0]).Game(201)
	s.Move(ann, played.ID, cell{1, 1}).Game(201)
	var replies []apitest.Reply
	for range 13 {
		replies = append(replies, apitest.Together(16, func(i int) apitest.Reply { return servers[i%2].Post(ann, "/v1/games", bodies[i/2%2]) })...)
	}
	assert.Equal(t, map[int]int{201: 199, 429: 9}, statuses(replies))
	requireLimited(t, s.Post(ann, "/v1/games", bodies[0]), "200 unfinished games against the computer")
	assert.Equal(t, played.ID, createWithKey(s, ann, "first", bodies[0]).Game(200).ID)
	s.Create(ann, bob)
	s.Create(bob, computer)
	s.Resign(ann, played.ID).Game(200)
	s.Create(ann, computer)
	require.Equal(t, 429, s.Post(ann, "/v1/games", bodies[1]).Status)
}
