package store

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tictactoe/tictactoe/internal/backup"
	"github.com/tictactoe/tictactoe/migrations"
)

// Restore loads a plain script of pg_dump in one transaction, in the place of an empty
// schema if there is one. It refuses a database that holds games or players, and a script
// that puts its tables in a schema other than the store's. An error from the script's
// reader undoes everything. Call Migrate afterwards.
func (s *Store) Restore(ctx context.Context, script io.Reader) error {
	_, err := s.RestoreFrom(ctx, script, "")
	return err
}

// RestoreFrom is Restore for a script whose tables are in the named schema. They go into
// the store's own schema, whatever that is called.
func (s *Store) RestoreFrom(ctx context.Context, script io.Reader, schema string) (counts backup.Counts, err error) {
	err = pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: beginSQL}, func(tx pgx.Tx) error {
		home, err := enterHome(ctx, tx)
		if err != nil {
			return err
		}
		if err := makeRoom(ctx, tx); err != nil {
			return err
		}
		rewrite := func(sql string) string { return sql }
		if schema != "" && schema != home {
			rewrite = newUnqualifier(schema).rewrite
		}
		if err := runScript(ctx, tx.Conn().PgConn(), script, rewrite); err != nil {
			return err
		}
		if counts, err = countRestored(ctx, tx); err != nil {
			return fmt.Errorf("the backup's tables did not arrive in the schema %q: %w", home, err)
		}
		// The script's settings would outlive the transaction.
		_, err = tx.Exec(ctx, `RESET ALL; SET LOCAL statement_timeout = 0; ANALYZE`)
		return err
	})
	if err != nil {
		return backup.Counts{}, err
	}
	// A running server's prepared statements name types that are gone, so it must connect
	// again. The data is in, whether or not this is allowed.
	_ = s.exec(ctx, `SELECT count(pg_terminate_backend(pid, 1000)) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()
		AND application_name = current_setting('application_name')`)
	s.each((*pgxpool.Pool).Reset)
	return counts, nil
}

// enterHome creates the store's schema if it is missing, and makes it the whole search path
// of the transaction. No statement can then reach someone else's table of the same name.
func enterHome(ctx context.Context, tx pgx.Tx) (schema string, err error) {
	schema, exists, err := homeSchema(ctx, tx)
	if err != nil {
		return "", err
	}
	quoted := pgx.Identifier{schema}.Sanitize()
	if !exists {
		if _, err := tx.Exec(ctx, `CREATE SCHEMA `+quoted); err != nil {
			return "", fmt.Errorf("cannot create the schema %q: %w", schema, err)
		}
	}
	_, err = tx.Exec(ctx, `SET LOCAL search_path = `+quoted)
	return schema, err
}

func countRestored(ctx context.Context, tx pgx.Tx) (counts backup.Counts, err error) {
	err = tx.QueryRow(ctx, `SELECT
		(SELECT count(*) FROM players WHERE public_id <> 'computer' AND NOT deleted),
		(SELECT count(*) FROM games),
		(SELECT count(*) FROM moves WHERE kind = 'place')`).Scan(&counts.Players, &counts.Games, &counts.Moves)
	return counts, err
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
