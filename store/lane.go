package store

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

const (
	maxGroup = 256
	// patience is the longest that a busy server holds a write back for a larger group.
	patience = 6 * time.Millisecond
)

// lane commits writes of one kind in groups. One group runs at a time, and what
// arrives meanwhile forms the next, so a lone write waits for nothing.
type lane[T any] struct {
	// flush stores a group in one transaction, and notes in each item how it fared.
	flush func(context.Context, []*T) error
	// worthWaiting, if set, gives the size of group that the lane has patience for.
	worthWaiting func() int
	usual        groupSize

	mu      sync.Mutex
	queue   []*ticket[T]
	running bool
}

type ticket[T any] struct {
	item    *T
	arrived time.Time
	done    chan error
}

// submit returns after the commit of the item's group, or within quickTimeout.
// It takes no context: a group runs under no single caller's.
func (l *lane[T]) submit(item *T) error {
	t := &ticket[T]{item: item, arrived: time.Now(), done: make(chan error, 1)}
	l.mu.Lock()
	idle := !l.running
	l.running, l.queue = true, append(l.queue, t)
	l.mu.Unlock()
	if idle {
		l.lead()
	}
	return <-t.done
}

// lead runs the first group on its caller's goroutine, and hands on the lane.
func (l *lane[T]) lead() {
	l.run(l.gather())
	if l.goesOn() {
		go l.drain()
	}
}

func (l *lane[T]) drain() {
	for more := true; more; more = l.goesOn() {
		l.run(l.gather())
	}
}

// goesOn reports whether writes wait, and marks the lane idle if none do.
func (l *lane[T]) goesOn() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running = len(l.queue) > 0
	return l.running
}

func (l *lane[T]) waiting() (count int, longest time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.queue), time.Since(l.queue[0].arrived)
}

// gather takes the next group. A commit costs as much as many rows, so on a busy
// server it first lets more writes arrive.
func (l *lane[T]) gather() []*ticket[T] {
	if count, _ := l.waiting(); count < l.usual.get() {
		runtime.Gosched() // Requests that were read together are ready to run.
	}
	for l.worthWaiting != nil {
		if count, longest := l.waiting(); count >= l.worthWaiting() || longest >= patience {
			break
		}
		time.Sleep(time.Millisecond)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	n := min(len(l.queue), maxGroup)
	group := l.queue[:n:n]
	l.queue = l.queue[n:]
	l.usual.note(n)
	return group
}

func (l *lane[T]) run(group []*ticket[T]) {
	defer func() {
		// A panic fails the whole group, which may have been committed and so is not tried again.
		if cause := recover(); cause != nil {
			err := fmt.Errorf("panic while storing a group: %v\n%s", cause, debug.Stack())
			for _, t := range group {
				t.done <- err
			}
		}
	}()
	ctx, cancel := context.WithDeadline(context.Background(), group[0].arrived.Add(quickTimeout))
	defer cancel()
	items := make([]*T, len(group))
	for i, t := range group {
		items[i] = t.item
	}
	err := l.flush(ctx, items)
	for sqlState(err) == deadlock || sqlState(err) == serializationFailure {
		err = l.flush(ctx, items)
	}
	for i, t := range group {
		if err != nil && len(group) > 1 && !passing(err) {
			l.run(group[i : i+1]) // One bad write must fail no other.
		} else {
			t.done <- err
		}
	}
}
