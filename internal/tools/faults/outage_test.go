//go:build faults

package faults

import (
	"net/http"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	outageTime  = 30 * time.Second
	refusalTime = 5 * time.Second
)

func TestDatabaseResetsConnections(t *testing.T) { breakLink(t, resetting) }

func TestDatabaseUnreachable(t *testing.T) { breakLink(t, silent) }

func breakLink(t *testing.T, state int32) {
	long(t)
	db := startPostgres(t)
	link := startLink(t, db)
	outage(t, db, link.url, func() func() {
		link.state.Store(state)
		return func() { link.state.Store(healthy) }
	})
}

func TestDatabaseFrozen(t *testing.T) {
	long(t)
	db := startPostgres(t)
	outage(t, db, db.URL(), func() func() {
		signal := db.freeze()
		return func() { signal(syscall.SIGCONT) }
	})
}

// outage checks that a server refuses in time throughout a fault, and recovers by itself.
func outage(t *testing.T, db postgres, databaseURL string, fault func() (mend func())) {
	s := startServer(t, databaseURL)
	l := startLoad(t, s.url)
	var list struct{ Items []struct{ ID string } }
	l.read(request{path: "/v1/games"}, &list)
	game := "/v1/games/" + list.Items[0].ID
	probes := []request{
		{path: game + "/moves", body: `{"row":0,"col":0,"ply":1}`, token: l.tokens[0]},
		// The opponent is unknown, so that nothing is stored when the database returns.
		{path: "/v1/games", body: `{"opponent":"nobody"}`, token: l.tokens[0], key: "probe"},
		{path: "/v1/players", body: `{"name":"late"}`},
		{path: game}, {path: game + "/events"}, {path: "/v1/games?player=p0"}, {path: "/v1/players/p0"},
		{path: "/v1/leaderboard?by=points&from=2020-01-01"}, {path: "/v1/export"}, {path: "/readyz"},
	}
	mend := sync.OnceFunc(fault())
	defer mend()
	slowest := refusals(t, s.url, outageTime, probes...)
	require.Equal(t, http.StatusOK, request{path: "/healthz"}.send(t.Context(), s.url).status)
	mend()
	mended := time.Now()
	awaitReady(t, s.url)
	l.progress()
	t.Logf("slowest 503: %v; ready, and all tables playing, %.1f s after the outage", slowest, time.Since(mended).Seconds())
	l.finish(db.verify)
}

// refusals sends each request over and over. Each time it must get a 503 with
// Retry-After within refusalTime. It returns the longest that this took.
func refusals(t *testing.T, url string, period time.Duration, requests ...request) (slowest time.Duration) {
	var mu sync.Mutex
	var probes sync.WaitGroup
	end := time.Now().Add(period)
	for _, r := range requests {
		probes.Go(func() {
			for ; time.Now().Before(end); time.Sleep(500 * time.Millisecond) {
				a := r.send(t.Context(), url)
				assert.True(t, a.unavailable(), "%s: %d %s", r.path, a.status, a.body)
				assert.Less(t, a.took, refusalTime, r.path)
				mu.Lock()
				slowest = max(slowest, a.took.Round(10*time.Millisecond))
				mu.Unlock()
			}
		})
	}
	probes.Wait()
	return slowest
}

func TestAnswerToCommitIsCut(t *testing.T) {
	long(t)
	db := startPostgres(t)
	link := startLink(t, db)
	l := startLoad(t, startServer(t, link.url).url)
	link.state.Store(cutting)
	await(t, "repeats of stored creations, moves and endings", func() bool {
		return t.Failed() || min(l.foundGames.Load(), l.foundMoves.Load(), l.foundEndings.Load()) >= 5
	})
	link.state.Store(healthy)
	t.Logf("%d connections cut", link.cuts.Load())
	l.finish(db.verify)
}
