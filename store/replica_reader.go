package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/catalog"
)

const (
	// standbyTimeout bounds an ordinary read on the standby. The primary then has its own full time.
	standbyTimeout = 1500 * time.Millisecond
	// standbyRest is how long the standby is left alone after it failed a read.
	standbyRest = 2 * time.Second
)

// reader is the store for a series of reads. One from mayLag asks the standby until that
// first fails, and from then on the primary, so no read sees an older state than the one before.
//
// A batch may thus run twice, and its callbacks must overwrite what an earlier run left.
type reader struct {
	*Store
	standby *replica // nil for a reader that never lags
	left    bool     // the standby, for good
}

// current returns a reader of the primary alone, which is safe for concurrent use.
func (s *Store) current() *reader { return &reader{Store: s} }

// mayLag returns a reader for one goroutine, whose answers may be maxLag old.
func (s *Store) mayLag() *reader { return &reader{Store: s, standby: s.replica} }

// MayLag returns the lists for one export or one search.
func (l lists) MayLag() catalog.Store { return lists{l.mayLag()} }

func (r *reader) send(ctx context.Context, b *batch) error {
	if r.tryStandby(ctx, standbyTimeout, b) {
		return nil
	}
	return r.Store.send(ctx, b)
}

func (r *reader) lookUp(ctx context.Context, b *batch) error {
	if r.tryStandby(ctx, standbyTimeout, b) {
		return nil
	}
	return r.Store.lookUp(ctx, b)
}

// report is send for a slow query.
func (r *reader) report(ctx context.Context, b *batch) error {
	if r.standby != nil {
		var answered bool
		err := r.Store.report(ctx, func(ctx context.Context) error {
			answered = r.tryStandby(ctx, reportTimeout/2, b)
			return nil
		})
		if answered || err != nil {
			return err
		}
	}
	return r.Store.report(ctx, func(ctx context.Context) error { return b.send(ctx, r.pool) })
}

// tryStandby reports whether the standby answered.
func (r *reader) tryStandby(ctx context.Context, timeout time.Duration, b *batch) bool {
	if r.standby == nil {
		return false
	}
	if r.left = r.left || !r.standby.read(ctx, timeout, b); r.left {
		r.standby.fallbacks.Add(1)
	} else {
		r.standby.reads.Add(1)
	}
	return !r.left
}

// read runs a batch if the standby is fit for it, and reports whether that succeeded.
func (r *replica) read(ctx context.Context, timeout time.Duration, b *batch) bool {
	r.mu.Lock()
	fit, usable := r.fit, r.problem == nil && time.Now().After(r.restUntil)
	r.mu.Unlock()
	if !usable {
		return false
	}
	attempt, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(fit, cancel)() //nolint:contextcheck // Either context ends the attempt.
	guarded := r.guarded(new(time.Duration))
	for _, q := range b.QueuedQueries { // pgx changes the statements that it sends.
		guarded.Queue(q.SQL, q.Arguments...).Fn = q.Fn
	}
	err := guarded.send(attempt, r.pool)
	if err != nil && ctx.Err() == nil {
		r.rest(ctx, err)
	}
	return err == nil
}

func (r *replica) rest(ctx context.Context, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Now().After(r.restUntil) {
		r.restUntil = time.Now().Add(standbyRest)
		r.pool.Reset() // The other connections may be as bad.
		r.logger.WarnContext(ctx, "the replica failed a read, which goes to the primary", "error", cause)
	}
}

// eachAfresh is each for a batch that may run twice: reset comes before the rows of each run.
func eachAfresh(q *pgx.QueuedQuery, reset, visit func(), dest ...any) {
	each(q, visit, dest...)
	scan := q.Fn
	q.Fn = func(results pgx.BatchResults) error {
		reset()
		return scan(results)
	}
}
