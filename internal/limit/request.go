package limit

import (
	"context"
	"errors"
)

// ErrOutage is among the causes of a turn's failure if the database has stopped
// answering altogether, so that the turns behind it would wait in vain too.
var ErrOutage = errors.New("the database does not answer")

// Request is what the limits know of one request: whose it is, and whether it is
// taking its turn at the processors. Only the request's own goroutine may use it.
//
// Work that anyone can ask for at any rate, such as reading, is done in turns, so
// that it leaves processors and database connections to moves. A request gives up
// its turn before it waits for anything slow.
type Request struct {
	// Caller is a player's id or, for a visitor, the Network of their address.
	Caller string

	turns   *Pool
	endTurn func()
}

type requestKey struct{}

// NewRequest returns a context for a request that takes its turns from the given pool.
// Under any other context there is one nameless caller, who needs no turn.
func NewRequest(ctx context.Context, caller string, turns *Pool) (context.Context, *Request) {
	r := &Request{Caller: caller, turns: turns}
	return context.WithValue(ctx, requestKey{}, r), r
}

func requestOf(ctx context.Context) *Request {
	r, _ := ctx.Value(requestKey{}).(*Request)
	return r
}

// Caller returns whose request ctx belongs to.
func Caller(ctx context.Context) string {
	if r := requestOf(ctx); r != nil {
		return r.Caller
	}
	return ""
}

// NextTurn ends the request's turn, if it has one, and waits for its next.
func NextTurn(ctx context.Context) (err error) {
	if r := requestOf(ctx); r != nil {
		EndTurn(ctx)
		r.endTurn, err = r.turns.Enter(ctx)
	}
	return err
}

// EndTurn ends the request's turn, if it has one.
func EndTurn(ctx context.Context) {
	if r := requestOf(ctx); r != nil && r.endTurn != nil {
		r.endTurn()
		r.endTurn = nil
	}
}

// InTurn reports whether the request has a turn, and so is reading and not playing.
func InTurn(ctx context.Context) bool {
	r := requestOf(ctx)
	return r != nil && r.endTurn != nil
}
