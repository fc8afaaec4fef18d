package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/limit"
)

const pingInterval = time.Second

var errReadOnly = errors.New("the database is a standby, or is read-only")

// Ping reports whether the database answers and takes writes. It has a connection
// of its own, so a busy pool is not taken for an outage. Those who ask at the same
// time share one answer, so neither is a crowd of health checks.
func (s *Store) Ping(ctx context.Context) error {
	select {
	case answer := <-s.pings.DoChan("", func() (any, error) { return nil, s.ping() }):
		return answer.Err
	case <-ctx.Done():
		return unavailable(ctx.Err())
	}
}

func (s *Store) ping() error {
	// By default, this and the interval before a ping keep a wait for a database that hangs under five seconds.
	ctx, cancel := context.WithTimeout(context.Background(), s.timeout*5/6)
	defer cancel()
	err := s.requireWritable(ctx)
	if err != nil && ctx.Err() == nil {
		// The connection may only be left over from before a restart or a failover.
		s.noteFailure()
		s.probe.Reset()
		err = s.requireWritable(ctx)
	}
	if err != nil {
		return unavailable(err)
	}
	return nil
}

// requireWritable reads a setting, since hosted databases refuse some of PostgreSQL's functions.
func (s *Store) requireWritable(ctx context.Context) error {
	var readOnly string
	err := s.probe.QueryRow(ctx, `SHOW transaction_read_only`).Scan(&readOnly)
	if err == nil && readOnly == "on" {
		return errReadOnly
	}
	return err
}

// answers reports whether the database answers, even if it takes no writes.
func (s *Store) answers(ctx context.Context) bool {
	err := s.Ping(ctx)
	return err == nil || errors.Is(err, errReadOnly)
}

// detectOutage runs an operation, and pings the database if that takes long. If the
// operation fails and neither got an answer, it adds limit.ErrOutage to the error.
func (s *Store) detectOutage(ctx context.Context, run func(context.Context) error) error {
	var answered atomic.Bool
	ping := time.AfterFunc(pingInterval, func() { answered.Store(s.answers(ctx)) })
	err := run(ctx)
	if pinged := !ping.Stop(); pinged && !answered.Load() && transient(err) && sqlState(err) == "" {
		return fmt.Errorf("%w: %w", limit.ErrOutage, err)
	}
	return err
}

// watched runs an operation that may rightly take long, but gives it up as soon as
// the database stops answering.
func (s *Store) watched(ctx context.Context, timeout time.Duration, run func(context.Context) error) error {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	watch := time.AfterFunc(pingInterval, func() {
		for ctx.Err() == nil && s.answers(ctx) {
			time.Sleep(pingInterval)
		}
		giveUp()
	})
	defer watch.Stop()
	return s.long(ctx, timeout, run)
}

// PoolStats describes the connection pool.
type PoolStats struct {
	Max, InUse, Idle int
	// Waited is the time that callers have spent, in all, waiting for a connection.
	Waited time.Duration
}

// PoolStats returns the pool's state.
func (s *Store) PoolStats() PoolStats {
	stat := s.pool.Stat()
	return PoolStats{int(stat.MaxConns()), int(stat.AcquiredConns()), int(stat.IdleConns()), stat.EmptyAcquireWaitTime()}
}
