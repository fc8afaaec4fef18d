package httpapi_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRefusalsComeInOrder(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0})
	taken, outside := cell{0, 0}, cell{3, 0}

	for _, c := range []cell{taken, outside, {1, 1}} {
		assert.Equal(t, `"O" moves next.`, s.Move(ann, game.ID, c).Problem(409, "not_your_turn"))
	}
	for _, c := range []cell{outside, {0, 3}, {-1, 0}, {0, -1}, {1, -3}, {65536, 1}, {1 << 32, 1}} {
		assert.Equal(t, "Position out of range.", s.Move(bob, game.ID, c).Problem(422, "out_of_range"))
	}
	assert.Equal(t, "Position already taken.", s.Move(bob, game.ID, taken).Problem(409, "position_taken"))
	assert.Equal(t, game, s.Game(game.ID))

	s.Play(game.ID, bob, ann, cell{1, 0})
	assert.Equal(t, `"X" moves next.`, s.Move(bob, game.ID, outside).Problem(409, "not_your_turn"))

	game = s.Play(game.ID, ann, bob, cell{0, 1}, cell{1, 1}, cell{0, 2})
	for _, c := range []cell{taken, outside, {2, 2}} {
		assert.Equal(t, "Game is over.", s.Move(ann, game.ID, c).Problem(409, "game_over"))
		assert.Equal(t, "Game is over.", s.Move(bob, game.ID, c).Problem(409, "game_over"))
	}
	assert.Equal(t, game, s.Game(game.ID))
}

func TestMoveIsSafeToRepeat(t *testing.T) {
	s, ann, bob := start(t)
	id := s.Create(ann, bob).ID
	first := s.MoveAt(ann, id, cell{0, 0}, 1).Game(201)
	assert.Equal(t, first, s.MoveAt(ann, id, cell{0, 0}, 1).Game(200))

	second := s.MoveAt(bob, id, cell{1, 0}, 2).Game(201)
	assert.Equal(t, second, s.MoveAt(ann, id, cell{0, 0}, 1).Game(200), "a repeat gets the game as it is now")

	won := s.Play(id, ann, bob, cell{0, 1}, cell{1, 1}, cell{0, 2})
	assert.Equal(t, won, s.MoveAt(ann, id, cell{0, 2}, 5).Game(200))
	s.Restart()
	assert.Equal(t, won, s.MoveAt(ann, id, cell{0, 2}, 5).Game(200))
	assert.Equal(t, 5, s.StoredRows(id))
	assert.Equal(t, 1, s.Profile("ann").Variants[0].Wins)
}

func TestPlyIsCheckedBeforeTheRules(t *testing.T) {
	s, ann, bob := start(t)
	id := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}, cell{1, 0}).ID

	s.MoveAt(ann, id, cell{2, 2}, 1).Problem(409, "stale_move") // another cell
	s.MoveAt(bob, id, cell{0, 0}, 1).Problem(409, "stale_move") // the other side's move
	s.MoveAt(ann, id, cell{2, 2}, 4).Problem(409, "stale_move") // too early
	s.MoveAt(bob, id, cell{9, 9}, 4).Problem(409, "stale_move") // also off turn and off the board
	s.MoveAt(ann, id, cell{2, 2}, 1<<32+3).Problem(409, "stale_move")
	s.MoveAt(bob, id, cell{2, 2}, 3).Problem(409, "not_your_turn")
	s.MoveAt(ann, id, cell{0, 0}, 3).Problem(409, "position_taken")

	s.Play(id, ann, bob, cell{0, 1}, cell{1, 1}, cell{0, 2})
	s.MoveAt(ann, id, cell{2, 2}, 5).Problem(409, "stale_move")
	s.MoveAt(bob, id, cell{2, 2}, 6).Problem(409, "game_over")
	assert.Equal(t, 5, s.StoredRows(id))
}

func TestResignationIsSafeToRepeat(t *testing.T) {
	s, ann, bob := start(t)
	id := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}, cell{1, 0}).ID
	resigned := s.Resign(bob, id).Game(200)

	assert.Equal(t, resigned, s.Resign(bob, id).Game(200))
	s.Resign(ann, id).Problem(409, "game_over")
	s.Move(ann, id, cell{2, 2}).Problem(409, "game_over")
	assert.Equal(t, 3, s.StoredRows(id))

	s.Resign(bob, s.Win(ann, bob).ID).Problem(409, "game_over")
}

func TestResigningBeforeBothMovedAborts(t *testing.T) {
	s, ann, bob := start(t)
	untouched, oneMove := s.Create(ann, bob), s.Play(s.Create(ann, bob).ID, ann, bob, cell{1, 1})

	for _, id := range ids(untouched, oneMove) {
		game := s.Resign(bob, id).Game(200)
		assert.Equal(t, "aborted", game.Status)
		assert.Empty(t, game.Winner+game.Ending+game.NextTurn+game.Message)
		assert.Equal(t, game, s.Resign(bob, id).Game(200))
		s.Move(ann, id, cell{0, 0}).Problem(409, "game_over")
	}
	assert.Empty(t, s.Profile("bob").Variants)
	assert.Empty(t, table(s, ""))
}
