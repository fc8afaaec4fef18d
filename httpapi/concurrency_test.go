package httpapi_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestOneOfTwentyMovesSucceedsOverTwoServers(t *testing.T) {
	s, ann, bob := start(t)
	servers := []*apitest.Server{s, s.Second()}
	id := s.Create(ann, bob, `"rows":20`).ID

	for turn, player := range []apitest.Player{ann, bob, ann, bob} {
		withPly := turn >= 2
		replies := apitest.Together(20, func(i int) apitest.Reply {
			if withPly {
				return servers[i%2].MoveAt(player, id, cell{turn, i}, turn+1)
			}
			return servers[i%2].Move(player, id, cell{turn, i})
		})
		require.Equal(t, map[int]int{201: 1, 409: 19}, statuses(replies))
		require.Equal(t, turn+1, s.StoredRows(id))
		for i, reply := range replies {
			switch {
			case reply.Status == 201:
				assert.Equal(t, mover(turn+1), reply.Game(201).Board[turn][i])
				assert.Equal(t, reply.Game(201), servers[(i+1)%2].Game(id))
			case withPly:
				reply.Problem(409, "stale_move")
			default:
				reply.Problem(409, "not_your_turn")
			}
		}
	}
}

func TestWinningMoveSentTwentyTimesCountsOnce(t *testing.T) {
	s, ann, bob := start(t)
	servers := []*apitest.Server{s, s.Second()}
	id := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}, cell{1, 0}, cell{0, 1}, cell{1, 1}).ID

	replies := apitest.Together(20, func(i int) apitest.Reply { return servers[i%2].MoveAt(ann, id, cell{0, 2}, 5) })
	require.Equal(t, map[int]int{201: 1, 200: 19}, statuses(replies))
	won := s.Game(id)
	for _, reply := range replies {
		assert.Equal(t, won, reply.Game(reply.Status))
	}
	assert.Equal(t, 5, s.StoredRows(id))
	assert.Equal(t, []line{{1, "ann", 1, 1, 0, 0}, {2, "bob", 0, 0, 0, 1}}, table(s, ""))
}

func TestBothResigningAtOnceHasOneOutcome(t *testing.T) {
	s, ann, bob := start(t)
	servers, players := []*apitest.Server{s, s.Second()}, []apitest.Player{ann, bob}
	for range 5 {
		id := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}, cell{1, 0}).ID
		replies := apitest.Together(2, func(i int) apitest.Reply { return servers[i].Resign(players[i], id) })
		require.Equal(t, map[int]int{200: 1, 409: 1}, statuses(replies))
		assert.Equal(t, replies[1].Status == 200, s.Game(id).Winner == "X")
		assert.Len(t, s.Moves(id), 3)
	}
}

func TestGamesThatEndAtOnceAllCount(t *testing.T) {
	s, ann, bob := start(t)
	servers, players := []*apitest.Server{s, s.Second()}, []apitest.Player{ann, bob}
	games := make([]apitest.Game, 10)
	for i := range games {
		x, o := players[i%2], players[1-i%2]
		games[i] = s.Play(s.Create(x, o).ID, x, o, cell{0, 0}, cell{1, 0})
	}
	replies := apitest.Together(len(games), func(i int) apitest.Reply { return servers[i/5].Resign(bob, games[i].ID) })
	require.Equal(t, map[int]int{200: 10}, statuses(replies))
	assert.Equal(t, []line{{1, "ann", 10, 10, 0, 0}, {2, "bob", 0, 0, 0, 10}}, table(s, ""))
	assert.Equal(t, 10, s.Profile("ann").Variants[0].Streak)
}

func TestOneOfManySignUpsGetsTheName(t *testing.T) {
	s, _, _ := start(t)
	replies := apitest.Together(10, func(i int) apitest.Reply { return register(s, []string{"cy", "CY"}[i%2]) })
	assert.Equal(t, map[int]int{201: 1, 409: 9}, statuses(replies))
}

func TestTwoServersStartTogetherOnAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	database := pgtest.NewDatabase(t)
	one, two := apitest.New(t, database), apitest.New(t, database)
	var group errgroup.Group
	group.Go(one.Up)
	group.Go(two.Up)
	require.NoError(t, group.Wait())

	ann, bob := one.Register("ann"), two.Register("bob")
	game := one.Win(ann, bob)
	assert.Equal(t, game, two.Game(game.ID))
}
