package pgtest

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) { Main(m) }

func TestEachTestHasItsOwnDatabase(t *testing.T) {
	urls := make([]string, 4)
	t.Run("in parallel", func(t *testing.T) {
		for i := range urls {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Parallel()
				urls[i] = NewDatabase(t)
				// The connection stays open, which must not prevent the drop.
				conn, err := pgx.Connect(t.Context(), urls[i])
				require.NoError(t, err)
				_, err = conn.Exec(t.Context(), "CREATE TABLE mine ()")
				require.NoError(t, err)
			})
		}
	})
	for _, url := range urls {
		_, err := pgx.Connect(t.Context(), url)
		require.ErrorContains(t, err, "SQLSTATE 3D000", "the database is gone")
	}
}

func TestWithDatabase(t *testing.T) {
	for given, want := range map[string]string{
		"postgres://u:p%40@h:1/old?sslmode=disable": "postgres://u:p%40@h:1/new?sslmode=disable",
		"postgresql://h":                         "postgresql://h/new",
		"postgres:///old?host=/a%20b&dbname=old": "postgres:///new?host=/a%20b",
	} {
		u, err := url.Parse(given)
		require.NoError(t, err)
		assert.Equal(t, want, withDatabase(*u, "new"))
	}
}

func TestGivenURLMustBeAURL(t *testing.T) {
	t.Setenv(URLVariable, "host=localhost password=secret")
	_, err := Start(t.Context(), io.Discard)
	require.EqualError(t, err, "TEST_DATABASE_URL must be a postgres:// URL")
}

func TestCleansUpOnlyAfterAnAbandoningProcess(t *testing.T) {
	const variable, script = "PGTEST_ABANDON", `rmdir "$1"`
	if dir := os.Getenv(variable); dir != "" {
		_, err := onAbandon(script, dir)
		require.NoError(t, err)
		os.Exit(3)
	}
	dir := filepath.Join(t.TempDir(), "it's here")
	require.NoError(t, os.Mkdir(dir, 0o700))
	dismiss, err := onAbandon(script, dir)
	require.NoError(t, err)
	dismiss()
	require.DirExists(t, dir)

	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable+"="+dir)
	require.EqualError(t, cmd.Run(), "exit status 3")
	require.Eventually(t, func() bool {
		_, err := os.Stat(dir)
		return os.IsNotExist(err)
	}, time.Minute, 10*time.Millisecond)
}
