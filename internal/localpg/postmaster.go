package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// startTimeout allows for replaying a full write-ahead log after a crash.
	startTimeout   = 10 * time.Minute
	slowStart      = 5 * time.Second
	connectTimeout = 5 * time.Second

	// startingOrStopping begins the SQLSTATEs of a server in transition.
	startingOrStopping = "57P"
)

// ensureRunning returns once PostgreSQL answers, starting it if none of its
// processes is left. The caller holds the control lock.
func (db *DB) ensureRunning(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("no answer in %v", startTimeout))
	defer cancel()
	slow := time.AfterFunc(slowStart, func() {
		db.log.Info("waiting for the private database", "log", db.dir.logFile())
	})
	defer slow.Stop()

	logStart := int64(-1) // where our own launch begins in the log
	for {
		lock, err := db.dir.tryLock(postgresLock, lockExclusive)
		switch {
		case errors.Is(err, errLocked):
			if err = db.ensureDatabase(ctx); err == nil || isRefusal(err) {
				return err
			}
		case err != nil:
			return err
		case logStart >= 0:
			unlock(lock)
			return fmt.Errorf("PostgreSQL did not start. From %q:\n%s", db.dir.logFile(), db.dir.logSince(logStart))
		default:
			logStart, err = db.launch(ctx, lock)
			_ = lock.Close() // Not unlock: the lock stays with PostgreSQL.
			if err != nil {
				return err
			}
		}
		if ended := sleep(ctx, pollInterval); ended != nil {
			return fmt.Errorf("waiting for PostgreSQL, whose log is %q: %w", db.dir.logFile(), errors.Join(ended, err))
		}
	}
}

// isRefusal tells a "no", from the server or from bad PG* variables, from a
// "not yet".
func isRefusal(err error) bool {
	if _, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		return true
	}
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && !strings.HasPrefix(pgErr.Code, startingOrStopping)
}

// launch starts postgres without waiting for it to be ready, and returns the
// offset in the log at which its output begins.
func (db *DB) launch(ctx context.Context, lock *os.File) (int64, error) {
	major, err := db.dir.major()
	if err == nil && major == 0 {
		err = db.initCluster(ctx, lock)
	}
	if err != nil {
		return 0, err
	}
	if err := db.dir.clearStaleFiles(); err != nil {
		return 0, err
	}
	log, offset, err := db.dir.openLog()
	if err != nil {
		return 0, err
	}
	defer func() { _ = log.Close() }()

	// The process outlives ctx, and this program too if others use the database.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), db.install.path("postgres"), fixedArguments(runtime.GOOS)...)
	for setting, value := range db.settings {
		cmd.Args = append(cmd.Args, "-c", setting+"="+value)
	}
	cmd.Stdout, cmd.Stderr = log, log
	if err := db.account.start(cmd, db.dir.cluster(), lock); err != nil {
		return 0, fmt.Errorf("cannot run PostgreSQL: %w", err)
	}
	go func() { _ = cmd.Wait() }() // Only reaps: the lock shows when it ends.
	db.log.Info("starting the private database", "data_dir", string(db.dir), "postgresql", db.install.major)
	return offset, nil
}

// fixedArguments hold at every start, whatever postgresql.conf says.
func fixedArguments(system string) []string {
	// The socket's folder is relative to the cluster, so any path fits.
	args := []string{"-p", port, "-c", "listen_addresses=", "-c", "unix_socket_directories=.", "-c", "unix_socket_permissions=0700"}
	if system == "darwin" {
		// On macOS, every other method leaves a commit in the drive's cache, which a power cut empties.
		args = append(args, "-c", "wal_sync_method=fsync_writethrough")
	}
	return args
}

// ensureDatabase connects, and creates the game's database if it is missing.
func (db *DB) ensureDatabase(ctx context.Context) error {
	connectCtx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	conn, err := pgx.Connect(connectCtx, db.address.url("postgres"))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()

	var exists bool
	err = conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", name).Scan(&exists)
	if err != nil || exists {
		return err
	}
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name)
	return err
}

// stop asks for a fast shutdown, which ends sessions and writes a checkpoint,
// and waits until no process is left. The caller holds the control lock.
func (db *DB) stop(ctx context.Context) error {
	signalled := false
	for {
		running, err := db.dir.held(postgresLock)
		if err != nil {
			return err
		}
		if !running {
			if signalled {
				db.log.Info("stopped the private database")
			}
			return nil
		}
		// A postmaster that has only just started has yet to write its pid.
		if p := db.dir.readPostmaster(); !signalled && p.alive() {
			if err := syscall.Kill(p.pid, syscall.SIGINT); err != nil && !errors.Is(err, syscall.ESRCH) {
				return fmt.Errorf("cannot stop PostgreSQL (pid %d): %w", p.pid, err)
			}
			signalled = true
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return fmt.Errorf("PostgreSQL has not stopped; its log is %q: %w", db.dir.logFile(), err)
		}
	}
}
