package pgtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strconv"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tictactoe/tictactoe/internal/localpg"
)

// URLVariable names the environment variable that gives tests a running server.
const URLVariable = "TEST_DATABASE_URL"

const defaultImage = "postgres:17"

// settings apply to the servers that this package starts. Their data is thrown away, so
// little is logged and nothing waits for the disk; make faults tests durability on servers of its own.
var settings = map[string]string{
	"max_connections": "400", "fsync": "off", "full_page_writes": "off", "autovacuum": "off",
	"wal_level": "minimal", "max_wal_senders": "0", "max_wal_size": "128MB", "shared_buffers": "64MB",
}

// Server is a PostgreSQL for tests.
type Server struct {
	rawURL string
	url    *url.URL
	admin  *pgxpool.Pool // creates and drops databases
	source string
	stop   func() error
}

// URL returns the postgres:// URL of a role that may create databases.
func (s *Server) URL() string { return s.rawURL }

// Stop removes the server and its data, unless it came from TEST_DATABASE_URL.
func (s *Server) Stop() error {
	if s.admin != nil {
		s.admin.Close()
	}
	return s.stop()
}

// Start provides PostgreSQL, and tells report which of these it used:
//
//  1. the server at TEST_DATABASE_URL;
//  2. a container of POSTGRES_IMAGE, if Docker answers and has or can pull it;
//  3. the private launcher, in a temporary folder.
//
// With CI=true, a Docker engine that answers rules out the third.
func Start(ctx context.Context, report io.Writer) (*Server, error) {
	s, err := choose(ctx)
	if err != nil {
		return nil, err
	}
	s.url, err = url.Parse(s.rawURL)
	if err != nil || s.url.Scheme != "postgres" && s.url.Scheme != "postgresql" {
		// The parser's error would repeat the password.
		return nil, errors.Join(errors.New(URLVariable+" must be a postgres:// URL"), s.Stop())
	}
	if s.admin, err = pgxpool.New(ctx, s.rawURL); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	_, _ = fmt.Fprintln(report, "pgtest: PostgreSQL from", s.source)
	return s, nil
}

func choose(ctx context.Context) (*Server, error) {
	if given := os.Getenv(URLVariable); given != "" {
		return &Server{rawURL: given, source: URLVariable, stop: func() error { return nil }}, nil
	}
	image := cmp.Or(os.Getenv("POSTGRES_IMAGE"), defaultImage)
	err := ensureImage(ctx, image)
	if err == nil {
		return startContainer(ctx, image)
	}
	if ci, _ := strconv.ParseBool(os.Getenv("CI")); ci && !errors.Is(err, errNoDocker) {
		return nil, fmt.Errorf("with CI=true and a Docker engine, tests must use testcontainers-go; set POSTGRES_IMAGE to an image that can be had: %w", err)
	}
	return startPrivate(ctx, err)
}

// startPrivate runs the private launcher; why says what ruled out a container.
func startPrivate(ctx context.Context, why error) (*Server, error) {
	dir, err := os.MkdirTemp("", "pgtest-")
	if err != nil {
		return nil, err
	}
	dismiss, err := onAbandon(`kill -QUIT "$(head -n 1 "$1/postgres/postmaster.pid")"; sleep 1; rm -rf "$1"`, dir)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	db, err := localpg.Start(ctx, localpg.Config{DataDir: dir, Settings: settings})
	if err != nil {
		dismiss()
		return nil, errors.Join(why, err, os.RemoveAll(dir))
	}
	return &Server{
		rawURL: db.URL(),
		source: fmt.Sprintf("the private launcher (%v)", why),
		stop: func() error {
			defer dismiss()
			return errors.Join(db.Close(), os.RemoveAll(dir))
		},
	}, nil
}
