package study

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// sleeper is an engine that uses all the time that it is given.
type sleeper struct{ think time.Duration }

func (s sleeper) Hurried(part float64) Engine { return sleeper{scaled(s.think, part)} }

func (s sleeper) Move(ctx context.Context, _ *game.Board, level game.Level) (game.Cell, error) {
	if level == game.LevelHard {
		time.Sleep(s.think)
	}
	return game.Cell{}, ctx.Err()
}

func (sleeper) Evaluate(ctx context.Context, _ *game.Board, budget time.Duration) (Verdict, error) {
	time.Sleep(budget)
	return Verdict{}, ctx.Err()
}

var gomoku = game.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: game.Freestyle}

// together runs n jobs at once for one caller, and returns how long they took.
func together(t *testing.T, n int, job func(ctx context.Context, i int) error) time.Duration {
	began := time.Now()
	var jobs sync.WaitGroup
	for i := range n {
		jobs.Go(func() {
			ctx, _ := limit.NewRequest(t.Context(), "school", nil)
			assert.NoError(t, job(ctx, i))
		})
		synctest.Wait()
	}
	jobs.Wait()
	return time.Since(began)
}

func moving(c *Computer, level game.Level) func(context.Context, int) error {
	return func(ctx context.Context, _ int) error {
		_, err := c.Move(ctx, game.NewBoard(gomoku, game.X), level)
		return err
	}
}

// reviewing asks for the review of a game of 12 moves, which is another for each number.
func reviewing(t *testing.T, c *Computer) func(context.Context, int) error {
	return func(ctx context.Context, i int) error {
		record := &game.Record{Setup: game.Setup{ID: fmt.Sprint(i), Variant: gomoku, First: game.X}}
		for col := range 12 {
			record.Log = append(record.Log, game.Entry{Kind: game.KindPlace, Cell: game.Cell{Col: col}})
		}
		moves, err := c.Review(ctx, record)
		assert.Len(t, moves, len(record.Log))
		return err
	}
}

func TestSixtyAtOnceAreAllAnsweredInAFewTimesTheUsual(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewComputer(sleeper{time.Second}, 1)
		analysing := func(ctx context.Context, _ int) error {
			_, err := c.Analyse(ctx, game.VariantRequest{Rows: new(15)}, nil)
			return err
		}
		assert.Equal(t, time.Second, together(t, 1, moving(c, game.LevelHard)))
		assert.Less(t, together(t, 60, moving(c, game.LevelHard)), 3*time.Second)
		assert.Equal(t, time.Second, together(t, 1, moving(c, game.LevelHard)), "the haste ends with the crowd")
		assert.Equal(t, positionBudget, together(t, 1, analysing))
		assert.Less(t, together(t, 60, analysing), 3*positionBudget)
		assert.Less(t, together(t, 60, reviewing(t, c)), 3*reviewBudget)
		assert.Zero(t, c.Searches())
	})
}

func TestACallersManySearchesCountOnceAgainstAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewComputer(sleeper{time.Second}, 1)
		var crowd sync.WaitGroup
		ask := func(caller string) {
			ctx, _ := limit.NewRequest(t.Context(), caller, nil)
			crowd.Go(func() { assert.NoError(t, moving(c, game.LevelHard)(ctx, 0)) })
			synctest.Wait()
		}
		for range 100 {
			ask("greedy")
		}
		partOf := func(caller string) float64 {
			ctx, _ := limit.NewRequest(t.Context(), caller, nil)
			part, leave, err := c.enter(ctx, c.searches)
			require.NoError(t, err)
			leave()
			return part
		}
		assert.Equal(t, 1.0/2, partOf("ann"))
		ask("bob")
		ask("cyd")
		assert.Equal(t, 1.0/4, partOf("ann"))
		assert.Less(t, partOf("greedy"), 1.0/90)
		crowd.Wait()
	})
}

func TestAnEasyMoveWaitsForNoSearch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewComputer(sleeper{time.Second}, 1)
		var hard sync.WaitGroup
		hard.Go(func() { assert.NoError(t, moving(c, game.LevelHard)(t.Context(), 0)) })
		synctest.Wait()
		assert.Equal(t, 1, c.Searches())
		assert.Zero(t, together(t, 1, moving(c, game.LevelEasy)))
		hard.Wait()
	})
}

func TestAHurriedReviewIsMadeAgainOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		review := reviewing(t, NewComputer(sleeper{}, 1))
		alone := func(i int) time.Duration {
			began := time.Now()
			require.NoError(t, review(t.Context(), i))
			return time.Since(began)
		}
		full := alone(100)
		assert.InDelta(t, reviewBudget, full, float64(reviewStretch))
		together(t, 10, review)
		assert.Equal(t, []time.Duration{0, full, 0}, []time.Duration{alone(0), alone(5), alone(5)})
	})
}

func TestAnInterruptedSearchGivesItsPlacesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewComputer(sleeper{time.Second}, 1)
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		assert.Equal(t, game.CodeUnavailable, game.CodeOf(moving(c, game.LevelHard)(ctx, 0)))
		_, err := c.Review(ctx, &game.Record{Setup: game.Setup{Variant: gomoku, First: game.X}})
		assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
		reviews, _ := c.reviews.Jobs()
		assert.Equal(t, []int{0, 0, 0}, []int{c.Searches(), reviews, c.reviewed.Len()})
	})
}
