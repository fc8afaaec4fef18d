package store

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tictactoe/tictactoe/migrations"
)

// Restore loads a plain script of pg_dump in one transaction, in the place of an empty
// schema if there is one. It refuses a database that holds games or players. An error
// from the script's reader undoes everything. Call Migrate afterwards.
func (s *Store) Restore(ctx context.Context, script io.Reader) error {
	err := pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: beginSQL}, func(tx pgx.Tx) error {
		if err := makeRoom(ctx, tx); err != nil {
			return err
		}
		if err := runScript(ctx, tx.Conn().PgConn(), script); err != nil {
			return err
		}
		// The script's settings would outlive the transaction.
		_, err := tx.Exec(ctx, `RESET ALL; SET LOCAL statement_timeout = 0; ANALYZE`)
		return err
	})
	if err != nil {
		return err
	}
	// A running server's prepared statements name types that are gone, so it must connect
	// again. The data is in, whether or not this is allowed.
	_ = s.exec(ctx, `SELECT count(pg_terminate_backend(pid, 1000)) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()
		AND application_name = current_setting('application_name')`)
	s.each((*pgxpool.Pool).Reset)
	return nil
}

// makeRoom removes a schema that nobody has used.
func makeRoom(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; `+migrations.LockSQL()); err != nil {
		return err
	}
	version, err := schemaVersion(ctx, tx)
	if err != nil {
		return err
	}
	if version > migrations.Latest() {
		return fmt.Errorf("the database has schema version %d, from a later release: restore into a new one", version)
	}
	if version > 0 {
		// The first look takes no lock that would hold up a server in use.
		for _, lock := range []string{"ACCESS SHARE", "EXCLUSIVE"} {
			if err := requireUnused(ctx, tx, lock); err != nil {
				return err
			}
		}
	}
	_, err = tx.Exec(ctx, migrations.DownSQL(version))
	return err
}

func requireUnused(ctx context.Context, tx pgx.Tx, lock string) error {
	if _, err := tx.Exec(ctx, `LOCK players, games IN `+lock+` MODE`); err != nil {
		return err
	}
	var used bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (TABLE games) OR EXISTS (SELECT FROM players WHERE public_id <> 'computer')`).Scan(&used)
	if err == nil && used {
		return errors.New("the database already holds games or players: restore into a new database or a new --data-dir")
	}
	return err
}

// schemaVersion is 0 for a database that was never migrated.
func schemaVersion(ctx context.Context, tx pgx.Tx) (version int64, err error) {
	var migrated bool
	if err = tx.QueryRow(ctx, `SELECT to_regclass('goose_db_version') IS NOT NULL`).Scan(&migrated); err == nil && migrated {
		err = tx.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	}
	return version, err
}
