package main

import (
	"bufio"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"syscall"

	"github.com/jackc/pgx/v5"
)

// database returns the URL of a database, which it creates if it is missing or must be fresh.
func (b *bench) database(name string, fresh bool) string {
	if fresh {
		b.exec(b.db.URL(), `DROP DATABASE IF EXISTS `+name+` WITH (FORCE)`)
	}
	if queryValue[bool](b, b.db.URL(), `SELECT NOT EXISTS (SELECT FROM pg_database WHERE datname = '`+name+`')`) {
		b.exec(b.db.URL(), `CREATE DATABASE `+name)
	}
	address := must(url.Parse(b.db.URL()))
	address.Path = "/" + name
	return address.String()
}

func (b *bench) exec(database string, statements ...string) {
	conn := must(pgx.Connect(b.ctx, database))
	defer conn.Close(b.ctx)
	for _, sql := range statements {
		must(conn.Exec(b.ctx, sql))
	}
}

func queryValue[T any](b *bench, database, sql string) (value T) {
	conn := must(pgx.Connect(b.ctx, database))
	defer conn.Close(b.ctx)
	check(conn.QueryRow(b.ctx, sql).Scan(&value))
	return value
}

// server is the program, serving on loopback.
type server struct {
	ctx      context.Context
	cmd      *exec.Cmd
	address  string
	database string
}

// raisedLimit keeps the limits on, and leaves room for a client that never pauses.
const raisedLimit = "--rate-limit=1000000"

// serve starts the program with its default settings, but for a raised rate limit.
func (b *bench) serve(database string) *server { return b.start(b.binary, database, raisedLimit) }

// start runs a binary's server on a free port. Its log is discarded.
func (b *bench) start(binary, database string, flags ...string) *server {
	s := &server{ctx: b.ctx, database: database}
	s.cmd = exec.CommandContext(b.ctx, binary, append([]string{"serve", "--listen", "127.0.0.1:0", "--database-url", database}, flags...)...)
	lines := bufio.NewScanner(must(s.cmd.StdoutPipe()))
	check(s.cmd.Start())
	for s.address == "" && lines.Scan() {
		s.address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(lines.Text())
	}
	if s.address == "" {
		panic(fmt.Sprint("the server did not start: ", s.cmd.Wait()))
	}
	return s
}

func (b *bench) serveFresh(name string) *server {
	database := b.database(name, true)
	return b.serve(database)
}

// stop ends the server, and returns the most memory that it held, in MB.
func (s *server) stop() float64 {
	if s.cmd.ProcessState != nil {
		return 0
	}
	peak := memoryMB(s.cmd.Process.Pid, "VmHWM")
	_ = s.cmd.Process.Signal(syscall.SIGTERM) // It may have ended with the run.
	_ = s.cmd.Wait()
	return peakMB(s.cmd.ProcessState, peak)
}

// memoryMB reads a running process's resident size (VmRSS) or its peak (VmHWM) on Linux, and is 0 elsewhere.
func memoryMB(pid int, figure string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if found := regexp.MustCompile(figure + `:\s*(\d+)`).FindSubmatch(status); found != nil {
		return must(strconv.ParseFloat(string(found[1]), 64)) * 1024 / 1e6
	}
	return 0
}

// peakMB prefers the live reading on Linux, where a child's own figure includes its parent's.
func peakMB(state *os.ProcessState, live float64) float64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok && runtime.GOOS == "darwin" {
		return float64(usage.Maxrss) / 1e6
	}
	return live
}
