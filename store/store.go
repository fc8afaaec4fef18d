// Package store keeps players, games and what is derived from them in
// PostgreSQL. All of the program's SQL is here.
//
// It may import domain, the packages whose store interfaces it fills, internal/backup,
// internal/limit, internal/paging and migrations.
package store

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/sync/singleflight"

	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/migrations"
)

const (
	// defaultTimeout lets a database that hangs give an error within five seconds, even after a slow connect.
	defaultTimeout = 3 * time.Second
	// reportTimeout bounds a query that reads a whole table.
	reportTimeout = time.Minute
	// frozenServerTimeout frees the locks of a server that stops in mid-transaction.
	frozenServerTimeout = "30s"
)

// Config says which database to open.
type Config struct {
	// URL is a PostgreSQL connection string, with any of pgx's pool settings.
	URL string
	// ReplicaURL names a standby of that database, if it has one that should take exports, the explorer,
	// searches by position and tables of past periods. They may then lag by up to 5 s.
	ReplicaURL string
	// Timeout bounds each ordinary operation, waiting included. Zero means 3 s. A ping gets
	// a little less, and so does connecting unless the URL has a connect_timeout.
	Timeout time.Duration
	// Logger is told when the standby stops or starts taking reads. Nil means slog.Default.
	Logger *slog.Logger
}

// Store is a connection pool and all that the program asks of the database. It
// is safe for concurrent use.
type Store struct {
	pools
	timeout time.Duration
	// reports admits only a part of the pool to slow queries, so that
	// ordinary ones always find a connection.
	reports *limit.Pool
	pings   singleflight.Group
	replica *replica // nil if there is none
	tables  *tableCache

	// The lanes keep a write from waiting for a lock that only another kind needs. A new
	// game that starts with marks, or a seek, takes none: it has a transaction on the look-up pool.
	creations lane[creation]
	moves     lane[write] // one row, which changes no other table but the outbox
	turns     lane[write] // a join, a pause, a draw offer, or a move with the computer's reply
	endings   lane[write]

	// queued tells this server's worker of a commit to the outbox.
	queued chan struct{}
	// lastHeld is when a void or a repair was last seen to hold up endings.
	lastHeld atomic.Pointer[time.Time]
	// unknownVariants holds the names of the variants that this release cannot read.
	unknownVariants sync.Map
}

// Open connects to the database. Call Migrate before anything else.
func Open(ctx context.Context, cfg Config) (*Store, error) {
	s := &Store{timeout: cmp.Or(cfg.Timeout, defaultTimeout), queued: make(chan struct{}, 1), tables: newTableCache()}
	if err := s.open(ctx, cfg.URL, s.timeout); err != nil {
		s.Close()
		return nil, err
	}
	if cfg.ReplicaURL != "" {
		var err error
		if s.replica, err = openReplica(ctx, cfg); err != nil {
			s.Close()
			return nil, err
		}
	}
	s.reports = limit.NewPool(limit.Size{Places: int(s.pool.Stat().MaxConns() / 4), Share: 1, Queue: 1000},
		"The server is busy with other reports. Try again shortly.")
	s.creations = lane[creation]{flush: s.flushCreations, timeout: s.timeout}
	s.moves = lane[write]{flush: s.flushMoves, timeout: s.timeout}
	s.turns = lane[write]{flush: s.flushChanges, timeout: s.timeout}
	s.endings = lane[write]{flush: s.flushChanges, timeout: s.timeout}
	s.lastHeld.Store(new(time.Time))
	return s, nil
}

// Migrate brings the schema up to date, and refuses one that is too new.
func (s *Store) Migrate(ctx context.Context) error {
	db := stdlib.OpenDBFromPool(s.pool)
	if err := errors.Join(migrations.Up(ctx, db), db.Close()); err != nil {
		return err
	}
	if s.replica != nil { // Only now does a heartbeat vouch for the schema.
		s.replica.watch(ctx, s.lookups)
	}
	return s.rateStale(ctx)
}

// InstanceID returns a short random text that tells this database from others, and
// from a copy that is restored from its backup.
func (s *Store) InstanceID(ctx context.Context) (id string, err error) {
	err = s.quick(ctx, func(ctx context.Context) error {
		return s.pool.QueryRow(ctx, `SELECT left(encode(sha256(concat_ws(' ', id, instance.tableoid, d.oid)::bytea), 'hex'), 8)
			FROM instance, pg_database AS d WHERE datname = current_database()`).Scan(&id)
	})
	return id, err
}

// Close waits for running queries and closes the pool.
func (s *Store) Close() {
	if s.replica != nil {
		s.replica.close()
	}
	s.each((*pgxpool.Pool).Close)
}

// Confirm returns once all that is visible is as durable as a new write. A
// commit whose wait for a synchronous standby was cancelled is visible but not
// replicated; this commit, which follows it in the log, waits for both.
func (s *Store) Confirm(ctx context.Context) error {
	b := &batch{}
	b.Queue(`SELECT pg_logical_emit_message(true, 'tictactoe', ''::text)`)
	return s.lookUp(ctx, b)
}

// quick runs an ordinary operation under its time limit.
func (s *Store) quick(ctx context.Context, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	if limit.InTurn(ctx) {
		return s.explain(s.detectOutage(ctx, run))
	}
	return s.explain(run(ctx))
}

// long runs an operation that may rightly take longer than an ordinary one. If a
// request waits for it, use watched.
func (s *Store) long(ctx context.Context, timeout time.Duration, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return s.explain(run(ctx))
}

// report runs a slow query once one of the places for those is free.
func (s *Store) report(ctx context.Context, run func(context.Context) error) error {
	limit.EndTurn(ctx)
	return s.watched(ctx, reportTimeout, func(ctx context.Context) error {
		leave, err := s.reports.Enter(ctx)
		if err != nil && errors.Is(ctx.Err(), context.Canceled) { // It was given up, and not kept waiting.
			return ctx.Err()
		} else if err != nil {
			return err
		}
		defer leave()
		return run(ctx)
	})
}

// send runs a batch as an ordinary operation.
func (s *Store) send(ctx context.Context, b *batch) error {
	return s.quick(ctx, func(ctx context.Context) error { return b.send(ctx, s.pool) })
}

// lookUp is send for what a move may depend on. Unless the request is only reading,
// it uses connections that no read can take.
func (s *Store) lookUp(ctx context.Context, b *batch) error {
	if limit.InTurn(ctx) {
		return s.send(ctx, b)
	}
	return s.quick(ctx, func(ctx context.Context) error { return b.send(ctx, s.lookups) })
}

// exec runs one ordinary statement.
func (s *Store) exec(ctx context.Context, sql string, args ...any) error {
	return s.quick(ctx, func(ctx context.Context) error {
		_, err := s.pool.Exec(ctx, sql, args...)
		return err
	})
}

// transact runs a transaction in which each statement sees all earlier commits,
// whatever the database's default: code that reads after a lock depends on it.
func (s *Store) transact(ctx context.Context, run func(pgx.Tx) error) error {
	return transactOn(ctx, s.pool, run)
}

func transactOn(ctx context.Context, pool *pgxpool.Pool, run func(pgx.Tx) error) error {
	begin := beginSQL + `; SET LOCAL idle_in_transaction_session_timeout = '` + frozenServerTimeout + `'`
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: begin}, run)
}

const beginSQL = `BEGIN ISOLATION LEVEL READ COMMITTED`
