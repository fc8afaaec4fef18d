package store

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// querier is the pool, a connection or a transaction.
type querier interface {
	SendBatch(ctx context.Context, b *pgx.Batch) pgx.BatchResults
}

// batch is statements that are sent in one round trip. Outside a transaction
// they are one by themselves.
type batch struct{ pgx.Batch }

// indexed returns a batch for statements that find their rows through an index.
// Their plans are made once and kept, so a plan made while a table was nearly
// empty must not scan it. The settings end with the transaction, and so are safe
// behind a pooler.
func indexed() *batch {
	b := &batch{}
	b.Queue(indexedSQL)
	return b
}

const indexedSQL = `SELECT set_config('enable_seqscan', 'off', true),
	set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true)`

// bulk returns a batch for statements that read much of a table, and so are
// planned for the values at hand.
func bulk() *batch {
	b := &batch{}
	b.Queue(`SELECT set_config('enable_seqscan', 'on', true), set_config('plan_cache_mode', 'force_custom_plan', true),
		set_config('jit', 'off', true), set_config('work_mem', '64MB', true), set_config('enable_memoize', 'off', true)`)
	return b
}

func (b *batch) send(ctx context.Context, db querier) error {
	if b.Len() == 0 {
		return nil
	}
	return db.SendBatch(ctx, &b.Batch).Close()
}

// each calls visit after each row of a queued query is scanned into dest.
func each(q *pgx.QueuedQuery, visit func(), dest ...any) {
	q.Query(func(rows pgx.Rows) error {
		_, err := pgx.ForEachRow(rows, dest, func() error { visit(); return nil })
		return err
	})
}

// collect stores the rows of a queued query.
func collect[T any](q *pgx.QueuedQuery, into *[]T, scan pgx.RowToFunc[T]) {
	q.Query(func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, scan)
		return err
	})
}

// jsonRows is a parameter that carries many rows, for json_to_recordset and
// json_populate_recordset to unpack. A field that is left out is NULL.
type jsonRows[T any] []T

// TextValue lets pgx send the rows in any of its query modes.
func (r jsonRows[T]) TextValue() (pgtype.Text, error) {
	text, err := json.Marshal([]T(r))
	return pgtype.Text{String: string(text), Valid: len(r) > 0}, err
}

// insertSQL inserts the jsonRows in $1, whose fields are named after the columns. It names
// the columns, so that one which a later release adds gets its default.
func insertSQL(table, columns string) string {
	return `INSERT INTO ` + table + ` (` + columns + `) SELECT ` + columns + ` FROM json_populate_recordset(NULL::` + table + `, $1::text::json)`
}

// insert queues the rows for a table.
func insert[T any](b *batch, table, columns string, rows []T) {
	if len(rows) > 0 {
		b.Queue(insertSQL(table, columns), jsonRows[T](rows))
	}
}
