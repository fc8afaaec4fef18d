package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/tictactoe/tictactoe/internal/holiday"
)

// holidays is the store as package holiday needs it.
type holidays struct{ *Store }

// Holidays returns the store's way to keep holidays and the operator's pause.
func (s *Store) Holidays() holiday.Store { return holidays{s} }

func readCalendar(b *batch, player int32, c *holiday.Calendar) {
	each(b.Queue(`SELECT clock(), coalesce(time_zone, 'UTC') FROM players WHERE id = $1`, player), func() {}, &c.Now, &c.Zone)
	collect(b.Queue(`SELECT starts_at, ends_at, changes FROM holidays
		WHERE player_id = $1 AND ends_at > clock() - interval '366 days' ORDER BY starts_at`, player), &c.Holidays, pgx.RowToStructByPos[holiday.Holiday])
}

func (s holidays) Calendar(ctx context.Context, player int32) (c holiday.Calendar, err error) {
	b := indexed()
	readCalendar(b, player, &c)
	err = s.send(ctx, b)
	return c, err
}

func (s holidays) Change(ctx context.Context, player int32, change func(holiday.Calendar) (holiday.Calendar, error)) (after holiday.Calendar, err error) {
	var refusal error
	err = s.quick(ctx, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error {
			var before holiday.Calendar
			b := indexed()
			b.Queue(`SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE`, player)
			readCalendar(b, player, &before)
			if err := b.send(ctx, tx); err != nil {
				return err
			}
			if after, refusal = change(before); refusal != nil || slices.Equal(before.Holidays, after.Holidays) {
				return nil //nolint:nilerr // A refusal is no failure of the store.
			}
			last := after.Holidays[len(after.Holidays)-1]
			b = &batch{}
			b.Queue(`INSERT INTO holidays (player_id, starts_at, ends_at, changes) VALUES ($1, $2, $3, $4)
				ON CONFLICT (player_id, starts_at) DO UPDATE SET ends_at = $3, changes = $4`, player, last.Start, last.End, last.Changes)
			b.Queue(`UPDATE players SET holiday_from = $2, holiday_set_at = $3, holiday_until = $4 WHERE id = $1`, player, last.Start, after.Now, last.End)
			b.Queue(checkNowSQL(`(x_id = $1 OR o_id = $1) AND check_at IS NOT NULL`), player)
			return b.send(ctx, tx)
		})
	})
	if err == nil {
		err = refusal
	}
	return after, err
}

func (s holidays) SetZone(ctx context.Context, player int32, zone string) error {
	return s.exec(ctx, `UPDATE players SET time_zone = $2 WHERE id = $1`, player, zone)
}

func (s holidays) Pause(ctx context.Context) (now, until time.Time, err error) {
	b := &batch{}
	each(b.Queue(`SELECT clock(), paused_until FROM instance`), func() {}, &now, (*zeronull.Timestamptz)(&until))
	err = s.send(ctx, b)
	return now, until, err
}

// SetPause commits the pause by itself first: it must be seen at once, however many games there are.
// A pause keeps the start of the one before if that still lasts, or if no server has swept since.
func (s holidays) SetPause(ctx context.Context, until time.Time) error {
	err := s.exec(ctx, `UPDATE instance SET pause_set_at = now, paused_until = coalesce($1, now), paused_from = CASE
			WHEN paused_until > now OR EXISTS (SELECT FROM open_games WHERE check_at < paused_until) THEN paused_from
			ELSE now END
		FROM clock() AS now`, nullIfZero(until))
	if err != nil {
		return err
	}
	return s.long(context.WithoutCancel(ctx), reportTimeout, func(ctx context.Context) error {
		_, err := s.pool.Exec(ctx, checkNowSQL(`check_at IS NOT NULL AND NOT waiting`))
		return err
	})
}
