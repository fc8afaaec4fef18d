// Package classic is the classic five-function interface to tic-tac-toe, on the
// same rules as the server and with no database.
//
// It may import only domain/game.
package classic

import rules "github.com/tictactoe/tictactoe/domain/game"

// Position is a cell, counted from 0.
type Position struct{ Row, Col int }

// Game is a game between two marks. It can be marshalled to JSON, read back and
// played on.
type Game struct {
	Player1, Player2 string
	Board            [][]string // "-" is empty
	NextTurn, Winner string

	winLength int // 0 is the shorter side
}

// InvalidMovement is the error for a refused move. The game is unchanged.
type InvalidMovement struct{ message string }

func (e *InvalidMovement) Error() string { return e.message }

// GameOver is the error for a move that was made and ended the game.
type GameOver struct{ winner string }

func (e *GameOver) Error() string { return rules.ResultMessage(e.winner) }

// Option changes a new game.
type Option func(*rules.Variant)

// WithBoard sets the board's size, 3 to 50 a side, and the length of the line
// that wins, from 3 up to the longer side.
func WithBoard(rows, cols, winLength int) Option {
	return func(v *rules.Variant) { v.Rows, v.Cols, v.WinLength = rows, cols, winLength }
}

// StartNewGame returns an empty game, 3x3 by default, in which player1 moves
// first. The players are any two different marks. If the marks or the board are
// bad, Move says so.
func StartNewGame(player1, player2 string, options ...Option) *Game {
	variant := rules.DefaultVariant()
	for _, option := range options {
		option(&variant)
	}
	game := &Game{Player1: player1, Player2: player2, NextTurn: player1}
	if variant.Validate() == nil {
		game.Board = rules.NewBoard(variant, rules.X).Grid()
		game.setWinLength(variant.WinLength)
	}
	return game
}

// Move puts player's mark on a position. It returns an *InvalidMovement if the
// move is refused, a *GameOver if it ends the game, and nil otherwise.
func Move(game *Game, player string, position Position) error {
	board, err := game.restore()
	if err != nil {
		return err
	}
	if err := board.Place(game.side(player), rules.Cell(position)); err != nil {
		if rules.CodeOf(err) == rules.CodeNotYourTurn {
			return &InvalidMovement{rules.TurnMessage(game.NextTurn)}
		}
		return &InvalidMovement{err.Error()}
	}
	game.Board[position.Row][position.Col] = player
	game.NextTurn, game.Winner = game.player(board.Next()), game.player(board.Winner())
	if board.Over() {
		return &GameOver{game.Winner}
	}
	return nil
}

// GetNextTurn returns the mark to move, or "" once the game is over.
func GetNextTurn(game *Game) string {
	if board, err := game.restore(); err == nil {
		return game.player(board.Next())
	}
	return game.NextTurn
}

// GetBoardAsString draws the board, with no newline at either end.
func GetBoardAsString(game *Game) string { return rules.FormatGrid(game.Board) }

// GetWinner returns the winning mark, or "" if there is none.
func GetWinner(game *Game) string {
	if board, err := game.restore(); err == nil && game.Winner == "" {
		return game.player(board.Winner())
	}
	return game.Winner
}
