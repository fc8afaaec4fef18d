package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
)

// recordColumns and recordJoins read a whole record for each row of games g, in
// one statement and so from one snapshot.
const (
	recordColumns = `g.id, g.public_id, g.variant, g.first_mark, coalesce(g.free_seat, ''), g.rated,
		coalesce(g.time_limit, 0), coalesce(g.level, ''), g.opening_plies, g.imported, g.created_at,
		coalesce(x.id, 0), coalesce(x.public_id, ''), coalesce(x.name, g.x_label, ''), x.deleted IS TRUE, x.banned IS TRUE,
		coalesce(o.id, 0), coalesce(o.public_id, ''), coalesce(o.name, g.o_label, ''), o.deleted IS TRUE, o.banned IS TRUE,
		g.created_by, CASE WHEN g.imported THEN (SELECT name FROM players WHERE id = g.created_by) ELSE '' END,
		g.imported AND (SELECT banned FROM players WHERE id = g.created_by),
		coalesce(g.clock_initial, 0), coalesce(g.clock_increment, 0), coalesce(g.clock_max, 0), g.unlisted IS TRUE, g.seek IS TRUE,
		coalesce(invited.id, 0), coalesce(invited.public_id, ''), coalesce(invited.name, ''), invited.deleted IS TRUE, invited.banned IS TRUE,
		x.holiday_from, x.holiday_set_at, x.holiday_until, (x.holiday_until <= (SELECT clock())) IS TRUE,
		o.holiday_from, o.holiday_set_at, o.holiday_until, (o.holiday_until <= (SELECT clock())) IS TRUE,
		(SELECT paused_from FROM instance), (SELECT pause_set_at FROM instance), (SELECT paused_until FROM instance),
		(SELECT paused_until <= clock() FROM instance) IS TRUE,
		coalesce(t.public_id, ''), t.holidays IS FALSE, t.paused_from, t.pause_set_at, t.paused_until, (t.paused_until <= (SELECT clock())) IS TRUE,
		coalesce(g.opening_rule, ''), log.*`
	// headColumns come before those in a catalog.Head.
	headColumns = `page.at, coalesce(last.seq, 0), coalesce(last.at, g.created_at), ` + recordColumns

	// LIMIT keeps the planner from joining these any other way than by key.
	gameJoin    = ` CROSS JOIN LATERAL (SELECT * FROM games WHERE id = page.id AND deleted_at IS NULL LIMIT 1) AS g`
	playerJoins = `
		LEFT JOIN LATERAL (SELECT * FROM players WHERE id = g.x_id LIMIT 1) AS x ON true
		LEFT JOIN LATERAL (SELECT * FROM players WHERE id = g.o_id LIMIT 1) AS o ON true
		LEFT JOIN LATERAL (SELECT * FROM players WHERE id = g.invited_id LIMIT 1) AS invited ON true
		LEFT JOIN LATERAL (SELECT public_id, (settings->>'holidays')::boolean AS holidays, paused_from, pause_set_at, paused_until
			FROM tournaments WHERE id = g.tournament_id LIMIT 1) AS t ON true`
	logColumns = `array_agg(kind::text), coalesce(string_agg(coalesce(mark, '-'), ''), ''),
		array_agg(coalesce("row", 0::smallint)), array_agg(coalesce(col, 0::smallint)), array_agg(at), min(finished_at),
		array_agg(until) FILTER (WHERE kind = 'pause')`

	recordJoins = playerJoins + `
		CROSS JOIN LATERAL (SELECT ` + logColumns + ` FROM (SELECT * FROM moves WHERE game_id = g.id ORDER BY seq) AS m) AS log`
	// pageJoins is recordJoins for the keys in page.id.
	pageJoins = gameJoin + recordJoins
	// headJoins is pageJoins with only the logs of up to 64 rows.
	headJoins = gameJoin + playerJoins + `
		LEFT JOIN LATERAL (SELECT seq, at FROM moves WHERE game_id = g.id ORDER BY seq DESC LIMIT 1) AS last ON true
		CROSS JOIN LATERAL (SELECT ` + logColumns + `
			FROM (SELECT * FROM moves WHERE game_id = g.id AND last.seq <= 64 ORDER BY seq) AS m) AS log`
)

// errUnreadable comes with a record that has no variant and no log.
var errUnreadable = errors.New("its variant, its opening rule or a mark is not one that this release knows")

func scanHead(row pgx.CollectableRow) (catalog.Head, error) { return scanHeadAfter(row) }

// scanHeadAfter scans a row in which other columns come before headColumns.
func scanHeadAfter(row pgx.CollectableRow, first ...any) (h catalog.Head, err error) {
	if h.Record, err = scanRecordAfter(row, append(first, &h.At, &h.Seq, &h.LastRow)...); errors.Is(err, errUnreadable) {
		h.Unreadable, err = err, nil
	}
	return h, err
}

// scanAnyRecord is scanRecord for which an unreadable game is no error: it has a zero Variant.
func scanAnyRecord(row pgx.CollectableRow) (*domain.Record, error) {
	record, err := scanRecord(row)
	if errors.Is(err, errUnreadable) {
		err = nil
	}
	return record, err
}

