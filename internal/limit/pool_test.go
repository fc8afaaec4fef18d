package limit

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
)

// job is a call of Enter on a goroutine of its own.
type job struct {
	leave  func()
	err    error
	done   atomic.Bool
	giveUp context.CancelFunc
}

// begin returns once the job has a place, is refused, or waits.
func begin(t *testing.T, p *Pool, caller string) *job {
	j := &job{}
	ctx, _ := NewRequest(t.Context(), caller, nil)
	ctx, j.giveUp = context.WithCancel(ctx)
	go func() {
		j.leave, j.err = p.Enter(ctx)
		j.done.Store(true)
	}()
	synctest.Wait()
	return j
}

func states(jobs ...*job) (found []string) {
	synctest.Wait()
	for _, j := range jobs {
		switch {
		case !j.done.Load():
			found = append(found, "waits")
		case j.err != nil:
			found = append(found, j.err.Error())
		default:
			found = append(found, "runs")
		}
	}
	return found
}

func assertIdle(t *testing.T, p *Pool) {
	t.Helper()
	running, waiting := p.Jobs()
	assert.Equal(t, []int{0, 0, 0, 0}, []int{running, waiting, len(p.callers), len(p.rotation)})
}

func TestCallersAreServedInRotation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(Size{Places: 1, Share: 1, Queue: 20}, "busy")
		first := begin(t, p, "ann")
		var served []string
		for _, name := range []string{"ann 1", "ann 2", "ann 3", "bob 1", "bob 2", "eve 1"} {
			go func() {
				ctx, _ := NewRequest(t.Context(), name[:3], nil)
				if leave, err := p.Enter(ctx); assert.NoError(t, err) {
					served = append(served, name)
					leave()
				}
			}()
			synctest.Wait()
		}
		first.leave()
		synctest.Wait()
		assert.Equal(t, []string{"ann 1", "bob 1", "eve 1", "ann 2", "bob 2", "ann 3"}, served)
		assertIdle(t, p)
	})
}

func TestACallerAtTheirShareLeavesTheOtherPlacesFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(Size{Places: 3, Share: 2, Queue: 10}, "busy")
		one, two, three, bobs := begin(t, p, "ann"), begin(t, p, "ann"), begin(t, p, "ann"), begin(t, p, "bob")
		assert.Equal(t, []string{"runs", "runs", "waits", "runs"}, states(one, two, three, bobs))
		bobs.leave()
		assert.Equal(t, []string{"waits"}, states(three))
		one.leave()
		assert.Equal(t, []string{"runs"}, states(three))
	})
}

func TestOneCallerFillsOnlyHalfOfTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(Size{Places: 1, Share: 1, Queue: 4}, "busy")
		var jobs []*job
		for _, caller := range []string{"ann", "ann", "ann", "ann", "bob", "cy", "di"} {
			jobs = append(jobs, begin(t, p, caller))
		}
		assert.Equal(t, []string{"runs", "waits", "waits", "busy", "waits", "waits", "busy"}, states(jobs...))
		assert.Equal(t, &game.Error{Code: game.CodeUnavailable, Detail: "busy", RetryAfter: time.Second}, jobs[3].err)
	})
}

func TestAJobWaitsNoLongerThanThePoolsPatience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(Size{Places: 1, Share: 1, Queue: 4, Patience: time.Minute}, "busy")
		first, second := begin(t, p, "ann"), begin(t, p, "bob")
		time.Sleep(time.Minute - time.Nanosecond)
		assert.Equal(t, []string{"waits"}, states(second))
		time.Sleep(time.Nanosecond)
		assert.Equal(t, []string{"busy"}, states(second))
		first.leave()
		assertIdle(t, p)
	})
}

func TestAJobThatGivesUpPassesItsPlaceOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(Size{Places: 1, Share: 1, Queue: 4}, "busy")
		first, second, third := begin(t, p, "ann"), begin(t, p, "bob"), begin(t, p, "cy")
		second.giveUp()
		assert.Equal(t, []string{"busy", "waits"}, states(second, third))
		first.leave()
		require.Equal(t, []string{"runs"}, states(third))
		third.leave()
		assertIdle(t, p)
	})
}

func TestRefuseEmptiesTheQueueAndLeavesThePoolUsable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(Size{Places: 1, Share: 1, Queue: 4}, "busy")
		first, own, other := begin(t, p, "ann"), begin(t, p, "ann"), begin(t, p, "bob")
		p.Refuse(errors.New("down"))
		later := begin(t, p, "bob")
		assert.Equal(t, []string{"runs", "down", "down", "waits"}, states(first, own, other, later))
		first.leave()
		require.Equal(t, []string{"runs"}, states(later))
		later.leave()
		assertIdle(t, p)
	})
}

// Whole milliseconds make places, refusals and the end of patience fall on the same instants.
func TestACrowdNeverExceedsThePlacesAndLosesNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(Size{Places: 4, Share: 2, Queue: 12, Patience: 3 * time.Millisecond}, "busy")
		var all, served atomic.Int32
		var byCaller [5]atomic.Int32
		var crowd sync.WaitGroup
		for i := range 30 {
			crowd.Go(func() {
				random, own := rand.New(rand.NewPCG(1, uint64(i))), &byCaller[i%5]
				ctx, _ := NewRequest(t.Context(), fmt.Sprint(i%5), nil)
				for range 100 {
					time.Sleep(time.Duration(random.IntN(3)) * time.Millisecond)
					if random.IntN(100) == 0 {
						p.Refuse(errors.New("down"))
					}
					if leave, err := p.Enter(ctx); err == nil {
						served.Add(1)
						assert.LessOrEqual(t, all.Add(1), int32(4))
						assert.LessOrEqual(t, own.Add(1), int32(2))
						time.Sleep(time.Millisecond)
						all.Add(-1)
						own.Add(-1)
						leave()
					}
				}
			})
		}
		crowd.Wait()
		assert.Greater(t, served.Load(), int32(500))
		assertIdle(t, p)
	})
}
