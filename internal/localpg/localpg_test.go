package localpg

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSettingsAndDataSurviveRestarts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	db := start(t, Config{DataDir: dir, Exclusive: true})
	for setting, want := range map[string]string{
		"fsync": "on", "synchronous_commit": "on", "full_page_writes": "on", "data_checksums": "on",
		"server_encoding": "UTF8", "listen_addresses": "",
		"shared_buffers": "256MB", "max_wal_size": "2GB", "jit": "off",
	} {
		assert.Equal(t, want, query(t, db.URL(), "SHOW "+setting), setting)
	}
	saveNote(t, db.URL())
	require.NoError(t, db.Close())
	requireStopped(t, dir)

	path := filepath.Join(db.dir.cluster(), "postgresql.conf")
	conf := read(t, path)
	write(t, path, conf+"shared_buffers = lots\n")
	_, err := Start(t.Context(), Config{DataDir: dir})
	require.ErrorContains(t, err, `"shared_buffers": "lots"`, "the error quotes PostgreSQL's log")

	edited := strings.Replace(conf, "shared_buffers = 256MB", "shared_buffers = 32MB", 1) + "jit = on\n"
	write(t, path, edited)
	db = start(t, Config{DataDir: dir, Exclusive: true})
	requireNote(t, db.URL())
	assert.Equal(t, "32MB", query(t, db.URL(), "SHOW shared_buffers"))
	assert.Equal(t, "on", query(t, db.URL(), "SHOW jit"))
	assert.Equal(t, edited, read(t, path))
}

func TestAwkwardPathsServePgxAndLibpq(t *testing.T) {
	t.Parallel()
	for kind, folder := range map[string]string{
		"short": `a b+c&d%20'é"`,
		"comma": "a,b",
		"long":  strings.Repeat(`d'onore's "games" $HOME 大帅 `, 5),
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			db := start(t, Config{DataDir: filepath.Join(openTempDir(t), folder), Exclusive: true})
			saveNote(t, db.URL())
			pgDump, err := db.Tool("pg_dump")
			require.NoError(t, err)
			dump, err := exec.CommandContext(t.Context(), pgDump, db.URL()).CombinedOutput()
			require.NoError(t, err, string(dump))
			assert.Contains(t, string(dump), "大帅")

			require.Equal(t, kind == "short", db.address.link == "")
			if link := db.address.link; link != "" {
				require.NoError(t, os.Remove(link))
				require.Eventually(t, func() bool { return sameFile(link, db.dir.cluster()) }, patience, pollInterval)
				require.NoError(t, db.Close())
				assert.NoDirExists(t, filepath.Dir(link))
			}
		})
	}
}

func TestOneServerAndTheLastUserStops(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	early := start(t, Config{DataDir: dir})
	saveNote(t, early.URL())
	server := startChild(t, self(t), dir, nil)
	require.NoError(t, early.Close())
	requireNote(t, server.url)

	_, err := Start(t.Context(), Config{DataDir: dir, Exclusive: true})
	require.ErrorContains(t, err, "another tictactoe server is already using")
	requireNote(t, server.url)

	late := start(t, Config{DataDir: dir})
	require.NoError(t, server.leave())
	requireNote(t, late.URL())
	require.NoError(t, late.Close())
	requireStopped(t, dir)
}

func TestUsersComeAndGoAtOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var users sync.WaitGroup
	for i := range 6 {
		users.Go(func() {
			for range 3 {
				db, err := Start(t.Context(), Config{DataDir: dir, Exclusive: i == 0})
				if !assert.NoError(t, err) {
					return
				}
				_, err = tryQuery(db.URL(), "SELECT 1")
				assert.NoError(t, err)
				assert.NoError(t, db.Close())
				time.Sleep(time.Duration(i) * 30 * time.Millisecond)
			}
		})
	}
	users.Wait()
	requireStopped(t, dir)
}

func TestCtrlCDoesNotReachPostgreSQL(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := startChild(t, self(t), dir, nil)
	pid := dataDir(dir).readPostmaster().pid
	group, err := syscall.Getpgid(pid)
	require.NoError(t, err)
	assert.Equal(t, pid, group)

	require.NoError(t, syscall.Kill(-server.Process.Pid, syscall.SIGINT))
	saveNote(t, server.url)
	assert.Equal(t, pid, dataDir(dir).readPostmaster().pid)
	require.NoError(t, server.leave())
	requireStopped(t, dir)
}

func TestDefaultDirInAClosedHomeStaysClosed(t *testing.T) {
	t.Parallel()
	home := openTempDir(t)
	require.NoError(t, os.Chmod(home, 0o700))
	server := startChild(t, self(t), "", nil, "HOME="+home, "XDG_DATA_HOME=")
	saveNote(t, server.url)

	sockets, err := filepath.Glob(filepath.Join(home, "*", "*", name, "postgres", socketFile))
	require.NoError(t, err)
	require.Len(t, sockets, 1)
	for path := sockets[0]; path != filepath.Dir(home); path = filepath.Dir(path) {
		assert.Equal(t, os.FileMode(0o700), permissions(t, path), path)
	}
}

// Under root, this runs the server as an ordinary user and joins it as root.
func TestOrdinaryUser(t *testing.T) {
	t.Parallel()
	base := openTempDir(t)
	binary, dir := self(t), filepath.Join(base, "my games")
	require.NoError(t, os.Mkdir(dir, 0o755))
	var as *syscall.Credential
	if os.Geteuid() == 0 {
		as = &syscall.Credential{Uid: nobody, Gid: nobody}
		binary = filepath.Join(base, "server")
		// Written by this process, the copy could be "busy" in another test's fork.
		require.NoError(t, exec.CommandContext(t.Context(), "cp", self(t), binary).Run())
		require.NoError(t, os.Chmod(binary, 0o755))
		require.NoError(t, os.Chown(dir, nobody, nobody))
	}

	server := startChild(t, binary, dir, as)
	saveNote(t, server.url)
	assert.Equal(t, os.FileMode(0o700), permissions(t, dataDir(dir).cluster()))
	require.NoError(t, server.leave())

	db := start(t, Config{DataDir: dir})
	requireNote(t, db.URL())
	require.NoError(t, db.Close())
	requireNote(t, startChild(t, binary, dir, as).url)
}
