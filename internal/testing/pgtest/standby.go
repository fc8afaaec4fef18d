package pgtest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/localpg"
)

// CopyAsStandby returns a data directory in which localpg.Start runs a streaming standby of primary,
// whose own is primaryDir, from t.TempDir.
func CopyAsStandby(t testing.TB, primary *localpg.DB, primaryDir string) string {
	t.Helper()
	// For root, PostgreSQL runs under another account, which must reach the primary's socket.
	require.NoError(t, errors.Join(os.Chmod(primaryDir, 0o711), os.Chmod(filepath.Dir(primaryDir), 0o711))) //nolint:gosec // These are the test's own folders.
	tool, err := primary.Tool("pg_basebackup")
	require.NoError(t, err)
	dir := t.TempDir()
	cluster := filepath.Join(dir, "postgres")
	out, err := exec.CommandContext(t.Context(), tool, "--dbname", primary.URL(), "--pgdata", cluster,
		"--write-recovery-conf", "--checkpoint", "fast", "--no-sync", "--no-manifest").CombinedOutput()
	require.NoError(t, err, "%s", out)
	socketLocks, err := filepath.Glob(filepath.Join(cluster, ".s.PGSQL.*.lock"))
	require.NoError(t, err)
	for _, lock := range socketLocks {
		require.NoError(t, os.Remove(lock))
	}
	return dir
}
