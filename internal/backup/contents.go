package backup

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Home says where in a database the server keeps its tables, and what else is there.
type Home struct {
	// Schema is the first schema on the search path that exists, or else the one to create.
	Schema string
	// Alone says that the role owns the database, and that no other schema holds a table.
	Alone bool
	// Shared says that another schema holds tables that the role cannot read, or another server's.
	Shared bool
}

// Part is what to restore of a backup.
type Part struct {
	// Schema holds the server's tables, and Version is that of their latest migration.
	Schema  string
	Version int64
	// Rivals are the other schemas that hold a server's tables.
	Rivals []string
	// Whole says that the rest of the backup is restored too, and LeftOut that there is a rest which is not.
	Whole, LeftOut bool
}

// Counts are what a restored database holds. Moves are the marks that were placed.
type Counts struct{ Players, Games, Moves int64 }

var (
	// relationEntry matches a line of pg_restore's list, and gives its schema, name and owner.
	relationEntry = regexp.MustCompile(`(?m)^\d+; \d+ \d+ (?:TABLE DATA|VIEW) (.*)$`)
	versionRow    = regexp.MustCompile(`(?m)^\d+\t(\d+)\tt\t`)
)

// Choose finds the server's tables in the backup, and refuses a dump of anything else. They
// are in the schema from, if that is given. The backup's other schemas come along only into
// a database where they can meet nothing, and where the server's tables keep their schema.
func (f *File) Choose(ctx context.Context, pgRestore, from string, into Home) (Part, error) {
	var list strings.Builder
	if err := f.read(ctx, pgRestore, &list, "--list"); err != nil {
		return Part{}, err
	}
	var relations []string
	for _, entry := range relationEntry.FindAllStringSubmatch(list.String(), -1) {
		relations = append(relations, entry[1])
	}
	schemas := serverSchemas(relations)
	switch {
	case len(schemas) == 0:
		return Part{}, f.notOurs()
	case from != "":
	case len(schemas) == 1:
		from = schemas[0]
	default:
		from = into.Schema
	}
	if !slices.Contains(schemas, from) {
		return Part{}, fmt.Errorf("%q has tictactoe's tables in the schemas %q: choose one with --from-schema", f.file.Name(), schemas)
	}
	version, err := f.version(ctx, pgRestore, from)
	part := Part{Schema: from, Version: version, Whole: into.Alone && from == into.Schema}
	part.Rivals = slices.DeleteFunc(schemas, func(schema string) bool { return schema == from })
	part.LeftOut = !part.Whole && slices.ContainsFunc(relations, func(r string) bool { return !strings.HasPrefix(r, from+" ") })
	return part, err
}

// serverSchemas returns the schemas that hold the tables which every release has.
func serverSchemas(relations []string) (schemas []string) {
	for _, relation := range relations {
		schema, _, migrated := strings.Cut(relation, " goose_db_version ")
		has := func(table string) bool {
			return slices.ContainsFunc(relations, func(r string) bool { return strings.HasPrefix(r, schema+" "+table+" ") })
		}
		if migrated && has("players") && has("games") && has("moves") {
			schemas = append(schemas, schema)
		}
	}
	return schemas
}

func (f *File) version(ctx context.Context, pgRestore, schema string) (version int64, err error) {
	var rows strings.Builder
	if err := f.read(ctx, pgRestore, &rows, "--file=-", "--data-only", "--schema="+schema, "--table=goose_db_version"); err != nil {
		return 0, err
	}
	for _, row := range versionRow.FindAllStringSubmatch(rows.String(), -1) {
		applied, _ := strconv.ParseInt(row[1], 10, 64)
		version = max(version, applied)
	}
	if version == 0 {
		return 0, f.notOurs()
	}
	return version, nil
}

func (f *File) notOurs() error {
	return fmt.Errorf("%q is a PostgreSQL dump, but not of a whole tictactoe database", f.file.Name())
}
