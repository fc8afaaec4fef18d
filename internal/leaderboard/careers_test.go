package leaderboard_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestGamesThatEndAtOnceAreRatedInOrderAndOnce(t *testing.T) {
	c, ann, bob := start(t)
	servers := []*servicetest.Club{c, c.Second()}
	others := []domain.Player{bob, c.Register("cy"), c.Register("dee")}
	games, losers := make([]*domain.Game, 36), make([]domain.Player, 36)
	for i := range games {
		x, o := ann, others[i%3]
		if i%7 == 6 {
			x = others[(i+1)%3]
		}
		games[i], losers[i] = c.Begun(x, o), []domain.Player{x, o, o, x, o}[i%5]
	}
	// Each resignation goes to both servers.
	answers := servicetest.Together(2*len(games), func(i int) servicetest.Answer { return servers[i%2].Resign(losers[i/2], games[i/2].ID) })
	for i := range games {
		games[i] = answers[2*i].Game()
		require.Equal(t, games[i], answers[2*i+1].Game())
	}
	require.Len(t, counting(games, domain.Freestyle), len(games))
	requireCareers(t, c, games, append(others, ann)...)
}

func TestEachFullIdleWeekWidensTheDeviation(t *testing.T) {
	c, ann, bob := start(t)
	var games []*domain.Game
	for _, idle := range []time.Duration{0, 0, oneWeek - time.Hour, oneWeek, 3*oneWeek + oneDay, 1500 * oneWeek} {
		c.Advance(idle)
		games = append(games, c.Tie(ann, bob))
		c.Win(ann, bob, unrated) // This does not end the idle time.
	}
	requireCareers(t, c, games, ann, bob)
	assert.InDelta(t, 290.3, c.Standings("ann")[0].Deviation, 0.05, "no wider than a newcomer's before the game")
}

func TestOnlyFinishedRatedGamesMakeACareer(t *testing.T) {
	c, ann, bob := start(t)
	cy := c.Register("cy")
	requireCareers(t, c, []*domain.Game{
		c.Win(ann, bob), c.Win(ann, cy), c.Win(bob, ann, unrated), c.Win(bob, ann, exact),
		c.Resign(ann, c.Create(ann, bob).ID).Game(), c.Win(ann, bob), c.Tie(bob, ann), c.Win(ann, bob), c.Begun(ann, bob),
	}, ann, bob, cy)
}
