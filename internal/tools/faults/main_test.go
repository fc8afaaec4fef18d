//go:build faults

// Package faults breaks servers and databases under load, and checks that no
// acknowledged move is lost. docs/faults.md describes it; run it with make faults.
//
// It may import any package, and no part of the product imports it.
package faults

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	root = "../../.."
	// patience bounds every wait for something that must happen.
	patience = 90 * time.Second
	// rateLimit keeps the limits on, and leaves room for players who move and repeat without rest.
	rateLimit = "60000"
)

// binary is the program under test.
var binary string

func TestMain(m *testing.M) {
	binary = os.Getenv("FAULTS_BINARY")
	if !filepath.IsAbs(binary) {
		fmt.Fprintln(os.Stderr, "Run make faults, or set FAULTS_BINARY to the absolute path of a built tictactoe.")
		os.Exit(2)
	}
	os.Exit(m.Run())
}

// long marks a scenario that the short form leaves out. These mostly wait, so they run side by side.
func long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("not part of the short form")
	}
	t.Parallel()
}

// await returns how long it took until done held.
func await(t *testing.T, what string, done func() bool) time.Duration {
	t.Helper()
	began := time.Now()
	for ; !done(); time.Sleep(20 * time.Millisecond) {
		require.Less(t, time.Since(began), patience, "waiting for %s", what)
	}
	return time.Since(began).Round(100 * time.Millisecond)
}

// run returns the output of a command that must succeed. It works during clean-up too.
func run(t *testing.T, env []string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s\n%s", args, out)
	return strings.TrimSpace(string(out))
}

var portsTaken atomic.Int32

// freeAddress returns a loopback address below the ports of outgoing connections,
// so that none of those takes it while its server is down.
func freeAddress(t *testing.T) string {
	t.Helper()
	for range 100 {
		address := fmt.Sprintf("127.0.0.1:%d", 20000+os.Getpid()%100*100+int(portsTaken.Add(1)))
		if listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address); err == nil {
			require.NoError(t, listener.Close())
			return address
		}
	}
	require.FailNow(t, "no port is free")
	return ""
}

// process is a program that runs until it is killed or the test ends.
type process struct {
	t    *testing.T
	args []string
	log  *os.File
	cmd  *exec.Cmd
}

// startProcess shows the end of the program's output if the test fails.
func startProcess(t *testing.T, args ...string) *process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	p := &process{t: t, args: args, log: log}
	p.start()
	t.Cleanup(func() {
		p.kill()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("%s:\n%s", args[0], text[max(0, len(text)-2000):])
		}
		require.NoError(t, log.Close())
	})
	return p
}

func (p *process) start() {
	p.cmd = exec.CommandContext(p.t.Context(), p.args[0], p.args[1:]...)
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = []string{}, p.log, p.log
	require.NoError(p.t, p.cmd.Start())
}

func (p *process) kill() {
	if p.cmd.Process != nil {
		_ = p.cmd.Process.Signal(syscall.SIGKILL)
		_ = p.cmd.Wait()
	}
}

// daemon finds a program that Debian keeps outside an ordinary user's PATH.
func daemon(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/" + name)
	}
	require.NoError(t, err, "this scenario needs %s", name)
	return path
}

// server is tictactoe serve, which keeps its address across restarts.
type server struct {
	*process
	url string
}

func startServer(t *testing.T, databaseURL string, flags ...string) server {
	t.Helper()
	address := freeAddress(t)
	args := []string{binary, "serve", "--listen", address, "--database-url", databaseURL, "--rate-limit", rateLimit, "--log-level", "warn"}
	p := startProcess(t, append(args, flags...)...)
	awaitReady(t, "http://"+address)
	return server{p, "http://" + address}
}

func awaitReady(t *testing.T, url string) {
	t.Helper()
	await(t, url+" to be ready", func() bool {
		return request{path: "/readyz"}.send(t.Context(), url).status == http.StatusOK
	})
}

func awaitListening(t *testing.T, address string) {
	t.Helper()
	await(t, address+" to listen", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		return err == nil && conn.Close() == nil
	})
}
