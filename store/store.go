// Package store keeps players, games and what is derived from them in
// PostgreSQL. All of the program's SQL is here.
package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/tictactoe/tictactoe/migrations"
)

const (
	// quickTimeout bounds each ordinary operation, waiting included, so that a
	// database that hangs gives an error within five seconds, even after a slow connect.
	quickTimeout = 3 * time.Second
	// reportTimeout bounds a query that reads a whole table.
	reportTimeout = time.Minute
	// frozenServerTimeout frees the locks of a server that stops in mid-transaction.
	frozenServerTimeout = "30s"
)

// Config says which database to open.
type Config struct {
	// URL is a PostgreSQL connection string, with any of pgx's pool settings.
	URL string
}

// Store is a connection pool and all that the program asks of the database. It
// is safe for concurrent use.
type Store struct {
	pools
	// reports admits only a share of the pool to slow queries, so that
	// ordinary ones always find a connection.
	reports chan struct{}

	creations lane[creation]
	moves     lane[write]
	endings   lane[write]
}

// Open connects to the database. Call Migrate before anything else.
func Open(ctx context.Context, cfg Config) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, cfg.URL); err != nil {
		s.Close()
		return nil, err
	}
	s.reports = make(chan struct{}, s.pool.Stat().MaxConns()/4)
	s.creations.flush, s.moves.flush, s.endings.flush = s.flushCreations, s.flushMoves, s.flushEndings
	s.endings.worthWaiting = s.moves.usual.get // Their groups cost the most to set up, and are the smallest.
	return s, nil
}

// Migrate brings the schema up to date, and refuses one that is too new.
func (s *Store) Migrate(ctx context.Context) error {
	db := stdlib.OpenDBFromPool(s.pool)
	return errors.Join(migrations.Up(ctx, db), db.Close())
}

// Close waits for running queries and closes the pool.
func (s *Store) Close() { s.each((*pgxpool.Pool).Close) }

// Confirm returns once all that is visible is as durable as a new write. A
// commit whose wait for a synchronous standby was cancelled is visible but not
// replicated; this commit, which follows it in the log, waits for both.
func (s *Store) Confirm(ctx context.Context) error {
	return s.exec(ctx, `SELECT pg_logical_emit_message(true, 'tictactoe', ''::text)`)
}

// quick runs an ordinary operation under its time limit.
func (s *Store) quick(ctx context.Context, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, quickTimeout)
	defer cancel()
	return s.explain(run(ctx))
}

// long runs an operation that may rightly take longer than an ordinary one. If a
// request waits for it, use watched.
func (s *Store) long(ctx context.Context, limit time.Duration, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return s.explain(run(ctx))
}

// report runs a slow query once one of the places for those is free.
func (s *Store) report(ctx context.Context, run func(context.Context) error) error {
	return s.watched(ctx, reportTimeout, func(ctx context.Context) error {
		select {
		case s.reports <- struct{}{}:
			defer func() { <-s.reports }()
			return run(ctx)
		case <-ctx.Done():
			return ctx.Err()
		}
	})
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
	begin := beginSQL + `; SET LOCAL idle_in_transaction_session_timeout = '` + frozenServerTimeout + `'`
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: begin}, run)
}

const beginSQL = `BEGIN ISOLATION LEVEL READ COMMITTED`