func unreadable(r *domain.Record) bool { return r.Variant == domain.Variant{} }

func scanRecord(row pgx.CollectableRow) (*domain.Record, error) { return scanRecordAfter(row) }

// scanRecordAfter scans a row in which other columns come before recordColumns.
func scanRecordAfter(row pgx.CollectableRow, first ...any) (*domain.Record, error) {
	var (
		r              domain.Record
		variant, marks string
		kinds          []string
		rows, cols     []int16
		times, untils  []time.Time
	)
	err := row.Scan(append(first, &r.Key, &r.ID, &variant, (*string)(&r.First), (*string)(&r.FreeSeat), &r.Rated,
		(*wholeSeconds)(&r.TimeLimit), (*string)(&r.Level), &r.OpeningPlies, &r.Imported, &r.CreatedAt,
		&r.X.Key, &r.X.ID, &r.X.Name, &r.X.Deleted, &r.X.Banned, &r.O.Key, &r.O.ID, &r.O.Name, &r.O.Deleted, &r.O.Banned,
		&r.Creator.Key, &r.Creator.Name, &r.Creator.Banned,
		(*wholeSeconds)(&r.Clock.Initial), (*wholeSeconds)(&r.Clock.Increment), (*wholeSeconds)(&r.Clock.Max), &r.Unlisted, &r.Seek,
		&r.Invited.Key, &r.Invited.ID, &r.Invited.Name, &r.Invited.Deleted, &r.Invited.Banned,
		orZero(&r.Wished.X.From), orZero(&r.Wished.X.SetAt), orZero(&r.Wished.X.Until), &r.Wished.X.Over,
		orZero(&r.Wished.O.From), orZero(&r.Wished.O.SetAt), orZero(&r.Wished.O.Until), &r.Wished.O.Over,
		orZero(&r.Wished.Operator.From), orZero(&r.Wished.Operator.SetAt), orZero(&r.Wished.Operator.Until), &r.Wished.Operator.Over,
		&r.TournamentID, &r.NoHolidays,
		orZero(&r.Wished.Tournament.From), orZero(&r.Wished.Tournament.SetAt), orZero(&r.Wished.Tournament.Until), &r.Wished.Tournament.Over,
		(*string)(&r.OpeningRule), &kinds, &marks, &rows, &cols, &times, orZero(&r.FinishedAt), &untils)...)
	if err != nil {
		return nil, err
	}
	if r.Variant, err = domain.ParseVariant(variant); err != nil || len(marks) != len(kinds) || r.OpeningRule.Validate(r.Variant, 0) != nil {
		r.Variant = domain.Variant{}
		return &r, fmt.Errorf("game %s cannot be read: %w", r.ID, errUnreadable)
	}
	r.Log = make([]domain.Entry, len(kinds))
	for i, kind := range kinds {
		r.Log[i] = domain.Entry{Kind: domain.Kind(kind), Cell: domain.Cell{Row: int(rows[i]), Col: int(cols[i])}, At: times[i]}
		if mark := marks[i : i+1]; mark == tournamentMark {
			r.Log[i].ByTournament = true
		} else if mark != "-" {
			r.Log[i].Mark = domain.Mark(mark)
		}
		if r.Log[i].Kind == domain.KindPause {
			r.Log[i].Until, untils = untils[0], untils[1:]
		}
	}
	return &r, nil
}

// wholeSeconds scans a number of seconds.
type wholeSeconds time.Duration

func (w *wholeSeconds) ScanInt64(n pgtype.Int8) error {
	*w = wholeSeconds(time.Duration(n.Int64) * time.Second)
	return nil
}

// orZero scans a time that may be null.
func orZero(t *time.Time) *zeronull.Timestamptz { return (*zeronull.Timestamptz)(t) }

// LoadGame returns a game's record, and the database's time just before it was read.
func (s *Store) LoadGame(ctx context.Context, id string) (*domain.Record, time.Time, error) {
	var records []*domain.Record
	var now time.Time
	b := indexed()
	each(b.Queue(`SELECT clock()`), func() {}, &now)
	collect(b.Queue(`SELECT `+recordColumns+` FROM games AS g`+recordJoins+` WHERE g.public_id = $1 AND g.deleted_at IS NULL`, id), &records, scanRecord)
	if err := s.lookUp(ctx, b); err != nil {
		return nil, now, err
	}
	if len(records) == 0 {
		return nil, now, errNotFound
	}
	return records[0], now, nil
}

// LoadGames returns the records with these keys, but for those that it cannot read.
func (s *Store) LoadGames(ctx context.Context, keys []int64) ([]*domain.Record, error) {
	return s.current().LoadGames(ctx, keys)
}

// LoadGames is the store's, from where the reader reads.
func (r *reader) LoadGames(ctx context.Context, keys []int64) ([]*domain.Record, error) {
	var records []*domain.Record
	b := indexed()
	collect(b.Queue(`SELECT `+recordColumns+` FROM unnest($1::bigint[]) AS page(id)`+pageJoins, keys), &records, scanAnyRecord)
	err := r.send(ctx, b)
	return slices.DeleteFunc(records, unreadable), err
}
