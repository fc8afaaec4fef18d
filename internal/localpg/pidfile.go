package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// postmaster is what postmaster.pid says. It is zero if the file is missing or
// incomplete.
type postmaster struct {
	pid     int
	cluster string
	shmID   int
}

func (d dataDir) readPostmaster() postmaster {
	text, _ := os.ReadFile(d.pidFile())
	lines := strings.Split(string(text), "\n")
	if len(lines) < 7 {
		return postmaster{}
	}
	p := postmaster{cluster: lines[1]}
	var shmKey uint64
	if _, err := fmt.Sscan(lines[0]+" "+lines[6], &p.pid, &shmKey, &p.shmID); err != nil {
		return postmaster{}
	}
	return p
}

// alive reports whether the postmaster's shared memory is still in use. Unlike
// a check of the pid, it is not fooled by a process that has reused the number.
func (p postmaster) alive() bool {
	var shm unix.SysvShmDesc
	_, err := unix.SysvShmCtl(p.shmID, unix.IPC_STAT, &shm)
	if errors.Is(err, unix.EACCES) {
		// Root in a container may not read another user's segment, but learns that it exists.
		return p.pid > 0 && !errors.Is(unix.Kill(p.pid, 0), unix.ESRCH)
	}
	return err == nil && p.pid > 0 && int(shm.Cpid) == p.pid && shm.Nattch > 0
}

// clearStaleFiles removes the lock files of a PostgreSQL that died, which it
// would itself trust if their pid is in use again. The caller holds the
// postgres lock, so only a server started by hand can be running.
func (d dataDir) clearStaleFiles() error {
	if p := d.readPostmaster(); p.alive() && sameFile(p.cluster, d.cluster()) {
		return fmt.Errorf("a PostgreSQL that tictactoe did not start (pid %d) is running in %q: stop it first, or reach it with --database-url", p.pid, d.cluster())
	}
	for _, path := range []string{d.pidFile(), filepath.Join(d.cluster(), socketFile+".lock")} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
