package store

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const maxGroup = 256

// lane commits writes of one kind in groups. One group runs at a time, and what
// arrives meanwhile forms the next, so a lone write waits for nothing.
type lane[T any] struct {
	// flush stores a group in one transaction, and notes in each item how it fared.
	flush func(context.Context, []*T) error
	// timeout bounds a write from its arrival to its commit.
	timeout time.Duration

	mu      sync.Mutex
	queue   []*ticket[T]
	running bool
}

type ticket[T any] struct {
	item    *T
	arrived time.Time
	done    chan error
}

// submit returns after the commit of the item's group, or within the timeout.
// It takes no context: a group runs under no single caller's.
func (l *lane[T]) submit(item *T) error {
	t := &ticket[T]{item: item, arrived: time.Now(), done: make(chan error, 1)}
	l.mu.Lock()
	idle := !l.running
	l.running, l.queue = true, append(l.queue, t)
	l.mu.Unlock()
	if idle {
		// The first group runs on its caller's goroutine, and any later ones on their own.
		l.run(l.nextGroup())
		if group := l.nextGroup(); len(group) > 0 {
			go l.drain(group)
		}
	}
	return <-t.done
}

func (l *lane[T]) drain(group []*ticket[T]) {
	for ; len(group) > 0; group = l.nextGroup() {
		l.run(group)
	}
}

// nextGroup takes the writes that wait. If there are none, it marks the lane idle.
func (l *lane[T]) nextGroup() []*ticket[T] {
	l.mu.Lock()
	defer l.mu.Unlock()
	n := min(len(l.queue), maxGroup)
	group := l.queue[:n:n]
	l.queue, l.running = l.queue[n:], n > 0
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
	ctx, cancel := context.WithDeadline(context.Background(), group[0].arrived.Add(l.timeout))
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
		if err != nil && len(group) > 1 && !transient(err) {
			l.run(group[i : i+1]) // One bad write must fail no other.
		} else {
			t.done <- err
		}
	}
}
