package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// The users of a data directory agree through flock(2) on four files. The
// kernel drops a lock when its holders die, so none can be stale.
const (
	// serverLock is held by the one Exclusive user.
	serverLock = "server.lock"
	// usersLock is shared by all users.
	usersLock = "users.lock"
	// controlLock is held to join, to leave, and to start or stop PostgreSQL.
	controlLock = "control.lock"
	// postgresLock is inherited by initdb and postgres, so it is held exactly
	// as long as any of their processes lives.
	postgresLock = "postgres.lock"
)

const (
	lockShared    = unix.LOCK_SH
	lockExclusive = unix.LOCK_EX
	noFollow      = unix.O_NOFOLLOW

	pollInterval = 20 * time.Millisecond
)

var errLocked = errors.New("locked by another process")

// tryLock takes a lock at once, or returns errLocked.
func (d dataDir) tryLock(file string, how int) (*os.File, error) {
	f, err := d.openFile(d.path(file), os.O_RDWR)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(f.Fd()), how|unix.LOCK_NB); err != nil {
		_ = f.Close()
		if errors.Is(err, unix.EWOULDBLOCK) {
			return nil, errLocked
		}
		return nil, fmt.Errorf("cannot lock %q: %w", f.Name(), err)
	}
	return f, nil
}

// lock waits for a lock until ctx ends.
func (d dataDir) lock(ctx context.Context, file string, how int) (*os.File, error) {
	for {
		f, err := d.tryLock(file, how)
		if !errors.Is(err, errLocked) {
			return f, err
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return nil, fmt.Errorf("waiting for %q: %w", d.path(file), err)
		}
	}
}

// held reports whether anyone holds the lock.
func (d dataDir) held(file string) (bool, error) {
	f, err := d.tryLock(file, lockExclusive)
	if errors.Is(err, errLocked) {
		return true, nil
	}
	unlock(f)
	return false, err
}

// unlock releases a lock, even if a child between fork and exec has a copy of
// its descriptor. A nil file is no lock.
func unlock(f *os.File) {
	if f != nil {
		_ = unix.Flock(int(f.Fd()), unix.LOCK_UN)
		_ = f.Close()
	}
}
