package store

import (
	"context"
	"sync"
	"time"
)

const maxGroup = 256

// lane commits writes of one kind in groups. One group runs at a time, and what
// arrives meanwhile forms the next, so a lone write waits for nothing.
type lane[T any] struct {
	// flush stores a group in one transaction, and notes in each item how it fared.
	flush func(context.Context, []*T) error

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
	l.running = true
	if !idle {
		l.queue = append(l.queue, t)
	}
	l.mu.Unlock()
	if idle {
		l.lead(t)
	}
	return <-t.done
}

// lead runs a lone write on its caller's goroutine, and hands on the lane.
func (l *lane[T]) lead(t *ticket[T]) {
	defer func() {
		if group := l.next(); group != nil {
			go l.drain(group)
		}
	}()
	l.run([]*ticket[T]{t})
}

func (l *lane[T]) drain(group []*ticket[T]) {
	for ; group != nil; group = l.next() {
		l.run(group)
	}
}

// next takes the waiting writes, or marks the lane idle and returns nil.
func (l *lane[T]) next() []*ticket[T] {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) == 0 {
		l.running, l.queue = false, nil
		return nil
	}
	n := min(len(l.queue), maxGroup)
	group := l.queue[:n:n]
	l.queue = l.queue[n:]
	return group
}

func (l *lane[T]) run(group []*ticket[T]) {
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
