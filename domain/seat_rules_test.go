package domain_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

var waiting = domain.GameFilter{Status: domain.Waiting}

func TestOnlyItsCreatorCancelsAnOpenGame(t *testing.T) {
	c, ann, bob := start(t)
	open := c.Ask(ann, domain.GameRequest{}).Fresh()
	c.Resign(bob, open.ID).Refused(domain.CodeForbidden)
	cancelled := c.Resign(ann, open.ID).Game()
	assert.Equal(t, domain.Aborted, cancelled.Status)
	assert.Empty(t, cancelled.Winner)
	c.Join(bob, open.ID).Refused(domain.CodeGameOver)
	c.Rematch(ann, open.ID).Refused(domain.CodeNotStarted)
	assert.Equal(t, cancelled, c.Game(open.ID))
	assert.Empty(t, c.Listed(waiting))
	assert.Empty(t, c.Listed(domain.GameFilter{Player: "bob"}))
}

func TestOpenGamesOfABannedPlayerAreNotOnOffer(t *testing.T) {
	c, ann, bob := start(t)
	asX := c.Ask(ann, domain.GameRequest{Mark: "X"}).Fresh()
	asO := c.Ask(ann, domain.GameRequest{Mark: "O"}).Fresh()
	bobs := c.Ask(bob, domain.GameRequest{}).Fresh()

	require.NoError(t, c.Service.SetBanned(t.Context(), "ann", true))
	assert.Equal(t, ids(bobs), c.Listed(waiting))
	assert.Equal(t, ids(asO, asX), c.Listed(domain.GameFilter{Status: domain.Waiting, Player: "ann"}))
	require.NoError(t, c.Service.SetBanned(t.Context(), "ann", false))
	assert.Equal(t, ids(bobs, asO, asX), c.Listed(waiting))
}

func TestOneOfTenGetsTheSeatOverTwoServers(t *testing.T) {
	c, ann, _ := start(t)
	servers := []*servicetest.Club{c, c.Second()}
	var guests []domain.Player
	for i := range 10 {
		guests = append(guests, c.Register(fmt.Sprint("guest", i)))
	}
	for range 3 {
		open := c.Ask(ann, domain.GameRequest{}).Fresh()
		answers := servicetest.Together(10, func(i int) servicetest.Answer { return servers[i%2].Join(guests[i], open.ID) })
		require.Equal(t, map[string]int{"fresh": 1, "seat_taken": 9}, outcomes(answers))
		assert.Len(t, c.Log(open.ID), 1)
		c.Move(ann, open.ID, at(0, 0)).Fresh()
		for i, answer := range answers {
			if answer.Err == nil {
				assert.Equal(t, guests[i].Name, c.Game(open.ID).O.Name)
			} else {
				servers[i%2].Move(guests[i], open.ID, at(1, 1)).Refused(domain.CodeForbidden)
			}
		}
	}
}

func TestBothAskingForARematchAtOnceGetOneGame(t *testing.T) {
	c, ann, bob := start(t)
	servers, players := []*servicetest.Club{c, c.Second()}, []domain.Player{ann, bob}
	old := c.Win(ann, bob)
	answers := servicetest.Together(8, func(i int) servicetest.Answer { return servers[i%2].Rematch(players[i/4], old.ID) })
	require.Equal(t, map[string]int{"fresh": 1, "repeat": 7}, outcomes(answers))
	active := c.Listed(domain.GameFilter{Status: domain.Active, Rated: new(true)})
	for _, answer := range answers {
		assert.Equal(t, active, ids(answer.Game()))
	}
}
