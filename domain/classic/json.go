package classic

import (
	"encoding/json"

	rules "github.com/tictactoe/tictactoe/domain/game"
)

type gameJSON struct {
	Player1   string     `json:"player1"`
	Player2   string     `json:"player2"`
	Board     [][]string `json:"board"`
	NextTurn  nullable   `json:"next_turn"`
	Winner    nullable   `json:"winner"`
	WinLength int        `json:"win_length,omitempty"`
}

// nullable is a string that is null when empty.
type nullable string

func (n nullable) MarshalJSON() ([]byte, error) {
	if n == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(n))
}

// MarshalJSON writes player1, player2, board, next_turn and winner, and for a
// board other than 3x3 also win_length.
func (g Game) MarshalJSON() ([]byte, error) {
	out := gameJSON{Player1: g.Player1, Player2: g.Player2, Board: g.Board, NextTurn: nullable(g.NextTurn), Winner: nullable(g.Winner)}
	if variant := g.variant(); variant != rules.DefaultVariant() {
		out.WinLength = variant.WinLength
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (g *Game) UnmarshalJSON(data []byte) error {
	var in gameJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	*g = Game{Player1: in.Player1, Player2: in.Player2, Board: in.Board, NextTurn: string(in.NextTurn), Winner: string(in.Winner)}
	g.setWinLength(in.WinLength)
	return nil
}
