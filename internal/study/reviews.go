package study

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// reviewPoll is how often Await asks after another server's job, and how long Progress
// waits for a job that it has started.
const reviewPoll = 200 * time.Millisecond

// Review is a game's review, as far as it has got.
type Review struct {
	Finished bool
	Percent  int
	// Hasty says that load cut the review short. It is made again when there is more time.
	Hasty bool
	// Moves has an item for each mark once the review is finished. It is shared: do not change it.
	Moves []JudgedMove
}

func (k KeptReview) review() Review {
	switch {
	case k.Part > 0:
		return Review{Finished: true, Percent: 100, Hasty: k.Part < 1, Moves: k.Moves}
	case k.Claimed:
		return Review{Percent: k.Percent}
	}
	return Review{}
}

// LoadFinished returns the record of a game, or an error unless the game is over.
type LoadFinished func(ctx context.Context, id string) (*game.Record, error)

// Reviews makes the review of a game once, in the background, for all who ask for it.
type Reviews struct {
	computer *Computer
	load     LoadFinished
	store    ReviewStore

	mu   sync.Mutex
	jobs map[int64]*reviewJob
}

// NewReviews returns a service that keeps its reviews in memory.
func NewReviews(computer *Computer, load LoadFinished) *Reviews {
	return &Reviews{computer: computer, load: load, store: newMemoryStore(), jobs: map[int64]*reviewJob{}}
}

// KeepIn shares the reviews with all servers on a store. Call it before any other method.
func (r *Reviews) KeepIn(store ReviewStore) { r.store = store }

// Stored returns a game's review as far as it has got, and starts nothing.
func (r *Reviews) Stored(ctx context.Context, id string) (Review, error) {
	_, kept, err := r.read(ctx, id)
	return kept.review(), err
}

// Progress is Stored, but starts the review if no server is making it. It returns a hasty
// review as it is, and has it made again if no other review is under way.
func (r *Reviews) Progress(ctx context.Context, id string) (Review, error) {
	record, kept, err := r.read(ctx, id)
	if err != nil || kept.Claimed || kept.Part == 1 {
		return kept.review(), err
	}
	if kept.Part > 0 {
		if running, _ := r.computer.reviews.Jobs(); running == 0 {
			r.start(ctx, record)
		}
		return kept.review(), nil
	}
	// A moment is enough for a small board, and for the refusal of a full queue.
	job := r.start(ctx, record)
	limit.EndTurn(ctx)
	select {
	case <-job.done:
		return job.made.review(), job.err
	case <-time.After(reviewPoll):
		return Review{}, nil
	}
}

// Await returns a game's finished review. It makes a hasty one again if there is more time now.
// If ctx ends first, the review is still made.
func (r *Reviews) Await(ctx context.Context, id string) (Review, error) {
	record, kept, err := r.read(ctx, id)
	for tried := false; err == nil; tried = true {
		if kept.Part == 1 || kept.Part > 0 && tried && !kept.Claimed {
			return kept.review(), nil
		}
		limit.EndTurn(ctx)
		job := r.running(record.Key)
		if job == nil && !kept.Claimed {
			job = r.start(ctx, record)
		}
		if kept, err = await(ctx, job); err == nil && kept.Part == 0 {
			kept, err = r.store.Read(ctx, record.Key)
		}
	}
	return Review{}, err
}

// await waits for what a job of this server makes or, with no job, a while for another server.
func await(ctx context.Context, job *reviewJob) (KeptReview, error) {
	var done <-chan struct{}
	var poll <-chan time.Time
	if job != nil {
		done = job.done
	} else {
		poll = time.After(reviewPoll)
	}
	select {
	case <-done:
		return job.made, job.err
	case <-poll:
		return KeptReview{}, nil
	case <-ctx.Done():
		return KeptReview{}, interrupted(ctx.Err())
	}
}

// read loads the game first, so that a deleted one has no review.
func (r *Reviews) read(ctx context.Context, id string) (*game.Record, KeptReview, error) {
	record, err := r.load(ctx, id)
	if err != nil {
		return nil, KeptReview{}, err
	}
	kept, err := r.store.Read(ctx, record.Key)
	return record, kept, err
}
