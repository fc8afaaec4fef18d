package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/tictactoe/tictactoe/domain"
)

// recordColumns and recordJoins read a whole record for each row of games g, in
// one statement and so from one snapshot.
const (
	recordColumns = `g.id, g.public_id, g.variant, g.first_mark, coalesce(g.free_seat, ''), g.rated,
		coalesce(g.time_limit, 0), coalesce(g.level, ''), g.opening_plies, g.imported, g.created_at,
		coalesce(x.id, 0), coalesce(x.public_id, ''), coalesce(x.name, g.x_label, ''), x.deleted IS TRUE,
		coalesce(o.id, 0), coalesce(o.public_id, ''), coalesce(o.name, g.o_label, ''), o.deleted IS TRUE,
		g.created_by, CASE WHEN g.imported THEN (SELECT name FROM players WHERE id = g.created_by) ELSE '' END,
		log.*`
	// LIMIT keeps the planner from joining these any other way than by key.
	recordJoins = `
		LEFT JOIN LATERAL (SELECT * FROM players WHERE id = g.x_id LIMIT 1) AS x ON true
		LEFT JOIN LATERAL (SELECT * FROM players WHERE id = g.o_id LIMIT 1) AS o ON true
		CROSS JOIN LATERAL (
			SELECT array_agg(kind::text), coalesce(string_agg(coalesce(mark, '-'), ''), ''),
				array_agg(coalesce("row", 0::smallint)), array_agg(coalesce(col, 0::smallint)), array_agg(at),
				min(finished_at)
			FROM (SELECT * FROM moves WHERE game_id = g.id ORDER BY seq) AS m) AS log`
	// pageJoins is recordJoins for the keys in page.id.
	pageJoins = ` CROSS JOIN LATERAL (SELECT * FROM games WHERE id = page.id LIMIT 1) AS g` + recordJoins
)

func scanRecord(row pgx.CollectableRow) (*domain.Record, error) { return scanRecordAfter(row) }

// scanRecordAfter scans a row in which other columns come before recordColumns.
func scanRecordAfter(row pgx.CollectableRow, first ...any) (*domain.Record, error) {
	var (
		r              domain.Record
		variant, marks string
		seconds        int
		kinds          []string
		rows, cols     []int16
		times          []time.Time
		finishedAt     pgtype.Timestamptz
	)
	err := row.Scan(append(first, &r.Key, &r.ID, &variant, (*string)(&r.First), (*string)(&r.FreeSeat), &r.Rated,
		&seconds, (*string)(&r.Level), &r.OpeningPlies, &r.Imported, &r.CreatedAt,
		&r.X.Key, &r.X.ID, &r.X.Name, &r.X.Deleted, &r.O.Key, &r.O.ID, &r.O.Name, &r.O.Deleted,
		&r.Creator.Key, &r.Creator.Name, &kinds, &marks, &rows, &cols, &times, &finishedAt)...)
	if err != nil {
		return nil, err
	}
	if r.Variant, err = domain.ParseVariant(variant); err != nil || len(marks) != len(kinds) {
		return nil, fmt.Errorf("game %s is damaged: its variant or a mark is not valid", r.ID)
	}
	r.TimeLimit, r.FinishedAt = time.Duration(seconds)*time.Second, finishedAt.Time
	r.Log = make([]domain.Entry, len(kinds))
	for i, kind := range kinds {
		r.Log[i] = domain.Entry{Kind: domain.Kind(kind), Cell: domain.Cell{Row: int(rows[i]), Col: int(cols[i])}, At: times[i]}
		if marks[i] != '-' {
			r.Log[i].Mark = domain.Mark(marks[i : i+1])
		}
	}
	return &r, nil
}

// LoadGame returns a game's record, and the database's time just before it was read.
func (s *Store) LoadGame(ctx context.Context, id string) (*domain.Record, time.Time, error) {
	var records []*domain.Record
	var now time.Time
	b := indexed()
	each(b.Queue(`SELECT clock()`), func() {}, &now)
	collect(b.Queue(`SELECT `+recordColumns+` FROM games AS g`+recordJoins+` WHERE g.public_id = $1`, id), &records, scanRecord)
	if err := s.send(ctx, b); err != nil {
		return nil, now, err
	}
	if len(records) == 0 {
		return nil, now, errNotFound
	}
	return records[0], now, nil
}

// LoadGames returns the records with these keys.
func (s *Store) LoadGames(ctx context.Context, keys []int64) ([]*domain.Record, error) {
	var records []*domain.Record
	err := s.send(ctx, loadGames(keys, &records))
	return records, err
}

func loadGames(keys []int64, into *[]*domain.Record) *batch {
	b := indexed()
	collect(b.Queue(`SELECT `+recordColumns+` FROM unnest($1::bigint[]) AS page(id)`+pageJoins, keys), into, scanRecord)
	return b
}

// send runs a batch as an ordinary operation.
func (s *Store) send(ctx context.Context, b *batch) error {
	return s.quick(ctx, func(ctx context.Context) error { return b.send(ctx, s.pool) })
}
