package localpg

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAdoptsPostgreSQLLeftByAKilledServer(t *testing.T) {
	t.Parallel()
	dir := openTempDir(t)
	server := startChild(t, self(t), dir, nil)
	saveNote(t, server.url)
	orphan := dataDir(dir).readPostmaster()
	require.NoError(t, server.Process.Kill())
	require.Error(t, server.Wait())

	db := start(t, Config{DataDir: dir, Exclusive: true})
	requireNote(t, db.URL())
	assert.Equal(t, orphan, db.dir.readPostmaster())
	require.NoError(t, db.Close())
	requireStopped(t, dir)
}

func TestServerRestartsADeadPostgreSQL(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	db, err := Start(ctx, Config{DataDir: dir, Exclusive: true})
	cancel()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	saveNote(t, db.URL())

	for range 2 {
		dead := crash(t, dir)
		require.Eventually(t, func() bool {
			if pid := db.dir.readPostmaster().pid; pid == dead || pid == 0 {
				return false
			}
			_, err := tryQuery(db.URL(), "SELECT 1")
			return err == nil
		}, patience, pollInterval)
		requireNote(t, db.URL())
	}
}

func TestStaleLockFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// Another cluster's postmaster is the process most easily taken for ours.
	bystander := start(t, Config{DataDir: t.TempDir()})
	reusedPid := bystander.dir.readPostmaster().pid
	db := start(t, Config{DataDir: dir})
	saveNote(t, db.URL())

	for _, spoil := range []func(string) string{
		func(text string) string { return text },
		func(text string) string { return fmt.Sprint(reusedPid, strings.TrimLeft(text, "0123456789")) },
		func(string) string { return read(t, bystander.dir.pidFile()) },
		func(string) string { return "" },
	} {
		crash(t, dir)
		require.NoError(t, db.Close())
		for _, path := range []string{db.dir.pidFile(), filepath.Join(db.dir.cluster(), socketFile+".lock")} {
			write(t, path, spoil(read(t, path)))
		}
		db = start(t, Config{DataDir: dir})
		requireNote(t, db.URL())
	}
	assert.Equal(t, "1", query(t, bystander.URL(), "SELECT 1"))
}

func TestHalfFinishedInitdbIsDoneAgain(t *testing.T) {
	t.Parallel()
	dir := dataDir(t.TempDir())
	write(t, filepath.Join(dir.staging(), "PG_VERSION"), "15\n")

	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for sleep(ctx, pollInterval/4) == nil {
			if _, err := os.Stat(filepath.Join(dir.staging(), "global")); err == nil {
				return
			}
			if _, err := os.Stat(dir.cluster()); err == nil {
				return
			}
		}
	}()
	if db, err := Start(ctx, Config{DataDir: string(dir)}); err == nil {
		require.NoError(t, db.Close())
	} else {
		require.ErrorIs(t, err, context.Canceled)
	}

	saveNote(t, start(t, Config{DataDir: string(dir)}).URL())
	assert.NoDirExists(t, dir.staging())
}

func TestCopiedDataStarts(t *testing.T) {
	t.Parallel()
	dir, copied := t.TempDir(), filepath.Join(t.TempDir(), "copy")
	db := start(t, Config{DataDir: dir})
	saveNote(t, db.URL())
	require.NoError(t, db.Close())
	require.NoError(t, exec.CommandContext(t.Context(), "cp", "-R", dir, copied).Run())
	requireNote(t, start(t, Config{DataDir: copied}).URL())
}

func TestLeavesAHandStartedPostgreSQLAlone(t *testing.T) {
	t.Parallel()
	dir := openTempDir(t)
	db := start(t, Config{DataDir: dir})
	require.NoError(t, db.Close())

	byHand := exec.CommandContext(context.Background(), db.install.path("postgres"), "-D", db.dir.cluster(), "-k", ".")
	byHand.Dir, byHand.Env, byHand.SysProcAttr = "/", cleanEnv(), db.account.attributes()
	require.NoError(t, byHand.Start())
	t.Cleanup(func() {
		require.NoError(t, byHand.Process.Signal(os.Interrupt))
		require.NoError(t, byHand.Wait())
	})
	require.Eventually(t, func() bool {
		_, err := tryQuery(db.URL(), "SELECT 1")
		return err == nil
	}, patience, pollInterval)

	_, err := Start(t.Context(), Config{DataDir: dir})
	require.ErrorContains(t, err, "that tictactoe did not start")
	assert.Equal(t, byHand.Process.Pid, db.dir.readPostmaster().pid)
	assert.Equal(t, "1", query(t, db.URL(), "SELECT 1"))
}

func TestRefusesDataItCannotRun(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, text, want string }{
		{"postgres/PG_VERSION", "99\n", "needs PostgreSQL 99"},
		{"postgres/PG_VERSION", "9.6\n", "is from PostgreSQL 9, and 15 or later is needed"},
		{"postgres/PG_VERSION", "", "names no PostgreSQL version"},
		{"postgres/base/1", "rows", "holds files but no PG_VERSION"},
		{"PG_VERSION", "15\n", "takes the folder above it"},
		{"postgres", "a file", "not a directory"},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, c.file), c.text)
		_, err := Start(t.Context(), Config{DataDir: dir, Exclusive: true})
		require.ErrorContains(t, err, c.want)
		assert.Equal(t, c.text, read(t, filepath.Join(dir, c.file)))
	}
}
