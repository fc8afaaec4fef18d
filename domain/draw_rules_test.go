package domain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestDrawIsDeclinedByWordOrByMove(t *testing.T) {
	c, ann, bob := start(t)
	id := c.Begun(ann, bob).ID

	c.OfferDraw(ann, id, nil).Game()
	c.DeclineDraw(ann, id, nil).Refused(domain.CodeDrawRefused)
	declined := c.DeclineDraw(bob, id, nil).Game()
	assert.Empty(t, declined.DrawOffer)
	assert.Equal(t, declined, c.DeclineDraw(bob, id, nil).Game())

	c.OfferDraw(ann, id, nil).Game()
	assert.Equal(t, domain.X, c.MoveAt(ann, id, at(0, 1), 3).Fresh().DrawOffer, "one's own move keeps the offer")
	assert.Empty(t, c.MoveAt(bob, id, at(1, 1), 4).Fresh().DrawOffer)
	assert.Equal(t, domain.O, c.OfferDraw(bob, id, nil).Game().DrawOffer, "this is a new offer, and accepts nothing")
	assert.Equal(t, []string{"X draw_offer", "O draw_decline", "X draw_offer", "X place", "O place", "O draw_offer"}, story(c, id)[2:])
}

func TestCrossingDrawOffersAgree(t *testing.T) {
	c, ann, bob := start(t)
	servers, players := []*servicetest.Club{c, c.Second()}, []domain.Player{ann, bob}
	for range 5 {
		id := c.Begun(ann, bob).ID
		answers := servicetest.Together(2, func(i int) servicetest.Answer { return servers[i].OfferDraw(players[i], id, nil) })
		assert.Equal(t, map[string]int{"fresh": 2}, outcomes(answers))
		assert.Equal(t, domain.EndingAgreement, c.Game(id).Ending)
	}
	assert.Equal(t, 5, c.Standings("ann")[0].Draws)
}

func TestDrawOffersAreBounded(t *testing.T) {
	c, ann, bob := start(t)
	id := c.Begun(ann, bob).ID
	for range 100 {
		require.Equal(t, domain.X, c.OfferDraw(ann, id, nil).Game().DrawOffer)
		c.DeclineDraw(bob, id, nil).Game()
	}
	c.OfferDraw(ann, id, nil).Refused(domain.CodeDrawRefused)
	assert.Equal(t, domain.O, c.OfferDraw(bob, id, nil).Game().DrawOffer)
}
