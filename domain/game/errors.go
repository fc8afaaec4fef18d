package game

import (
	"errors"
	"fmt"
	"time"
)

// Code names a kind of refusal. Codes are stable; new ones may be added.
type Code string

// The refusals of a move, in the order in which they are checked.
const (
	CodeGameOver      Code = "game_over"
	CodeNotYourTurn   Code = "not_your_turn"
	CodeOutOfRange    Code = "out_of_range"
	CodePositionTaken Code = "position_taken"
	CodeForbiddenMove Code = "forbidden_move"
)

// The other refusals.
const (
	CodeInvalidRequest      Code = "invalid_request"
	CodeInvalidValue        Code = "invalid_value"
	CodeInvalidRecord       Code = "invalid_record"
	CodeUnauthorized        Code = "unauthorized"
	CodeForbidden           Code = "forbidden"
	CodeNotFound            Code = "not_found"
	CodeNameTaken           Code = "name_taken"
	CodeSeatTaken           Code = "seat_taken"
	CodeNotStarted          Code = "not_started"
	CodeNotOver             Code = "not_over"
	CodeStaleMove           Code = "stale_move"
	CodeDrawRefused         Code = "draw_refused"
	CodeIdempotencyConflict Code = "idempotency_conflict"
	CodeTooLarge            Code = "too_large"
	CodeRateLimited         Code = "rate_limited"
	CodeUnavailable         Code = "unavailable"
	CodeChallengesClosed    Code = "challenges_closed"
	CodeRoundOpen           Code = "round_open"
	CodeTournamentClosed    Code = "tournament_closed"
	CodeWrongPhase          Code = "wrong_phase"
)

// Error is a refusal. Its Detail is written for users and safe to show.
type Error struct {
	Code   Code
	Detail string
	// RetryAfter is how long to wait before trying again, where waiting helps.
	RetryAfter time.Duration
	// Cause is for the operator's log only.
	Cause error
}

func (e *Error) Error() string { return e.Detail }

func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns a refusal with a formatted detail.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// CodeOf returns the code of the refusal in err, or "" if err holds none.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

// ErrConflict is a store's answer when a write lost a race and stored nothing.
var ErrConflict = errors.New("another write came first")

var (
	errGameOver      = &Error{Code: CodeGameOver, Detail: "Game is over."}
	errOutOfRange    = &Error{Code: CodeOutOfRange, Detail: "Position out of range."}
	errPositionTaken = &Error{Code: CodePositionTaken, Detail: "Position already taken."}
	errNotStarted    = &Error{Code: CodeNotStarted, Detail: "The game is waiting for an opponent to join."}
	errSeatTaken     = &Error{Code: CodeSeatTaken, Detail: "Both seats are taken."}
)

func errNotYourTurn(next Mark) error {
	return &Error{Code: CodeNotYourTurn, Detail: TurnMessage(string(next))}
}
