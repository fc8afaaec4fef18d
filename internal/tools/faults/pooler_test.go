//go:build faults

package faults

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

const poolerConfig = `[databases]
* = host=127.0.0.1 port=%s user=tictactoe

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
max_client_conn = 1000
; Each transaction gets another connection, so that nothing works by luck.
server_round_robin = 1
log_connections = 0
log_disconnections = 0
`

// startPooler runs PgBouncer in transaction mode, and returns its URL.
func startPooler(t *testing.T, db postgres) string {
	t.Helper()
	address := freeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	_, databasePort, _ := net.SplitHostPort(startLink(t, db).address)
	config := filepath.Join(t.TempDir(), "pgbouncer.ini")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, poolerConfig, databasePort, port), 0o600))
	args := []string{daemon(t, "pgbouncer"), config}
	if os.Geteuid() == 0 {
		args = append(args, "--user", "nobody")
	}
	startProcess(t, args...)
	awaitListening(t, address)
	return "postgres://tictactoe@" + address + "/tictactoe?sslmode=disable"
}

// A server needs no setting for a pooler.
func TestPlainURLThroughPgBouncer(t *testing.T) {
	long(t)
	url := startPooler(t, startPostgres(t))
	l := startLoad(t, startServer(t, url).url, startServer(t, url).url)
	for range 20 {
		l.progress()
	}
	l.finish(func() string { return run(t, nil, binary, "verify", "--database-url", url) })
}

// This one keeps the processors busy, so it runs alone.
func TestIntegrationTestsThroughPgBouncer(t *testing.T) {
	if testing.Short() {
		t.Skip("not part of the short form")
	}
	// The tests' own connections need to be told the mode that a server chooses by itself.
	url := startPooler(t, startPostgres(t)) + "&default_query_exec_mode=cache_describe"
	t.Log("\n" + run(t, []string{"TEST_DATABASE_URL=" + url},
		"go", "test", "-C", root, "-count=1", "./httpapi", "./store", "./migrations"))
}
