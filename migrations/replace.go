package migrations

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
)

// LockSQL keeps every process from migrating until the transaction ends.
func LockSQL() string { return fmt.Sprintf("SELECT pg_advisory_xact_lock(%d)", int64(lockKey)) }

// Latest returns the schema version that Up reaches.
func Latest() int64 {
	version, _ := goose.NumericComponent(newestFirst()[0])
	return version
}

// DownSQL returns statements that remove a schema of the given version and goose's own
// table, and nothing else. Unlike goose, they can share the caller's transaction.
func DownSQL(version int64) string {
	var script strings.Builder
	for _, name := range newestFirst() {
		if own, _ := goose.NumericComponent(name); own <= version {
			text, _ := files.ReadFile(name)
			_, down, _ := strings.Cut(string(text), "-- +goose Down")
			script.WriteString(down)
		}
	}
	return script.String() + "DROP TABLE IF EXISTS goose_db_version;"
}

// newestFirst names the migrations. They are embedded, and Up checks their names,
// so neither reading nor numbering them can fail.
func newestFirst() []string {
	names, _ := fs.Glob(files, "*.sql")
	slices.Reverse(names)
	return names
}
