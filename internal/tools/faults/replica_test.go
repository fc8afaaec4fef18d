//go:build faults

package faults

import (
	"bytes"
	"encoding/json"
	"net/http"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

// maxLag is what docs/replica.md promises.
const maxLag = 5 * time.Second

// laggingReads asks a server for the reads that its standby may take, and checks the answers.
type laggingReads struct {
	t   *testing.T
	url string
	// newest has the newest game on the primary at several times, oldest first.
	newest []sighting
}

type sighting struct {
	game string
	at   time.Time
}

// round returns how long the slowest read took.
func (r *laggingReads) round() (slowest time.Duration) {
	r.t.Helper()
	get := func(path string) []byte {
		a := request{path: path}.send(r.t.Context(), r.url)
		require.Equal(r.t, http.StatusOK, a.status, "%s: %s", path, a.body)
		slowest = max(slowest, a.took)
		return a.body
	}
	var list struct{ Items []struct{ ID string } }
	require.NoError(r.t, json.Unmarshal(get("/v1/games?limit=1"), &list))
	r.newest = append(r.newest, sighting{list.Items[0].ID, time.Now()})

	began, exported := time.Now(), map[string]bool{}
	for line := range bytes.Lines(get("/v1/export")) {
		var g struct{ ID string }
		require.NoError(r.t, json.Unmarshal(line, &g))
		require.False(r.t, exported[g.ID], "game %s was exported twice", g.ID)
		exported[g.ID] = true
	}
	for _, s := range r.newest {
		require.True(r.t, exported[s.game] || began.Sub(s.at) <= maxLag, "an export lacks a game from %v before", began.Sub(s.at))
	}
	for _, path := range []string{"/v1/explorer", "/v1/explorer?player=p0", "/v1/games?move=0,0", "/v1/leaderboard?to=2020-01-01"} {
		get(path)
	}
	return slowest
}

// during reads for a while, and returns how long the slowest read took.
func (r *laggingReads) during(d time.Duration) (slowest time.Duration) {
	r.t.Helper()
	for began := time.Now(); time.Since(began) < d; time.Sleep(300 * time.Millisecond) {
		slowest = max(slowest, r.round())
	}
	return slowest.Round(10 * time.Millisecond)
}

// standbyReads returns how many queries a server's standby has answered.
func standbyReads(t *testing.T, url string) float64 {
	t.Helper()
	found := regexp.MustCompile(`(?m)^tictactoe_replica_reads_total (.+)$`).FindSubmatch(request{path: "/metrics"}.send(t.Context(), url).body)
	require.NotNil(t, found, "the metric of the standby's reads")
	n, err := strconv.ParseFloat(string(found[1]), 64)
	require.NoError(t, err)
	return n
}

// awaitStandbyReads returns how long it took until a server's standby answered a read.
func awaitStandbyReads(t *testing.T, url string) time.Duration {
	t.Helper()
	before := standbyReads(t, url)
	return await(t, "a read on the standby", func() bool {
		time.Sleep(100 * time.Millisecond)
		request{path: "/v1/explorer"}.send(t.Context(), url)
		return standbyReads(t, url) > before
	})
}

func TestReplica(t *testing.T) {
	long(t)
	primary := startPostgres(t)
	standby := postgres{t: t, dir: pgtest.CopyAsStandby(t, primary.DB, primary.dir)}
	var err error
	standby.DB, err = localpg.Start(t.Context(), localpg.Config{DataDir: standby.dir, Exclusive: true, Settings: map[string]string{
		"max_connections": "400", "hot_standby_feedback": "on",
	}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, standby.Close()) })
	onStandby := func(statements ...string) {
		conn, err := pgx.Connect(t.Context(), standby.URL())
		require.NoError(t, err)
		defer conn.Close(t.Context())
		for _, sql := range statements {
			_, err = conn.Exec(t.Context(), sql)
			require.NoError(t, err, sql)
		}
	}
	network := startLink(t, standby)
	network.state.Store(resetting)
	url := startServer(t, primary.URL(), "--replica-url", network.url).url
	l := startLoad(t, url)
	reads := &laggingReads{t: t, url: url}
	endure := func(fault string, mend func()) {
		slowest := func() time.Duration {
			defer mend()
			return reads.during(maxLag + 3*time.Second)
		}()
		require.Less(t, slowest, refusalTime, fault)
		t.Logf("%s: the slowest read took %v; in use again after %v", fault, slowest, awaitStandbyReads(t, url))
	}
	mendNetwork := func() { network.state.Store(healthy) }

	endure("down at the start", mendNetwork)
	endure("healthy", func() {})

	network.state.Store(silent)
	endure("all data dropped", mendNetwork)

	signal := standby.freeze()
	endure("frozen", func() { signal(syscall.SIGCONT) })

	standby.freeze()(syscall.SIGKILL)
	endure("killed", func() {})

	onStandby(`ALTER SYSTEM SET recovery_min_apply_delay = '1h'`, `SELECT pg_reload_conf()`)
	endure("behind", func() { onStandby(`ALTER SYSTEM RESET recovery_min_apply_delay`, `SELECT pg_reload_conf()`) })

	onStandby(`ALTER SYSTEM SET primary_conninfo = ''`, `SELECT pg_reload_conf()`)
	reads.during(maxLag + time.Second)
	before := standbyReads(t, url)
	reads.during(time.Second)
	onStandby(`SELECT pg_promote()`)
	reads.during(2 * time.Second)
	require.Equal(t, before, standbyReads(t, url), "reads on a standby that was cut off, and then promoted")

	l.finish(primary.verify)
	require.Zero(t, l.failed.Load(), "writes that failed")
}
