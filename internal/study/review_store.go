package study

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// ReviewEdition keeps the stored reviews of different releases apart. Raise it when the
// engine, the way of judging or the fields of JudgedMove change.
const ReviewEdition = 1

// rememberedReviews is how many reviews a service keeps if it has no store for them.
const rememberedReviews = 256

// KeptReview is what a store has of a game's review. It is zero if there is nothing.
type KeptReview struct {
	Moves []JudgedMove
	// Part is the part of the full time that Moves were judged in, or 0 if they are not judged yet.
	Part float64
	// Claimed says that a job is at work on the game, and has got as far as Percent.
	Claimed bool
	Percent int
}

// Claim is one job's right to review a game, in a part of the full time.
type Claim struct {
	Game, Job int64
	Part      float64
}

// ReviewStore keeps reviews by their games' keys. It may forget any of them.
type ReviewStore interface {
	Read(ctx context.Context, game int64) (KeptReview, error)
	// Claim takes or renews a claim, which lapses after the lease. It reports false if another
	// job holds one, or if the kept review had at least as much time.
	Claim(ctx context.Context, c Claim, percent int, lease time.Duration) (bool, error)
	// Save ends a claim, and keeps its review unless the kept one had at least as much time.
	Save(ctx context.Context, c Claim, moves []JudgedMove) error
	// Release ends a claim that came to nothing.
	Release(ctx context.Context, c Claim) error
}

// memoryStore is the ReviewStore of a single service. That runs one job for a game at a
// time, so claims need no record.
type memoryStore struct{ kept *lru.Cache[int64, KeptReview] }

func newMemoryStore() memoryStore {
	kept, _ := lru.New[int64, KeptReview](rememberedReviews) // Fails only for a size below 1.
	return memoryStore{kept}
}

func (s memoryStore) Read(_ context.Context, game int64) (KeptReview, error) {
	kept, _ := s.kept.Get(game)
	return kept, nil
}

func (s memoryStore) Claim(_ context.Context, c Claim, _ int, _ time.Duration) (bool, error) {
	kept, _ := s.kept.Get(c.Game)
	return kept.Part < c.Part, nil
}

func (s memoryStore) Save(_ context.Context, c Claim, moves []JudgedMove) error {
	s.kept.Add(c.Game, KeptReview{Moves: moves, Part: c.Part})
	return nil
}

func (memoryStore) Release(context.Context, Claim) error { return nil }
