package study_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/engine"
	"github.com/tictactoe/tictactoe/internal/study"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

// gated is the real engine, but each search waits for the gate to open.
type gated struct {
	engine.Engine
	gate     chan struct{}
	searches atomic.Int32
}

func (g *gated) Study(ctx context.Context, board *domain.Board, budget time.Duration, candidates int) (study.Insight, error) {
	g.searches.Add(1)
	select {
	case <-g.gate:
	case <-ctx.Done():
	}
	return g.Engine.Study(ctx, board, budget, candidates)
}

// server is one server's reviews on a shared database.
type server struct {
	*study.Reviews
	*gated
	stop func()
}

func serve(t *testing.T, c *servicetest.Club) server {
	s := server{gated: &gated{gate: make(chan struct{})}}
	s.Reviews = study.NewReviews(study.NewComputer(s.gated, 1), func(ctx context.Context, id string) (*domain.Record, error) {
		record, _, err := c.Service.Record(ctx, id)
		return record, err
	})
	s.KeepIn(c.Store.Reviews())
	s.stop = func() {
		ctx, cancel := context.WithCancel(context.Background())
		cancel()
		s.Run(ctx)
	}
	t.Cleanup(s.stop)
	return s
}

// begin starts a review that gets no further than its first search.
func (s server) begin(t *testing.T, id string) {
	review, err := s.Progress(t.Context(), id)
	require.NoError(t, err)
	require.False(t, review.Finished)
	require.Eventually(t, func() bool { return s.searches.Load() == 1 }, time.Minute, time.Millisecond)
}

func (s server) await(t *testing.T, id string) study.Review {
	review, err := s.Await(t.Context(), id)
	require.NoError(t, err)
	require.True(t, review.Finished)
	return review
}

func TestAReviewIsMadeOnceForAllServers(t *testing.T) {
	c, ann, bob := start(t)
	id, first, second := c.Win(ann, bob).ID, serve(t, c), serve(t, c)
	first.begin(t, id)
	time.Sleep(100 * time.Millisecond)
	first.gate <- struct{}{}
	require.Eventually(t, func() bool {
		review, err := second.Progress(t.Context(), id)
		return assert.NoError(t, err) && review.Percent > 0 && !review.Finished
	}, time.Minute, 50*time.Millisecond, "the other server shows the progress")
	close(first.gate)
	made := first.await(t, id)
	assert.Equal(t, study.Blunder, made.Moves[1].Judgement)
	assert.Equal(t, made, second.await(t, id))
	assert.Zero(t, second.searches.Load())
}

func TestAServerThatStopsLeavesItsReviewToAnother(t *testing.T) {
	c, ann, bob := start(t)
	id, first, second := c.Win(ann, bob).ID, serve(t, c), serve(t, c)
	first.begin(t, id)
	first.stop()
	assert.Zero(t, servicetest.Value[int](c, `SELECT count(*) FROM reviews`))
	close(second.gate)
	assert.Len(t, second.await(t, id).Moves, 5)
}

func TestTheClaimOfADeadServerLapses(t *testing.T) {
	c, ann, bob := start(t)
	game, s := c.Win(ann, bob), serve(t, c)
	close(s.gate)
	claim := func(job int64) bool {
		held, err := c.Store.Reviews().Claim(t.Context(), study.Claim{Game: game.Key, Job: job, Part: 1}, 40, time.Minute)
		require.NoError(t, err)
		return held
	}
	assert.Equal(t, []bool{true, false, true}, []bool{claim(1), claim(2), claim(1)})
	review, err := s.Progress(t.Context(), game.ID)
	require.NoError(t, err)
	assert.Equal(t, study.Review{Percent: 40}, review)
	c.Advance(time.Minute)
	assert.Len(t, s.await(t, game.ID).Moves, 5)
	assert.False(t, claim(1), "the review is made")
}

func TestAHastyReviewIsShownUntilABetterOneIsStored(t *testing.T) {
	c, ann, bob := start(t)
	game, s := c.Win(ann, bob), serve(t, c)
	hasty := []study.JudgedMove{{Stone: true}}
	save := func() {
		require.NoError(t, c.Store.Reviews().Save(t.Context(), study.Claim{Game: game.Key, Part: 0.5}, hasty))
	}
	save()
	review, err := s.Progress(t.Context(), game.ID)
	require.NoError(t, err)
	assert.Equal(t, study.Review{Finished: true, Percent: 100, Hasty: true, Moves: hasty}, review)
	close(s.gate)
	require.Eventually(t, func() bool {
		review, err = s.Stored(t.Context(), game.ID)
		return assert.NoError(t, err) && !review.Hasty
	}, time.Minute, 10*time.Millisecond)
	save()
	assert.Len(t, s.await(t, game.ID).Moves, 5)
}

func TestOldReviewsAreDroppedAndOtherEditionsIgnored(t *testing.T) {
	c, ann, bob := start(t)
	old, recent := c.Win(ann, bob), c.Win(ann, bob)
	_, err := c.Service.Review(t.Context(), old.ID)
	require.NoError(t, err)
	c.Exec(`INSERT INTO reviews (game_id, edition, bytes_so_far, part, moves) VALUES ($1, $2, 1 << 30, 1, 'unreadable')`, recent.Key, study.ReviewEdition+1)
	moves, err := c.Service.Review(t.Context(), recent.ID)
	require.NoError(t, err)
	assert.Len(t, moves, 5)
	assert.Equal(t, []int64{recent.Key, recent.Key}, servicetest.Value[[]int64](c, `SELECT array_agg(game_id) FROM reviews`))
}

func TestIgnoringAnOpenThreeIsABlunder(t *testing.T) {
	c, ann, bob := start(t)
	id := c.Create(ann, bob, domain.GameRequest{Variant: board(15, 15, 5)}).ID
	c.Play(id, ann, bob, at(7, 7), at(6, 7), at(7, 8), at(6, 8), at(7, 6), at(0, 0), at(7, 5), at(7, 4), at(7, 9))
	review, err := domain.Extend(c.Service).Reviews.Await(t.Context(), id)
	require.NoError(t, err)
	m := review.Moves[5]
	assert.Equal(t, study.Blunder, m.Judgement)
	assert.Contains(t, []cell{at(7, 5), at(7, 9)}, m.Best)
	assert.Equal(t, m.Best, m.Line[0])
	assert.Len(t, m.Refutation, 3)
	assert.Contains(t, m.Sentence("f8"), "allows a forced win in 2; f8 holds")
	for _, m := range review.Moves[6:] {
		assert.Empty(t, m.Judgement)
	}
}
