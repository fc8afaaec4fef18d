package live

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/domain/game"
)

func state(key int64, seq int) *game.Game { return &game.Game{Setup: game.Setup{Key: key}, Seq: seq} }

func takeLoaded(in *inbox) (games []*game.Game) {
	for g, _ := in.take(); g != nil; g, _ = in.take() {
		games = append(games, g)
	}
	return games
}

func TestAnInboxKeepsTheLatestStateOfEachGameInOrder(t *testing.T) {
	in := newInbox(time.Time{})
	for _, g := range []*game.Game{state(1, 0), state(2, 1), state(1, 3), state(1, 2)} {
		in.put(g)
	}
	assert.Equal(t, []*game.Game{state(1, 3), state(2, 1)}, takeLoaded(in))
	in.put(state(1, 3))
	in.addPolled([]PlayerGame{{Game: 2, Seq: 1}}, nil)
	_, unread := in.position()
	assert.Zero(t, unread)
}

func TestAGameThatChangesWhileItIsLoadedIsLoadedAgain(t *testing.T) {
	in := newInbox(time.Time{})
	in.addPolled([]PlayerGame{{Game: 1, Seq: 1}}, nil)
	_, asked := in.take()
	in.addPolled([]PlayerGame{{Game: 1, Seq: 2}}, nil)
	in.fill(asked, map[int64]*game.Game{1: state(1, 1)})
	next, asked := in.take()
	assert.Nil(t, next)
	assert.Equal(t, map[int64]int{1: 2}, asked)
}

func TestAnInboxForgetsAnEndedGameAfterAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in := newInbox(time.Time{})
		in.addPolled([]PlayerGame{{Game: 1, Seq: 5, FinishedAt: time.Now()}}, map[int64]*game.Game{1: state(1, 5)})
		assert.Len(t, takeLoaded(in), 1)
		in.put(state(1, 4))
		assert.Empty(t, takeLoaded(in), "news that took a slower way")
		time.Sleep(endedMemory + 1)
		in.addPolled(nil, nil)
		assert.Empty(t, in.seen)
		assert.Empty(t, in.ended)
	})
}
