//go:build faults

package faults

import (
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// startCompose runs the Compose file of docs/failover.md, and returns its compose command.
func startCompose(t *testing.T) func(args ...string) string {
	t.Helper()
	tool := []string{"docker", "compose"}
	if exec.CommandContext(t.Context(), "docker", "compose", "version").Run() != nil {
		tool = []string{"docker-compose"}
	}
	tool = append(tool, "--file", root+"/docs/failover.compose.yml", "--project-name", uniqueName())
	env := []string{
		"POSTGRES_IMAGE=" + postgresImage(), "TICTACTOE_IMAGE=" + buildServerImage(t), `POSTGRES_PASSWORD=p@ss/w:rd '#?%`,
		"TICTACTOE_RATE_LIMIT=" + rateLimit, "TICTACTOE_PORT_1=0", "TICTACTOE_PORT_2=0",
	}
	compose := func(args ...string) string { return run(t, env, slices.Concat(tool, args)...) }
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(compose("logs", "--tail", "15"))
		}
		compose("down", "--volumes", "--timeout", "0")
	})
	compose("up", "--detach", "--no-build")
	return compose
}

// The steps are those of docs/failover.md.
func TestFailover(t *testing.T) {
	long(t)
	compose := startCompose(t)
	query := func(db, sql string) string { return compose("exec", "-T", db, "psql", "-Atc", sql) }
	urls := []string{"http://" + compose("port", "server-1", "8080"), "http://" + compose("port", "server-2", "8080")}
	awaitStandby := func(primary string) {
		await(t, "the standby", func() bool { return query(primary, `SELECT sync_state FROM pg_stat_replication`) == "sync" })
		require.Equal(t, "t", query(primary, `SELECT `+durableSQL))
		for _, url := range urls {
			awaitStandbyReads(t, url)
		}
	}
	for _, url := range urls {
		awaitReady(t, url)
	}
	awaitStandby("db-a")
	l := startLoad(t, urls...)

	// Without the standby nothing is acknowledged, not even the repeat of a move that the primary shows.
	compose("pause", "db-b")
	time.Sleep(time.Second)
	before := l.acknowledged()
	time.Sleep(2 * refusalTime)
	after := l.acknowledged()
	compose("unpause", "db-b")
	require.Equal(t, before, after, "moves acknowledged without the standby")
	l.progress()

	failOver := func(from, to string) {
		compose("kill", from)
		compose("exec", "-T", to, "pg_ctl", "promote")
		t.Logf("all tables playing %v after the promotion of %s", l.progress(), to)
		for _, url := range urls {
			awaitReady(t, url)
		}
	}
	failOver("db-a", "db-b")

	// The old primary refuses to run beside the new one, until it is emptied and becomes its standby.
	old := compose("ps", "--all", "-q", "db-a")
	docker(t, "start", old)
	require.Equal(t, "1", docker(t, "wait", old))
	compose("run", "--rm", "--no-deps", "-T", "--entrypoint", "rm", "db-a", "-r", "/var/lib/postgresql/data/db")
	compose("start", "db-a")
	awaitStandby("db-b")
	l.progress()
	failOver("db-b", "db-a")
	l.finish(func() string { return compose("exec", "-T", "server-1", "tictactoe", "verify") })
}
