package store

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

const commitTime = time.Millisecond

// timedLane is a lane on synctest's clock, which notes the size of each group.
type timedLane struct {
	lane[int]
	t      *testing.T
	groups []int
}

func newTimedLane(t *testing.T) *timedLane {
	l := &timedLane{t: t}
	l.timeout = defaultTimeout
	l.flush = func(_ context.Context, items []*int) error {
		l.groups = append(l.groups, len(items))
		time.Sleep(commitTime)
		return nil
	}
	return l
}

// write submits n writes, a gap apart, and returns how long the first waited beyond its commit.
func (l *timedLane) write(n int, gap time.Duration) (waited time.Duration) {
	var writers sync.WaitGroup
	for i := range n {
		writers.Go(func() {
			began := time.Now()
			assert.NoError(l.t, l.submit(&i))
			if i == 0 {
				waited = time.Since(began) - commitTime
			}
		})
		time.Sleep(gap)
	}
	writers.Wait()
	return waited
}

func TestWritesThatArriveDuringACommitShareTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newTimedLane(t)
		assert.Zero(t, l.write(maxGroup+6, time.Nanosecond))
		assert.Equal(t, []int{1, maxGroup, 5}, l.groups)
	})
}

func TestAPanicFailsItsGroupAndNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l lane[int]
		l.flush = func(_ context.Context, items []*int) error {
			time.Sleep(commitTime)
			if len(items) > 1 {
				panic("out of range")
			}
			return nil
		}
		errs := make([]error, 3)
		var writers sync.WaitGroup
		for i := range errs {
			writers.Go(func() { errs[i] = l.submit(&i) })
			time.Sleep(time.Nanosecond)
		}
		writers.Wait()
		assert.NoError(t, errs[0])
		assert.ErrorContains(t, errs[1], "out of range")
		assert.ErrorContains(t, errs[2], "out of range")
		assert.NoError(t, l.submit(new(int)), "the lane goes on")
	})
}
