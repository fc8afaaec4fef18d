package classic

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func marshal(t *testing.T, game *Game) string {
	t.Helper()
	text, err := json.Marshal(game)
	require.NoError(t, err)
	return string(text)
}

func requireRefused(t *testing.T, game *Game, player string, position Position, message string) {
	t.Helper()
	before := marshal(t, game)
	var refusal *InvalidMovement
	require.ErrorAs(t, Move(game, player, position), &refusal)
	assert.Contains(t, refusal.Error(), message)
	assert.Equal(t, before, marshal(t, game))
}

func TestANewGameMarshalsToFiveFields(t *testing.T) {
	assert.JSONEq(t, `{"player1":"X","player2":"O","board":[["-","-","-"],["-","-","-"],["-","-","-"]],"next_turn":"X","winner":null}`,
		marshal(t, StartNewGame("X", "O")))
}

func TestRefusalsUseThePlayersOwnMarks(t *testing.T) {
	game := StartNewGame("O", "★")
	require.NoError(t, Move(game, "O", Position{0, 0}))
	requireRefused(t, game, "O", Position{5, 5}, `"★" moves next.`)
	requireRefused(t, game, "X", Position{1, 1}, `"★" moves next.`)
	requireRefused(t, game, "★", Position{3, 0}, "Position out of range.")
	requireRefused(t, game, "★", Position{0, 0}, "Position already taken.")
}

func TestAGameThatWasReadBackPlaysOn(t *testing.T) {
	game := StartNewGame("a", "b", WithBoard(5, 6, 3))
	var last error
	for _, position := range []Position{{0, 0}, {4, 0}, {1, 1}, {4, 1}, {2, 2}} {
		require.NoError(t, last)
		text := marshal(t, game)
		game = new(Game)
		require.NoError(t, json.Unmarshal([]byte(text), game))
		last = Move(game, GetNextTurn(game), position)
	}
	var over *GameOver
	require.ErrorAs(t, last, &over)
	assert.Equal(t, `"a" wins!`, over.Error())
	assert.Equal(t, "a", GetWinner(game))
	assert.Empty(t, GetNextTurn(game))
	assert.Contains(t, marshal(t, game), `"next_turn":null,"winner":"a","win_length":3`)
	requireRefused(t, game, "b", Position{3, 3}, "Game is over.")
}

func TestABadGameSaysSo(t *testing.T) {
	ragged, foreign := StartNewGame("X", "O"), StartNewGame("X", "O")
	ragged.Board[2] = ragged.Board[2][:2]
	foreign.Board[1][1] = "?"
	for _, game := range []*Game{StartNewGame("X", "X"), StartNewGame("X", ""), StartNewGame("X", "-"), {}} {
		requireRefused(t, game, "X", Position{}, "Invalid marks")
	}
	for _, game := range []*Game{
		StartNewGame("X", "O", WithBoard(-1, 3, 3)), StartNewGame("X", "O", WithBoard(1<<40, 3, 3)),
		StartNewGame("X", "O", WithBoard(3, 3, 4)), StartNewGame("X", "O", WithBoard(4, 4, 0)), ragged, foreign,
	} {
		requireRefused(t, game, "X", Position{}, "Invalid board")
	}
	requireRefused(t, nil, "X", Position{}, "Invalid game")
}
