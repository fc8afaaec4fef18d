package localpg

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

const (
	childVariable = "LOCALPG_TEST_CHILD"
	patience      = 2 * time.Minute
)

func TestMain(m *testing.M) {
	if dir, ok := os.LookupEnv(childVariable); ok {
		if err := serveAsChild(dir); err != nil {
			fmt.Println(strings.ReplaceAll(err.Error(), "\n", " "))
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

// serveAsChild stands for a server: it prints its URL, outlasts SIGINT as a
// draining server does, and leaves when its input ends.
func serveAsChild(dir string) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	db, err := Start(context.Background(), Config{DataDir: dir, Exclusive: true})
	if err != nil {
		return err
	}
	fmt.Println(db.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	return db.Close()
}

type child struct {
	*exec.Cmd
	url   string
	stdin io.Closer
}

// startChild runs a server in another process, as a shell runs a job.
func startChild(t *testing.T, binary, dir string, as *syscall.Credential, env ...string) child {
	t.Helper()
	cmd := exec.CommandContext(context.Background(), binary)
	cmd.Dir = "/"
	cmd.Env = append(append(os.Environ(), childVariable+"="+dir), env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: as}
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	c := child{Cmd: cmd, stdin: stdin}
	t.Cleanup(func() { _ = c.leave() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(line, "postgres://"), line)
	c.url = strings.TrimSpace(line)
	return c
}

func (c child) leave() error {
	_ = c.stdin.Close()
	return c.Wait()
}

func self(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	require.NoError(t, err)
	return path
}

// openTempDir returns a folder that every account may enter.
func openTempDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "localpg-") //nolint:usetesting // t.TempDir is closed to others.
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	require.NoError(t, os.Chmod(dir, 0o755))
	return dir
}

func start(t *testing.T, cfg Config) *DB {
	t.Helper()
	db, err := Start(t.Context(), cfg)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

// tryQuery runs statements, and returns the last one's first value, if any.
func tryQuery(url, sql string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer func() { _ = conn.Close(ctx) }()
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil || len(results[len(results)-1].Rows) == 0 {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func query(t *testing.T, url, sql string) string {
	t.Helper()
	value, err := tryQuery(url, sql)
	require.NoError(t, err)
	return value
}

func saveNote(t *testing.T, url string) {
	t.Helper()
	query(t, url, "CREATE TABLE notes AS SELECT '大帅' AS note")
}

func requireNote(t *testing.T, url string) {
	t.Helper()
	require.Equal(t, "大帅", query(t, url, "SELECT note FROM notes"))
}

func requireStopped(t *testing.T, dir string) {
	t.Helper()
	require.NoFileExists(t, dataDir(dir).pidFile(), "a clean shutdown removes it")
	running, err := dataDir(dir).held(postgresLock)
	require.NoError(t, err)
	require.False(t, running)
}

// crash kills the postmaster that the test started, and returns its pid.
func crash(t *testing.T, dir string) int {
	t.Helper()
	p := dataDir(dir).readPostmaster()
	require.True(t, p.alive())
	require.NoError(t, syscall.Kill(p.pid, syscall.SIGKILL))
	return p.pid
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o700))
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func permissions(t *testing.T, path string) os.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info.Mode().Perm()
}
