//go:build faults

package faults

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/localpg"
)

// postgres is a private database, which starts again by itself when it is killed.
type postgres struct {
	*localpg.DB
	t   *testing.T
	dir string
}

func startPostgres(t *testing.T) postgres {
	t.Helper()
	dir := t.TempDir()
	db, err := localpg.Start(t.Context(), localpg.Config{DataDir: dir, Exclusive: true, Settings: map[string]string{"max_connections": "400"}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	conn, err := pgx.Connect(t.Context(), db.URL())
	require.NoError(t, err)
	var durable bool
	require.NoError(t, conn.QueryRow(t.Context(), `SELECT `+durableSQL).Scan(&durable))
	require.NoError(t, conn.Close(t.Context()))
	require.True(t, durable, durableSQL)
	return postgres{db, t, dir}
}

const durableSQL = `current_setting('fsync') = 'on' AND current_setting('synchronous_commit') = 'on'`

// freeze stops all of PostgreSQL's processes, and returns a function that signals them.
func (p postgres) freeze() (signal func(syscall.Signal)) {
	p.t.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, "postgres", "postmaster.pid"))
	require.NoError(p.t, err)
	var pids []int
	stop := func(word string) {
		pid, err := strconv.Atoi(word)
		require.NoError(p.t, err)
		require.Greater(p.t, pid, 1)
		pids = append(pids, pid)
		_ = syscall.Kill(pid, syscall.SIGSTOP)
	}
	// The postmaster is first, so that it starts and reaps no child meanwhile.
	postmaster, _, _ := strings.Cut(string(text), "\n")
	stop(postmaster)
	for child := range strings.FieldsSeq(run(p.t, nil, "pgrep", "-P", postmaster)) {
		stop(child)
	}
	return func(s syscall.Signal) {
		for _, pid := range pids {
			_ = syscall.Kill(pid, s)
		}
	}
}

// verify runs tictactoe verify, and returns what it prints.
func (p postgres) verify() string { return run(p.t, nil, binary, "verify", "--database-url", p.URL()) }
