package domain_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/domain"
)

func opening(cells ...domain.Cell) domain.GameRequest { return domain.GameRequest{Opening: cells} }

func TestAnOpeningIsNobodysMove(t *testing.T) {
	c, ann, bob := start(t)
	game := c.Create(ann, bob, opening(at(0, 0), at(1, 0), at(0, 1), at(1, 1)))
	assert.Equal(t, domain.Aborted, c.Resign(bob, game.ID).Game().Status)
}

func TestOpenGameFromAnOpening(t *testing.T) {
	c, ann, bob := start(t)
	open := c.Ask(ann, domain.GameRequest{Opening: []domain.Cell{at(1, 1)}, TimeLimitSeconds: new(600)}).Fresh()
	assert.Equal(t, domain.Waiting, open.Status)
	assert.Zero(t, open.Deadline())
	assert.Equal(t, ids(open), c.Listed(waiting))
	c.Advance(time.Hour)
	game := c.Join(bob, open.ID).Game()
	assert.Equal(t, game.UpdatedAt.Add(10*time.Minute), game.Deadline())
	assert.Equal(t, 3, c.MoveAt(bob, game.ID, at(0, 0), 2).Fresh().Seq)
}

func TestAnOpeningIsPartOfAnIdempotentRequest(t *testing.T) {
	c, ann, _ := start(t)
	req := domain.GameRequest{Opponent: "bob", Opening: []domain.Cell{at(0, 0)}, IdempotencyKey: "k"}
	game := c.Ask(ann, req).Fresh()
	assert.Equal(t, game, c.Ask(ann, req).Repeated())
	req.Opening = []domain.Cell{at(0, 1)}
	c.Ask(ann, req).Refused(domain.CodeIdempotencyConflict)
	assert.Len(t, c.Log(game.ID), 1)
}
