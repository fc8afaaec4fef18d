package store

import (
	"context"
	"fmt"
	"regexp"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/backup"
)

var searchPathEntry = regexp.MustCompile(`"(?:[^"]|"")+"|[^,\s"]+`)

// homeSchema returns the schema that migrations fill: the first on the search path that
// exists. If none does, it returns the first that the path names.
func homeSchema(ctx context.Context, tx pgx.Tx) (schema string, exists bool, err error) {
	var path string
	err = tx.QueryRow(ctx, `SELECT coalesce(current_schema(), ''), current_setting('search_path')`).Scan(&schema, &path)
	if err != nil || schema != "" {
		return schema, true, err
	}
	for _, entry := range searchPathEntry.FindAllString(path, -1) {
		if schema = unquote(entry); schema != "$user" {
			return schema, false, nil
		}
	}
	return "", false, fmt.Errorf("the search_path %q names no schema to keep the tables in", path)
}

// describeHome looks at the tables and views of other schemas, but for PostgreSQL's and its extensions'.
func describeHome(ctx context.Context, tx pgx.Tx) (home backup.Home, err error) {
	if home.Schema, _, err = homeSchema(ctx, tx); err != nil {
		return home, err
	}
	err = tx.QueryRow(ctx, `
		WITH others AS (
			SELECT c.relname, c.relkind,
				has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS readable
			FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace
			WHERE c.relkind IN ('r', 'p', 'S', 'v', 'm') AND n.nspname NOT IN ($1, 'information_schema') AND n.nspname !~ '^pg_'
				AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'))
		SELECT pg_has_role(datdba, 'USAGE') AND NOT EXISTS (TABLE others),
			EXISTS (SELECT FROM others WHERE relname = 'goose_db_version' OR relkind IN ('r', 'p', 'S') AND NOT readable)
		FROM pg_database WHERE datname = current_database()`, home.Schema).Scan(&home.Alone, &home.Shared)
	return home, err
}

// schemaVersion is 0 if the store's own schema was never migrated, whatever else the search path reaches.
func schemaVersion(ctx context.Context, tx pgx.Tx) (version int64, err error) {
	var migrated bool
	err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'goose_db_version')`).Scan(&migrated)
	if err == nil && migrated {
		err = tx.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	}
	return version, err
}
