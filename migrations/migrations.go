// Package migrations holds the database schema, and brings a database up to it.
//
// It imports nothing else of this project.
package migrations

import (
	"context"
	"database/sql"
	"embed"
	"fmt"

	"github.com/pressly/goose/v3"
)

//go:embed *.sql
var files embed.FS

// lockKey is the advisory lock that one migrating process holds at a time.
const lockKey = 0x7474_745f_6d69_67

// Up applies the migrations that db lacks. Any number of processes may call it
// at once. It refuses a schema that is newer than this program. db must allow
// two connections.
func Up(ctx context.Context, db *sql.DB) error {
	provider, err := newProvider(db)
	if err != nil {
		return err
	}
	// A lock held by an open transaction works behind a transaction pooler, and
	// unlike a lease in a table it is free the moment its process is killed.
	lock, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Rollback() }()
	_, err = lock.ExecContext(ctx, fmt.Sprintf(
		"SET LOCAL idle_in_transaction_session_timeout = 0; SELECT pg_advisory_xact_lock(%d)", int64(lockKey)))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("the database has schema version %d, which is newer than this program's %d: "+
			"run the release that wrote it, or a later one", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}

func newProvider(db *sql.DB) (*goose.Provider, error) {
	return goose.NewProvider(goose.DialectPostgres, db, files, goose.WithDisableGlobalRegistry(true))
}
