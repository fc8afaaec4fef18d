package domain

import "github.com/tictactoe/tictactoe/domain/game"

// ErrConflict is a store's answer when a write lost a race and stored nothing.
var ErrConflict = game.ErrConflict

var (
	errGameOver  = &Error{Code: CodeGameOver, Detail: "Game is over."}
	errNotOver   = &Error{Code: CodeNotOver, Detail: "The game is not over yet."}
	errReadOnly  = &Error{Code: CodeForbidden, Detail: "An imported game is read-only."}
	errContended = &Error{Code: CodeUnavailable, Detail: "The game is changing too fast. Try again."}
	errOldStore  = &Error{Code: CodeInvalidValue, Detail: "This server's store knows no renju, caro or opening_rule."}
	errNoGame    = &Error{Code: CodeNotFound, Detail: "There is no game with that id."}
)
