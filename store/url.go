package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	defaultPoolSize = 16
	minPoolSize     = 4
)

// parseURL leaves an operation that has the given timeout a third of it after connecting.
func parseURL(url string, timeout time.Duration) (*pgxpool.Config, error) {
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil {
		// pgx quotes the URL, and cannot always find the password in a broken one.
		return nil, errors.New("the database URL is not valid: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
			"with special characters percent-encoded")
	}
	if !strings.Contains(url, "pool_max_conns") {
		cfg.MaxConns = defaultPoolSize
	}
	cfg.MaxConns = max(cfg.MaxConns, minPoolSize)
	conn := cfg.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = timeout * 2 / 3
	}
	if err := applyLibpqParameters(&conn.Config); err != nil {
		return nil, fmt.Errorf("the database URL: %w", err)
	}
	if conn.RuntimeParams["application_name"] == "" {
		conn.RuntimeParams["application_name"] = "tictactoe"
	}
	conn.RuntimeParams["client_encoding"] = "UTF8"
	otherHost := func(f *pgconn.FallbackConfig) bool { return f.Host != conn.Host || f.Port != conn.Port }
	if conn.ValidateConnect == nil && slices.ContainsFunc(conn.Fallbacks, otherHost) {
		conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite // Of several hosts, only the primary will do.
	}
	return cfg, nil
}
