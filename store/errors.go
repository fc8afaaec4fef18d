package store

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tictactoe/tictactoe/domain"
)

// SQLSTATE codes.
const (
	readOnly             = "25006"
	serializationFailure = "40001"
	deadlock             = "40P01"
)

var errNotFound = &domain.Error{Code: domain.CodeNotFound, Detail: "Not found."}

// explain turns the driver's errors into the domain's: no rows is CodeNotFound,
// and all that may pass by itself is CodeUnavailable.
func (s *Store) explain(err error) error {
	switch {
	case err == nil || domain.CodeOf(err) != "":
		return err
	case errors.Is(err, pgx.ErrNoRows):
		return errNotFound
	case !transient(err):
		return err
	}
	if !errors.Is(err, context.Canceled) {
		s.noteFailure()
	}
	if sqlState(err) == readOnly {
		s.each((*pgxpool.Pool).Reset) // The primary is elsewhere now, and only new connections look for it.
	}
	return unavailable(err)
}

func unavailable(cause error) error {
	return &domain.Error{
		Code:       domain.CodeUnavailable,
		Detail:     "The database is not available. Try again shortly.",
		RetryAfter: time.Second,
		Cause:      cause,
	}
}

// transient reports whether err tells of the database's state, not of the request.
func transient(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if state := sqlState(err); state != "" {
		// Connections, transaction state, rollbacks, resources, operators and I/O.
		return slices.Contains([]string{"08", "25", "40", "53", "57", "58"}, state[:2])
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) || errors.Is(err, context.Canceled) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

func sqlState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}
