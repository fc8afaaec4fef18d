package study

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// A job renews its claim, with its progress, at each claimBeat. If its server dies, another
// may take over after claimLease.
const (
	claimBeat  = 500 * time.Millisecond
	claimLease = 10 * time.Second
)

// reviewJob is this server's attempt to review a game.
type reviewJob struct {
	stop context.CancelFunc
	// made and err are set before done is closed. Both are zero if the review was not this job's to make.
	done chan struct{}
	made KeptReview
	err  error
}

// Run waits until ctx ends. It then stops this server's jobs, which leave their games to other servers.
func (r *Reviews) Run(ctx context.Context) {
	<-ctx.Done()
	r.mu.Lock()
	jobs := slices.Collect(maps.Values(r.jobs))
	r.mu.Unlock()
	for _, job := range jobs {
		job.stop()
	}
	for _, job := range jobs {
		<-job.done
	}
}

// running returns this server's job for a game, or nil.
func (r *Reviews) running(key int64) *reviewJob {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.jobs[key]
}

// start returns this server's job for a game. A new one counts against the caller of ctx, and outlives their request.
func (r *Reviews) start(ctx context.Context, record *game.Record) *reviewJob {
	r.mu.Lock()
	defer r.mu.Unlock()
	if job := r.jobs[record.Key]; job != nil {
		return job
	}
	job := &reviewJob{done: make(chan struct{})}
	ctx, _ = limit.NewRequest(context.WithoutCancel(ctx), limit.Caller(ctx), nil)
	ctx, job.stop = context.WithCancel(ctx)
	r.jobs[record.Key] = job
	go func() {
		defer func() {
			if cause := recover(); cause != nil { // No request's handler is there to catch it.
				job.err = fmt.Errorf("the review of game %s panicked: %v\n%s", record.ID, cause, debug.Stack())
			}
			r.mu.Lock()
			defer r.mu.Unlock()
			delete(r.jobs, record.Key)
			job.stop()
			close(job.done)
		}()
		job.made, job.err = r.work(ctx, record)
	}()
	return job
}

// work claims a game only once it has a place, so the first server that is free reviews it.
func (r *Reviews) work(ctx context.Context, record *game.Record) (KeptReview, error) {
	// Anyone may ask for reviews, so they queue apart, and leave the searches' queue to games.
	part, leave, err := r.computer.enter(ctx, r.computer.reviews)
	if err != nil {
		return KeptReview{}, err
	}
	defer leave()
	claim := Claim{Game: record.Key, Job: rand.Int64(), Part: part}
	if held, err := r.store.Claim(ctx, claim, 0, claimLease); !held {
		return KeptReview{}, err
	}
	moves, err := r.reviewUnder(ctx, claim, record)
	if err == nil {
		err = r.store.Save(ctx, claim, moves)
	}
	if err != nil {
		_ = r.store.Release(context.WithoutCancel(ctx), claim) // Failing that, the claim lapses.
		return KeptReview{}, err
	}
	return KeptReview{Moves: moves, Part: part}, nil
}

// reviewUnder reviews a game, and meanwhile keeps the claim alive.
func (r *Reviews) reviewUnder(ctx context.Context, claim Claim, record *game.Record) ([]JudgedMove, error) {
	var percent atomic.Int32
	var beating sync.WaitGroup
	over := make(chan struct{})
	defer beating.Wait()
	defer close(over)
	beating.Go(func() {
		for {
			select {
			case <-over:
				return
			case <-time.After(claimBeat):
				// A lost claim costs only work that is done twice, for Save keeps one review.
				_, _ = r.store.Claim(ctx, claim, int(percent.Load()), claimLease)
			}
		}
	})
	return r.computer.review(ctx, record, claim.Part, percent.Store)
}
