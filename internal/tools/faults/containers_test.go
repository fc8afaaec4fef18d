//go:build faults

package faults

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// postgresImage also runs the servers, as in the Dockerfile.
func postgresImage() string { return cmp.Or(os.Getenv("POSTGRES_IMAGE"), "postgres:17") }

func uniqueName() string { return "tictactoe-faults-" + strings.ToLower(rand.Text()[:8]) }

func docker(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, nil, append([]string{"docker"}, args...)...)
}

// startContainer takes the arguments of docker run, and returns the container's name.
func startContainer(t *testing.T, args ...string) string {
	t.Helper()
	name := uniqueName()
	docker(t, append([]string{"create", "--name", name}, args...)...)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(docker(t, "logs", "--tail", "15", name))
		}
		docker(t, "rm", "--force", "--volumes", name)
	})
	docker(t, "start", name)
	return name
}

// buildServerImage does the Dockerfile's last stage with the binary under test.
func buildServerImage(t *testing.T) string {
	t.Helper()
	name := uniqueName()
	docker(t, "create", "--name", name, "--stop-signal", "SIGTERM", postgresImage())
	defer docker(t, "rm", "--volumes", name)
	docker(t, "cp", binary, name+":/usr/local/bin/tictactoe")
	docker(t, "commit", "--change", "USER postgres", "--change", "ENV TICTACTOE_LISTEN=0.0.0.0:8080",
		"--change", `ENTRYPOINT ["tictactoe"]`, "--change", `CMD ["serve"]`, name, name)
	t.Cleanup(func() { docker(t, "rmi", name) })
	return name
}

func awaitPostgres(t *testing.T, container string) {
	t.Helper()
	await(t, "PostgreSQL", func() bool {
		return strings.Contains(docker(t, "exec", container, "sh", "-c", "sleep 0.5; pg_isready --host 127.0.0.1 || true"), "accepting")
	})
}

func TestFullDisk(t *testing.T) {
	long(t)
	const ballast = "/var/lib/postgresql/data/ballast"
	address := freeAddress(t)
	// The loop stands in for a restart policy, which would empty the tmpfs.
	db := startContainer(t, "--publish", address+":5432", "--tmpfs", "/var/lib/postgresql/data:size=128m",
		"--env", "PGDATA=/var/lib/postgresql/data/db", "--env", "POSTGRES_PASSWORD=faults", "--env", "POSTGRES_INITDB_ARGS=--wal-segsize=1",
		postgresImage(), "bash", "-c", "while true; do docker-entrypoint.sh postgres; sleep 1; done")
	awaitPostgres(t, db)
	url := "postgres://postgres:faults@" + address + "/postgres?sslmode=disable"
	l := startLoad(t, startServer(t, url).url)
	fill := func() {
		require.Contains(t, docker(t, "exec", db, "sh", "-c", "cat /dev/zero >>"+ballast+" || true"), "No space left")
	}
	// First a table cannot grow, which is an error. Then the write-ahead log cannot, which stops PostgreSQL.
	for _, sign := range []string{"could not extend file", "PANIC"} {
		failed := l.failed.Load()
		await(t, sign, func() bool {
			if fill(); sign == "PANIC" {
				docker(t, "exec", db, "sh", "-c", `psql -U postgres -c "SELECT pg_logical_emit_message(true, '', repeat('x', 8000000))" || true`)
			}
			time.Sleep(time.Second)
			return strings.Contains(docker(t, "logs", db), sign)
		})
		time.Sleep(refusalTime)
		require.Greater(t, l.failed.Load(), failed, "no client noticed the full disk")
		docker(t, "exec", db, "rm", ballast)
		t.Logf("%s: all tables playing %v after space was freed", sign, l.progress())
	}
	l.finish(func() string { return run(t, nil, binary, "verify", "--database-url", url) })
}

// balancerConfig is the one in docs/faults.md, with all files in one folder.
const balancerConfig = `daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
	access_log off;
	client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
	upstream tictactoe { %s }
	server { listen %s; location / { proxy_pass http://tictactoe; proxy_next_upstream error timeout non_idempotent; } }
}`

func TestRollingRestart(t *testing.T) {
	long(t)
	nginx, image, network := daemon(t, "nginx"), buildServerImage(t), uniqueName()
	docker(t, "network", "create", network)
	t.Cleanup(func() { docker(t, "network", "rm", network) })
	db := startContainer(t, "--network", network, "--env", "POSTGRES_PASSWORD=faults", postgresImage())
	awaitPostgres(t, db)

	var servers, addresses [3]string
	var upstreams string
	for i := range servers {
		addresses[i] = freeAddress(t)
		servers[i] = startContainer(t, "--network", network, "--publish", addresses[i]+":8080", "--env", "TICTACTOE_RATE_LIMIT="+rateLimit,
			"--env", "DATABASE_URL=postgres://postgres:faults@"+db+"/postgres?sslmode=disable", image)
		upstreams += "server " + addresses[i] + " max_fails=0; "
	}
	for _, address := range addresses {
		awaitReady(t, "http://"+address)
	}
	dir, front := t.TempDir(), freeAddress(t)
	config := filepath.Join(dir, "nginx.conf")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, balancerConfig, upstreams, front), 0o600))
	startProcess(t, nginx, "-p", dir, "-c", config, "-e", "stderr")
	awaitListening(t, front)

	l := startLoad(t, "http://"+front)
	for i := range 2 * len(servers) {
		name := servers[i%len(servers)]
		docker(t, "stop", name)
		require.Equal(t, "0", docker(t, "inspect", "--format", "{{.State.ExitCode}}", name))
		l.progress()
		docker(t, "start", name)
		awaitReady(t, "http://"+addresses[i%len(servers)])
		l.progress()
	}
	l.finish(func() string { return docker(t, "exec", servers[0], "tictactoe", "verify") })
	require.Zero(t, l.failed.Load(), "writes that failed")
}
