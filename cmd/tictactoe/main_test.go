package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

// asProgram makes the test binary act as tictactoe, with the race detector if the tests have it.
const asProgram = "RUN_AS_TICTACTOE"

// watchedCommands run goroutines side by side, so they are run in the test binary. That is
// slow to start, so the other commands are run in the program as it is shipped.
var watchedCommands = []string{"serve", "play", "brain"}

// shipped is the path of that program, which TestMain builds.
var shipped string

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	pgtest.Main(withProgram{m})
}

// withProgram builds the program, runs the tests, and removes it.
type withProgram struct{ tests *testing.M }

func (w withProgram) Run() int {
	dir, err := os.MkdirTemp("", "tictactoe-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	shipped = filepath.Join(dir, "tictactoe")
	build := exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", shipped, ".")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if build.Run() != nil {
		return 1
	}
	return w.tests.Run()
}

// program returns the command, in an empty folder and with none of the user's settings.
func program(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	path := shipped
	if len(args) > 0 && slices.Contains(watchedCommands, args[0]) {
		self, err := os.Executable()
		require.NoError(t, err)
		path = self
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{asProgram + "=1", "PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "GORACE=atexit_sleep_ms=0"}
	return cmd
}

// run returns a command's output and exit code.
func run(t *testing.T, cmd *exec.Cmd) (string, int) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, err)
	return string(out), cmd.ProcessState.ExitCode()
}

// succeed returns the output of a command that must exit with 0.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, code := run(t, cmd)
	require.Zero(t, code, out)
	return out
}

type server struct {
	url string
	cmd *exec.Cmd
}

// startServer runs serve on a free port, and returns once it prints its address.
func startServer(t *testing.T, args ...string) *server {
	t.Helper()
	s := &server{cmd: program(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	var log bytes.Buffer
	s.cmd.Stderr = &log
	out, err := s.cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, s.cmd.Start())
	t.Cleanup(func() { _ = s.stop(syscall.SIGTERM) })
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if s.url = regexp.MustCompile(`http://\S+`).FindString(lines.Text()); s.url != "" {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return s
		}
	}
	err = s.cmd.Wait()
	t.Fatalf("the server did not start: %v\n%s", err, &log)
	return nil
}

func (s *server) stop(signal syscall.Signal) error {
	if err := s.cmd.Process.Signal(signal); err != nil {
		return err
	}
	return s.cmd.Wait()
}

// runPage runs the shell blocks that a page marks with <!-- run --> as one
// script, against the server, and returns what they print.
func (s *server) runPage(t *testing.T, page string, env ...string) string {
	t.Helper()
	text, err := os.ReadFile("../../" + page)
	require.NoError(t, err)
	script := "set -e\n" + `tictactoe() { "$0" "$@"; }` + "\n"
	blocks := regexp.MustCompile("(?s)<!-- run -->\n```sh\n(.*?)```").FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		script += strings.ReplaceAll(block[1], "http://"+defaultListen, s.url)
	}
	self := program(t)
	shell := exec.CommandContext(t.Context(), "sh", "-c", script, self.Path)
	shell.Dir, shell.Env = self.Dir, append(append(self.Env, "TICTACTOE_SERVER="+s.url), env...)
	return succeed(t, shell)
}
