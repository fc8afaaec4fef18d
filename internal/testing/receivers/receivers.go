// Package receivers runs what notices are sent to, on loopback and until a test ends: a
// webhook's receiver, a push service with one device, and an SMTP server.
//
// It imports nothing else of the project, so it reads messages as others would.
package receivers

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds every wait. It is long so that a loaded machine fails no test.
const patience = 30 * time.Second

// Inbox holds what a receiver has taken, in order.
type Inbox[T any] struct {
	t     testing.TB
	items chan T
}

func newInbox[T any](t testing.TB) Inbox[T] { return Inbox[T]{t, make(chan T, 10_000)} }

// Next waits for the next message.
func (in Inbox[T]) Next() (item T) {
	in.t.Helper()
	select {
	case item = <-in.items:
	case <-time.After(patience):
		require.FailNow(in.t, "no message arrived")
	}
	return item
}

// Drain returns the messages that have arrived and were not read yet.
func (in Inbox[T]) Drain() (items []T) {
	for len(in.items) > 0 {
		items = append(items, <-in.items)
	}
	return items
}
