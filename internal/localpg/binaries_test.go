package localpg

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeInstall makes programs that only report a version.
func fakeInstall(t *testing.T, dir, version string, programs ...string) {
	t.Helper()
	for _, program := range programs {
		write(t, filepath.Join(dir, program), fmt.Sprintf("#!/bin/sh\necho 'postgres (PostgreSQL) %s'\n", version))
	}
}

func searchOnly(t *testing.T, path string, places ...string) {
	t.Helper()
	t.Setenv("PATH", path)
	usual := installPlaces
	installPlaces = places
	t.Cleanup(func() { installPlaces = usual })
}

func TestChoosingAmongInstalls(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	fakeInstall(t, root+"/old", "14.9", "postgres", "initdb")
	fakeInstall(t, root+"/mine", "16.2 (Homebrew)", "postgres", "initdb", "pg_dump")
	fakeInstall(t, root+"/lib/15", "15.4", "postgres", "initdb", "pg_dump")
	fakeInstall(t, root+"/lib/18", "18beta1", "postgres", "initdb", "pg_dump")
	fakeInstall(t, root+"/lib/19", "19.0", "postgres")
	searchOnly(t, root+"/old:"+root+"/mine", root+"/lib/*")

	installs := findInstalls(t.Context())
	for dataMajor, want := range map[int]string{0: "/mine", 15: "/lib/15", 16: "/mine", 18: "/lib/18"} {
		in, err := chooseInstall(installs, dataMajor, "games")
		require.NoError(t, err)
		assert.Equal(t, root+want, in.dir)
	}
	_, err = chooseInstall(installs, 19, "games")
	require.ErrorContains(t, err, "needs PostgreSQL 19, but this machine has only 14 and 16 and 18 and 15")

	path, err := Tool("pg_dump")
	require.NoError(t, err)
	assert.Equal(t, root+"/lib/18/pg_dump", path)
	_, err = Tool("pgbench")
	require.ErrorContains(t, err, "pgbench is not installed")
}

func TestTheNewestToolWinsEvenWithoutItsServer(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	fakeInstall(t, root+"/lib/15", "15.4", "postgres", "initdb", "pg_dump", "pg_restore", "psql")
	fakeInstall(t, root+"/lib/16", "16.1", "pg_dump", "pg_restore")
	fakeInstall(t, root+"/old", "14.9", "pg_dump", "pg_restore", "psql")
	fakeInstall(t, root+"/client", "17.2", "pg_dump")
	searchOnly(t, root+"/old:"+root+"/client", root+"/lib/*")
	for name, want := range map[string]string{"pg_dump": "/client", "pg_restore": "/lib/16", "psql": "/lib/15"} {
		path, err := Tool(name)
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(root, want, name), path)
	}
}

func TestWithNoPostgreSQLTheErrorNamesACommand(t *testing.T) {
	for manager, want := range map[string]string{
		"apt-get": "apt-get install -y postgresql",
		"dnf":     "dnf install -y postgresql-server",
		"brew":    "\n  brew install postgresql@17",
	} {
		bin := t.TempDir()
		fakeInstall(t, bin, "", manager)
		searchOnly(t, bin)
		_, err := Start(t.Context(), Config{DataDir: t.TempDir()})
		require.ErrorContains(t, err, "needs PostgreSQL 15 or later, but none is installed")
		require.ErrorContains(t, err, want)
		if manager != "brew" && os.Geteuid() != 0 {
			require.ErrorContains(t, err, "sudo "+want)
		}
	}
}

func TestDataDirPaths(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for xdg, want := range map[string]string{
		"":         "/home/ada/.local/share/tictactoe",
		"relative": "/home/ada/.local/share/tictactoe",
		"/data":    "/data/tictactoe",
	} {
		if runtime.GOOS == "darwin" {
			want = "/home/ada/Library/Application Support/tictactoe"
		}
		t.Setenv("XDG_DATA_HOME", xdg)
		dir, err := DefaultDataDir()
		require.NoError(t, err)
		assert.Equal(t, want, dir)
	}

	dir, err := Resolve("~/games/")
	require.NoError(t, err)
	assert.Equal(t, "/home/ada/games", dir)

	t.Setenv("HOME", "")
	t.Setenv("XDG_DATA_HOME", "")
	_, err = DefaultDataDir()
	require.ErrorContains(t, err, "--data-dir")
}
