// Package localpg runs a private, durable PostgreSQL in a data directory, from
// the binaries installed on the machine.
//
// Any number of processes may use one data directory at once: the first to
// arrive starts PostgreSQL and the last to leave stops it. The package never
// deletes a database.
//
// It imports nothing else of this project.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

const (
	// name is both the role and the database.
	name = "tictactoe"

	watchInterval = 250 * time.Millisecond
	maxRetryDelay = 10 * time.Second
	closeTimeout  = 2 * time.Minute
)

// Config says which private database to use, and how.
type Config struct {
	// DataDir is created if it is missing. Empty means DefaultDataDir.
	DataDir string
	// Exclusive marks the server: a data directory has at most one, and while
	// it runs, a PostgreSQL that dies is started again.
	Exclusive bool
	// Logger reports starts, stops and restarts. Nil discards them.
	Logger *slog.Logger
	// Settings override postgresql.conf whenever this user starts PostgreSQL.
	// They are not saved.
	Settings map[string]string
}

// DB is one user's hold on a private database.
type DB struct {
	dir      dataDir
	install  install
	account  account
	settings map[string]string
	log      *slog.Logger
	address  address

	serverLock *os.File // nil unless Exclusive
	userLock   *os.File

	stopWatching func()
	closeOnce    sync.Once
	closeErr     error
}

// Start returns once the private database accepts connections, creating and
// starting it as needed. ctx bounds only the start. The caller must call Close.
func Start(ctx context.Context, cfg Config) (*DB, error) {
	dir, err := openDataDir(cfg.DataDir)
	if err != nil {
		return nil, err
	}
	db := &DB{dir: dir, settings: cfg.Settings, log: cfg.Logger, stopWatching: func() {}}
	if db.log == nil {
		db.log = slog.New(slog.DiscardHandler)
	}
	if err := db.join(ctx, cfg.Exclusive); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if cfg.Exclusive {
		db.startWatching(context.WithoutCancel(ctx))
	}
	return db, nil
}

// URL returns a postgres:// URL for pgx and for libpq's tools. It holds no
// secret, and stays valid until Close, across restarts of PostgreSQL.
func (db *DB) URL() string { return db.address.url(name) }

// DataDir returns the absolute path of the data directory.
func (db *DB) DataDir() string { return string(db.dir) }

// Tool returns the path of a PostgreSQL program, such as pg_dump, of the same
// major version as the running server.
func (db *DB) Tool(name string) (string, error) { return db.install.tool(name) }

// Close gives up this hold and, if it was the last, stops PostgreSQL and waits
// for it. Later calls return the first result.
func (db *DB) Close() error {
	db.closeOnce.Do(func() {
		db.stopWatching()
		db.closeErr = errors.Join(db.leave(), db.address.remove())
		unlock(db.serverLock)
	})
	return db.closeErr
}

func (db *DB) join(ctx context.Context, exclusive bool) (err error) {
	if exclusive {
		db.serverLock, err = db.dir.tryLock(serverLock, lockExclusive)
		if errors.Is(err, errLocked) {
			return fmt.Errorf("another tictactoe server is already using the data directory %q: stop it, or give this one another --data-dir", db.dir)
		}
		if err != nil {
			return err
		}
	}
	control, err := db.dir.lock(ctx, controlLock, lockExclusive)
	if err != nil {
		return err
	}
	defer unlock(control)

	if err := db.prepare(ctx); err != nil {
		return err
	}
	if db.userLock, err = db.dir.lock(ctx, usersLock, lockShared); err != nil {
		return err
	}
	return db.ensureRunning(ctx)
}

// prepare chooses the binaries, the account and the address that fit the data.
func (db *DB) prepare(ctx context.Context) error {
	major, err := db.dir.major()
	if err != nil {
		return err
	}
	if db.install, err = chooseInstall(findInstalls(ctx), major, db.dir); err != nil {
		return errors.Join(ctx.Err(), err)
	}
	if db.account, err = accountFor(db.dir); err != nil {
		return err
	}
	db.address, err = newAddress(db.dir.cluster())
	return err
}

func (db *DB) leave() error {
	if db.userLock == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	control, err := db.dir.lock(ctx, controlLock, lockExclusive)
	unlock(db.userLock)
	if err != nil {
		return err
	}
	defer unlock(control)

	if others, err := db.dir.held(usersLock); err != nil || others {
		return err
	}
	return db.stop(ctx)
}

func (db *DB) startWatching(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() { db.watch(ctx) })
	db.stopWatching = func() {
		cancel()
		watcher.Wait()
	}
}

// watch keeps PostgreSQL running and its address valid until ctx ends.
func (db *DB) watch(ctx context.Context) {
	delay := watchInterval
	for sleep(ctx, delay) == nil {
		err := errors.Join(db.address.ensure(), db.revive(ctx))
		if err == nil || ctx.Err() != nil {
			delay = watchInterval
			continue
		}
		delay = min(2*delay, maxRetryDelay)
		db.log.Error("cannot restore the private database", "error", err, "retry_in", delay)
	}
}

func (db *DB) revive(ctx context.Context) error {
	if running, err := db.dir.held(postgresLock); err != nil || running {
		return err
	}
	db.log.Warn("the private database stopped; starting it again", "log", db.dir.logFile())
	control, err := db.dir.lock(ctx, controlLock, lockExclusive)
	if err != nil {
		return err
	}
	defer unlock(control)
	// Data that has vanished must not be replaced by an empty database.
	if _, err := os.Stat(db.dir.versionFile()); err != nil {
		return err
	}
	return db.ensureRunning(ctx)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
