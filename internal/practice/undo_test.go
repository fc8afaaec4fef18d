package practice_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/practice"
	"github.com/tictactoe/tictactoe/store"
)

func versusComputer(first string, opening ...int) domain.GameRequest {
	return domain.GameRequest{Opponent: domain.ComputerName, Level: domain.LevelHard, First: first, Opening: cells(opening...)}
}

func (c *club) undo(id string) *domain.Game {
	c.t.Helper()
	g, created, err := c.Undo(c.t.Context(), c.ann, id)
	require.NoError(c.t, err)
	require.True(c.t, created)
	return g
}

func TestUndoAbortsTheOldGameAndLeadsBackToTheStart(t *testing.T) {
	c := newClub(t)
	old := c.start(versusComputer("opponent", 1, 5, 9))
	_, _, err := c.games.Move(t.Context(), c.ann, old.ID, domain.MoveRequest{Cell: cells(2)[0]})
	require.NoError(t, err)

	g := c.undo(old.ID)
	assert.Equal(t, old.Board, g.Board)
	assert.Equal(t, domain.X, g.MarkOf(c.ann))
	assert.Equal(t, domain.LevelHard, g.Level)
	record, aborted := c.record(old.ID)
	assert.Equal(t, domain.Aborted, aborted.Status)
	assert.Equal(t, domain.Entry{Kind: domain.KindVoid, Mark: domain.X, At: aborted.UpdatedAt}, record.Log[5])

	first := c.undo(g.ID)
	assert.Equal(t, 1, first.Board.Ply())
	assert.False(t, practice.CanUndo(first, domain.X), "the only mark is the computer's")
	losses, err := c.games.Games(t.Context(), domain.GameFilter{Player: "ann", Result: domain.Loss}, domain.PageRequest{})
	require.NoError(t, err)
	assert.Empty(t, losses.Items)
	found, err := c.db.Verify(t.Context(), store.VerifyOptions{})
	require.NoError(t, err)
	assert.Equal(t, store.Verification{Games: 3}, found)
}

func TestUndoLeavesAFinishedGameItsResult(t *testing.T) {
	c := newClub(t)
	for cell, winner := range map[int]domain.Mark{3: domain.X, 9: domain.O} {
		old := c.start(versusComputer("me", 1, 4, 2, 5))
		_, _, err := c.games.Move(t.Context(), c.ann, old.ID, domain.MoveRequest{Cell: cells(cell)[0]})
		require.NoError(t, err)
		assert.Equal(t, old.Board, c.undo(old.ID).Board)
		_, finished := c.record(old.ID)
		assert.Equal(t, winner, finished.Winner)
	}
}

func TestUndosAtOnceMakeOneGame(t *testing.T) {
	c := newClub(t)
	old := c.start(versusComputer("me", 1, 5))
	ids, made := make([]string, 6), make(chan bool, 6)
	var all sync.WaitGroup
	for i := range ids {
		all.Go(func() {
			if g, created, err := c.Undo(t.Context(), c.ann, old.ID); assert.NoError(t, err) {
				if ids[i] = g.ID; created {
					made <- true
				}
			}
		})
	}
	all.Wait()
	assert.Len(t, made, 1)
	assert.Subset(t, ids[:1], ids)
}

func TestUndoFindsTheGameThatReleasedPagesMade(t *testing.T) {
	c := newClub(t)
	old, request := c.start(versusComputer("me", 1, 5, 9, 2)), versusComputer("me", 1, 5)
	request.IdempotencyKey = "undo " + old.ID
	made := c.start(request)
	_, err := c.games.Resign(t.Context(), c.ann, old.ID)
	require.NoError(t, err)
	g, created, err := c.Undo(t.Context(), c.ann, old.ID)
	require.NoError(t, err)
	assert.False(t, created)
	assert.Equal(t, made.ID, g.ID)
}

func TestUndoWorksAtTheCapOfUnfinishedGames(t *testing.T) {
	c := newClub(t)
	old := c.start(versusComputer("me", 1, 5))
	for range c.games.Limits()["max_computer_games"] - 1 {
		c.start(versusComputer("me"))
	}
	_, _, err := c.games.CreateGame(t.Context(), c.ann, versusComputer("me"))
	require.Equal(t, domain.CodeRateLimited, domain.CodeOf(err))
	assert.Zero(t, c.undo(old.ID).Board.Ply())
}

func TestARefusedUndoChangesNothing(t *testing.T) {
	c := newClub(t)
	for g, caller := range map[*domain.Game]domain.Player{
		c.start(versusComputer("me", 1, 5)):                                c.bob,
		c.start(versusComputer("me")):                                      c.ann,
		c.start(versusComputer("opponent")):                                c.ann,
		c.start(domain.GameRequest{Opponent: "bob", Opening: cells(1, 5)}): c.ann,
	} {
		_, _, err := c.Undo(t.Context(), caller, g.ID)
		assert.Equal(t, domain.CodeForbidden, domain.CodeOf(err))
		_, after := c.record(g.ID)
		assert.Equal(t, g.Seq, after.Seq)
	}
	_, _, err := c.Undo(t.Context(), c.ann, "nothing")
	assert.Equal(t, domain.CodeNotFound, domain.CodeOf(err))
}
