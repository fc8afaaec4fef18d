// Command with runs a command with a PostgreSQL for tests in TEST_DATABASE_URL,
// so that all packages share one server:
//
//	go run ./internal/testing/pgtest/with go test ./...
//
// It passes signals on to the command, and exits with the command's status.
//
// It may import any package, and no part of the product imports it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

// Exit statuses, as a shell gives them.
const (
	exitFailure  = 1
	exitUsage    = 2
	exitNotFound = 127
	exitSignal   = 128
)

var forwarded = []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: with COMMAND [ARGUMENT...]")
		os.Exit(exitUsage)
	}
	status, err := run(os.Args[1], os.Args[2:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		status = max(status, exitFailure)
	}
	os.Exit(status)
}

func run(command string, args []string) (int, error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, forwarded...)
	starting, started := signal.NotifyContext(context.Background(), forwarded...)
	server, err := pgtest.Start(starting, os.Stderr)
	started()
	if err != nil {
		return exitFailure, err
	}

	cmd := exec.CommandContext(context.Background(), command, args...) //nolint:gosec // Running it is the job.
	cmd.Env = append(os.Environ(), pgtest.URLVariable+"="+server.URL())
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	status, err := supervise(cmd, signals)
	return status, errors.Join(err, server.Stop())
}

// supervise runs cmd to its end, sending it each of signals.
func supervise(cmd *exec.Cmd, signals <-chan os.Signal) (int, error) {
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return exitNotFound, err
	} else if err != nil {
		return exitFailure, err
	}
	go func() {
		for s := range signals {
			_ = cmd.Process.Signal(s) // Fails only once the command has ended.
		}
	}()
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return exitFailure, err
	}
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitSignal + int(status.Signal()), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}
