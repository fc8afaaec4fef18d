// Package limit keeps one caller from taking the server from the rest. [Rates]
// counts how often a caller asks, and a [Pool] shares out something scarce.
//
// It may import only domain/game, for its refusals.
package limit

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// Size says how large a Pool is.
type Size struct {
	// Places is how many jobs run at once, and Share how many of them for one caller.
	Places, Share int
	// Queue is how many more jobs may wait. One caller may fill half of it.
	Queue int
	// Patience, unless 0, is the longest that a job waits.
	Patience time.Duration
}

// Pool hands out places for costly jobs. Callers who wait are served in rotation,
// so one caller's many jobs delay another's by one at most.
type Pool struct {
	size Size
	busy *game.Error

	mu               sync.Mutex
	running, waiting int
	callers          map[string]*share
	rotation         []*share // those with a job that waits, the next to be served first
}

// share is one caller's jobs in a pool.
type share struct {
	caller  string
	running int
	// waiting holds a channel for each job, which gets nil with its place, or a refusal.
	waiting []chan error
}

// NewPool returns a pool that refuses with the given sentence when it is full.
func NewPool(size Size, busy string) *Pool {
	return &Pool{
		size: size, callers: map[string]*share{},
		busy: &game.Error{Code: game.CodeUnavailable, Detail: busy, RetryAfter: time.Second},
	}
}

// Enter waits for a place for the caller of ctx. Call leave once, when the job is done.
func (p *Pool) Enter(ctx context.Context) (leave func(), err error) {
	own, answer := p.join(Caller(ctx))
	select {
	case err = <-answer:
	default:
		err = p.wait(ctx, own, answer)
	}
	if err != nil {
		return nil, err
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.running--
		own.running--
		p.tidy(own)
		p.serve()
	}, nil
}

// join adds a job to its caller's queue, unless that or the whole queue is full.
func (p *Pool) join(caller string) (*share, chan error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	own, answer := p.callers[caller], make(chan error, 1)
	if own == nil {
		own = &share{caller: caller}
	}
	mustWait := p.running == p.size.Places || own.running == p.size.Share
	if mustWait && (p.waiting >= p.size.Queue || 2*len(own.waiting) >= p.size.Queue) {
		answer <- p.busy
		return own, answer
	}
	if len(own.waiting) == 0 {
		p.rotation = append(p.rotation, own)
	}
	p.callers[caller], own.waiting = own, append(own.waiting, answer)
	p.waiting++
	p.serve()
	return own, answer
}

func (p *Pool) wait(ctx context.Context, own *share, answer chan error) error {
	if p.size.Patience > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.size.Patience)
		defer cancel()
	}
	select {
	case err := <-answer:
		return err
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.Index(own.waiting, answer)
	if i < 0 { // It was answered at the same moment.
		return <-answer
	}
	own.waiting = slices.Delete(own.waiting, i, i+1)
	p.waiting--
	if len(own.waiting) == 0 {
		p.rotation = slices.DeleteFunc(p.rotation, func(other *share) bool { return other == own })
	}
	p.tidy(own)
	return p.busy
}

// serve gives the free places to jobs that wait. The pool must be locked.
func (p *Pool) serve() {
	for p.running < p.size.Places {
		i := slices.IndexFunc(p.rotation, func(s *share) bool { return s.running < p.size.Share })
		if i < 0 {
			return
		}
		next := p.rotation[i]
		p.rotation = slices.Delete(p.rotation, i, i+1)
		next.waiting[0] <- nil
		if next.waiting = next.waiting[1:]; len(next.waiting) > 0 {
			p.rotation = append(p.rotation, next)
		}
		next.running++
		p.running++
		p.waiting--
	}
}

// tidy forgets a caller who has no job left. The pool must be locked.
func (p *Pool) tidy(s *share) {
	if s.running == 0 && len(s.waiting) == 0 {
		delete(p.callers, s.caller)
	}
}

// Refuse ends the wait of every job in the queue with err.
func (p *Pool) Refuse(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.rotation {
		for _, answer := range s.waiting {
			answer <- err
		}
		s.waiting = nil
		p.tidy(s)
	}
	p.rotation, p.waiting = nil, 0
}

// Jobs counts the jobs that run and those that wait.
func (p *Pool) Jobs() (running, waiting int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.running, p.waiting
}

// Rivals counts what waits for a place as the caller of ctx sees it: each of their own
// jobs, and each other caller once, however many jobs that one has.
func (p *Pool) Rivals(ctx context.Context) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if own := p.callers[Caller(ctx)]; own != nil && len(own.waiting) > 0 {
		return len(p.rotation) - 1 + len(own.waiting)
	}
	return len(p.rotation)
}
