//go:build faults

package faults

import (
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func times(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

// Both servers die at once at every fifth kill, so that some games resume from the database alone.
func TestKillServer(t *testing.T) {
	t.Parallel()
	db := startPostgres(t)
	servers := []server{startServer(t, db.URL()), startServer(t, db.URL())}
	l := startLoad(t, servers[0].url, servers[1].url)
	for i := range times(50, 5) {
		time.Sleep(rand.N(2 * pace))
		victims := servers[i%2:][:1]
		if i%5 == 4 {
			victims = servers
		}
		for _, s := range victims {
			s.kill()
		}
		for _, s := range victims {
			s.start()
			awaitReady(t, s.url)
		}
		l.progress()
	}
	l.finish(db.verify)
	require.Positive(t, l.failed.Load()+l.resumed.Load(), "no client noticed a kill")
}

func TestKillPostgres(t *testing.T) {
	t.Parallel()
	db := startPostgres(t)
	l := startLoad(t, startServer(t, db.URL()).url, startServer(t, db.URL()).url)
	var slowest time.Duration
	for range times(10, 3) {
		time.Sleep(rand.N(2 * pace))
		failed := l.failed.Load()
		db.freeze()(syscall.SIGKILL)
		slowest = max(slowest, l.progress())
		require.Greater(t, l.failed.Load(), failed, "no client noticed the kill")
	}
	t.Logf("all tables played again within %v of a kill", slowest)
	l.finish(db.verify)
}
