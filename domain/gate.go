package domain

import (
	"context"
	"time"
)

// gate admits a bounded number of costly jobs at once, with a bounded queue.
type gate struct {
	running, admitted chan struct{}
	busy              *Error
}

func newGate(atOnce, waiting int, busy string) *gate {
	return &gate{
		running:  make(chan struct{}, atOnce),
		admitted: make(chan struct{}, atOnce+waiting),
		busy:     &Error{Code: CodeUnavailable, Detail: busy, RetryAfter: time.Second},
	}
}

// enter waits for a place, which leave gives back. Past the queue it refuses at once.
func (g *gate) enter(ctx context.Context) (leave func(), err error) {
	select {
	case g.admitted <- struct{}{}:
	default:
		return nil, g.busy
	}
	select {
	case g.running <- struct{}{}:
		return func() { <-g.running; <-g.admitted }, nil
	case <-ctx.Done():
		<-g.admitted
		return nil, g.busy
	}
}
