package study

import (
	"context"
	"strconv"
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
	reviews := NewReviews(c, twelveMoves)
	return func(ctx context.Context, i int) error {
		review, err := reviews.Await(ctx, strconv.Itoa(i))
		assert.Len(t, review.Moves, 12)
		return err
	}
}

// twelveMoves loads a game whose key is its id.
func twelveMoves(_ context.Context, id string) (*game.Record, error) {
	key, err := strconv.ParseInt(id, 10, 64)
	cells := make([]game.Cell, 12)
	for col := range cells {
		cells[col].Col = col
	}
	record := recordOf(gomoku, cells...)
	record.Key = key
	return record, err
}

func recordOf(v game.Variant, cells ...game.Cell) *game.Record {
	record, mark := &game.Record{Setup: game.Setup{Variant: v, First: game.X}}, game.X
	for _, cell := range cells {
		record.Log, mark = append(record.Log, game.Entry{Kind: game.KindPlace, Mark: mark, Cell: cell}), mark.Other()
	}
	return record
}

func TestSixtyAtOnceAreAllAnsweredInAFewTimesTheUsual(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewComputer(sleeper{time.Second}, 1)
		analysing := func(ctx context.Context, _ int) error {
			_, err := c.Study(ctx, game.VariantRequest{Rows: new(15)}, nil)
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
		assert.InDelta(t, scaled(reviewBudget, surveyPart), full, float64(time.Millisecond))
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
		_, err := c.review(ctx, recordOf(gomoku, game.Cell{}), 1, func(int32) {})
		assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
		assert.Zero(t, c.Searches())
	})
}
