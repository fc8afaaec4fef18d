// Package apitest runs the whole program in process for tests, on a free
// loopback port and a database of its own, and checks the HTTP traffic against
// the OpenAPI document that the program serves.
//
// Its servers have the limits that are shipped, except that they wait longer for the
// database. A test that makes a heavier load raises RateLimit with an Option.
//
// A package that uses it calls pgtest.Main from its TestMain. A Server reports
// to the test that started it; a subtest takes its own view with For.
//
// It may import any package, and no part of the product imports it.
package apitest

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

// Patience bounds every wait. It is long so that a loaded machine fails no test.
const Patience = time.Minute

// Option changes the configuration before a server starts.
type Option func(*app.Config)

// ShippedTimeouts is the Option for a test of how long a server waits for the database.
func ShippedTimeouts(c *app.Config) { c.DatabaseTimeout = 0 }

// Server is a running program as one test sees it.
type Server struct {
	t testing.TB
	*process
}

// process is what all views of one server share.
type process struct {
	config app.Config
	app    *app.Server // nil while stopped
	url    string
	client *http.Client
	log    *logBuffer
	pool   func() (*pgxpool.Pool, error)
}

// Start runs a server on a fresh database until the test ends.
func Start(t testing.TB, options ...Option) *Server {
	t.Helper()
	return StartOn(t, servicetest.NewDatabase(t), options...)
}

// StartOn runs a server on the given database until the test ends.
func StartOn(t testing.TB, databaseURL string, options ...Option) *Server {
	t.Helper()
	s := New(t, databaseURL, options...)
	require.NoError(t, s.Up())
	return s
}

// New prepares a server that Up starts. The end of the test stops it.
func New(t testing.TB, databaseURL string, options ...Option) *Server {
	log := &logBuffer{}
	s := &Server{t: t, process: &process{
		config: app.Config{
			Listen:          "127.0.0.1:0",
			DatabaseURL:     databaseURL,
			DatabaseTimeout: servicetest.DatabaseTimeout,
			Version:         "test",
			RateLimit:       domain.DefaultRateLimit,
			Logger:          slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		},
		client: &http.Client{
			Transport:     &http.Transport{MaxIdleConnsPerHost: 32},
			Timeout:       Patience,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		log:  log,
		pool: openPool(t, databaseURL),
	}}
	for _, option := range options {
		option(&s.config)
	}
	t.Cleanup(func() {
		if err := s.Down(); err != nil {
			t.Errorf("shutting down: %v", err)
		}
		if t.Failed() {
			t.Logf("errors in the server's log:\n%s", log.errors())
		}
	})
	return s
}

// For returns a view of the same server that reports to t.
func (s *Server) For(t testing.TB) *Server {
	return &Server{t: t, process: s.process}
}

// Second runs another server with the same configuration and database.
func (s *Server) Second(options ...Option) *Server {
	s.t.Helper()
	same := func(c *app.Config) {
		listen, logger := c.Listen, c.Logger
		*c = s.config
		c.Listen, c.Logger = listen, logger
	}
	return StartOn(s.t, s.DatabaseURL(), append([]Option{same}, options...)...)
}

// Up starts a server that is not running, on the address it had before, if any.
func (s *Server) Up() error {
	started, err := app.Start(context.Background(), s.config)
	if err != nil {
		return err
	}
	s.app = started
	if s.url == "" {
		s.url = started.URL()
		s.config.Listen = strings.TrimPrefix(s.url, "http://")
	}
	return nil
}

// Down shuts the server down gracefully. It does nothing to a stopped one.
func (s *Server) Down() error {
	if s.app == nil {
		return nil
	}
	running := s.app
	s.app = nil
	// A graceful shutdown waits for connections that were opened but never used.
	s.client.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	return running.Shutdown(ctx)
}

// Restart stops the server and starts a new one on the same address and database.
func (s *Server) Restart(options ...Option) {
	s.t.Helper()
	require.NoError(s.t, s.Down())
	for _, option := range options {
		option(&s.config)
	}
	// Another test's socket may hold the freed port for a moment.
	err := s.Up()
	for end := time.Now().Add(Patience); errors.Is(err, syscall.EADDRINUSE) && time.Now().Before(end); err = s.Up() {
		time.Sleep(50 * time.Millisecond)
	}
	require.NoError(s.t, err)
}

// URL is the server's address, such as "http://127.0.0.1:41234".
func (s *Server) URL() string { return s.url }

// DatabaseURL is the address of the server's database.
func (s *Server) DatabaseURL() string { return s.config.DatabaseURL }

// Routes lists the API routes of the running server, as "GET /v1/games/:id".
func (s *Server) Routes() []string { return s.app.Routes() }

// Log returns all that the server has logged, one JSON object a line, across restarts.
func (s *Server) Log() string { return s.log.String() }
