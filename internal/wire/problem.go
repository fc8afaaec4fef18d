package wire

import (
	"errors"
	"math"
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
)

// Codes that only HTTP gives rise to.
const (
	CodeMethodNotAllowed domain.Code = "method_not_allowed"
	CodeInternal         domain.Code = "internal"
)

var statuses = map[domain.Code]int{
	domain.CodeInvalidRequest:      http.StatusBadRequest,
	domain.CodeUnauthorized:        http.StatusUnauthorized,
	domain.CodeForbidden:           http.StatusForbidden,
	domain.CodeChallengesClosed:    http.StatusForbidden,
	"managed_account":              http.StatusForbidden,
	domain.CodeNotFound:            http.StatusNotFound,
	CodeMethodNotAllowed:           http.StatusMethodNotAllowed,
	domain.CodeGameOver:            http.StatusConflict,
	domain.CodeNotYourTurn:         http.StatusConflict,
	domain.CodePositionTaken:       http.StatusConflict,
	domain.CodeNameTaken:           http.StatusConflict,
	domain.CodeSeatTaken:           http.StatusConflict,
	domain.CodeNotStarted:          http.StatusConflict,
	domain.CodeNotOver:             http.StatusConflict,
	domain.CodeStaleMove:           http.StatusConflict,
	domain.CodeDrawRefused:         http.StatusConflict,
	domain.CodeRoundOpen:           http.StatusConflict,
	domain.CodeTournamentClosed:    http.StatusConflict,
	domain.CodeWrongPhase:          http.StatusConflict,
	domain.CodeForbiddenMove:       http.StatusUnprocessableEntity,
	domain.CodeTooLarge:            http.StatusRequestEntityTooLarge,
	domain.CodeOutOfRange:          http.StatusUnprocessableEntity,
	domain.CodeInvalidValue:        http.StatusUnprocessableEntity,
	domain.CodeInvalidRecord:       http.StatusUnprocessableEntity,
	domain.CodeIdempotencyConflict: http.StatusUnprocessableEntity,
	domain.CodeRateLimited:         http.StatusTooManyRequests,
	domain.CodeUnavailable:         http.StatusServiceUnavailable,
}

// Problem is an error as RFC 9457 has it.
type Problem struct {
	Status int         `json:"status"`
	Title  string      `json:"title"`
	Detail string      `json:"detail"`
	Code   domain.Code `json:"code"`
	// RetryAfter is the seconds for the header of that name, or 0.
	RetryAfter int `json:"-"`
}

// NewProblem returns what a user may see of an error: a refusal whole, and
// nothing of any other.
func NewProblem(err error) Problem {
	p := Problem{Status: http.StatusInternalServerError, Code: CodeInternal, Detail: "Something went wrong on the server."}
	if refusal, ok := errors.AsType[*domain.Error](err); ok && statuses[refusal.Code] != 0 {
		p = Problem{Status: statuses[refusal.Code], Code: refusal.Code, Detail: refusal.Detail}
		if p.Status == http.StatusTooManyRequests || p.Status == http.StatusServiceUnavailable {
			p.RetryAfter = max(1, int(math.Ceil(refusal.RetryAfter.Seconds())))
		}
	}
	p.Title = http.StatusText(p.Status)
	return p
}
