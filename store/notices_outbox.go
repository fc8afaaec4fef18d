package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/notice"
)

func (s notices) Queued() <-chan struct{} { return s.queued }

// Claim steps through the index from one channel's first row to the next one's, so that
// a channel's backlog does not make it slower.
func (s notices) Claim(ctx context.Context, most int, lease time.Duration, mail bool) (channels []int64, lag time.Duration, err error) {
	b := indexed()
	each(b.Queue(`
		WITH RECURSIVE heads AS (
			(SELECT channel_id, due_at FROM outbox ORDER BY channel_id, due_at LIMIT 1)
			UNION ALL
			SELECT next.* FROM heads, LATERAL (
				SELECT channel_id, due_at FROM outbox WHERE channel_id > heads.channel_id ORDER BY channel_id, due_at LIMIT 1) AS next),
		due AS (
			SELECT c.*, due_at FROM heads, LATERAL (
				SELECT id, rest_until, failures FROM channels WHERE id = channel_id AND (medium <> 'email' OR $3::boolean) LIMIT 1) AS c
			WHERE due_at <= (SELECT clock())),
		claimed AS (
			UPDATE channels SET rest_until = clock() + $2::interval WHERE id = ANY(ARRAY(
				SELECT id FROM channels WHERE rest_until <= (SELECT clock()) AND id = ANY(ARRAY(
					SELECT id FROM due WHERE rest_until <= (SELECT clock()) ORDER BY greatest(due_at, rest_until) LIMIT $1::integer))
				FOR NO KEY UPDATE SKIP LOCKED))
			RETURNING id)
		SELECT ARRAY(TABLE claimed), coalesce((SELECT clock() - min(due_at) FROM due WHERE failures = 0), '0')`,
		most, lease, mail), func() {}, &channels, &lag)
	err = s.send(ctx, b)
	return channels, lag, err
}

func (s notices) Load(ctx context.Context, channel int64, most int) (loaded notice.Batch, err error) {
	b := indexed()
	each(b.Queue(`SELECT clock()`), func() {}, &loaded.Now)
	readChannel(b, &loaded.Channel, `c.id = $1`, channel)
	collect(b.Queue(`
		SELECT id, kind, coalesce(game_id, 0), coalesce(seq, 0), coalesce(tournament_id, ''), coalesce(wording, ''),
			created_at, due_at, failures, first_failure
		FROM outbox WHERE channel_id = $1 ORDER BY due_at > (SELECT clock()), id LIMIT $2::integer`, channel, most),
		&loaded.Items, func(row pgx.CollectableRow) (i notice.Item, err error) {
			err = row.Scan(&i.Key, &i.Kind, &i.Game, &i.Seq, &i.TournamentID, &i.Wording, &i.CreatedAt, &i.DueAt, &i.Failures, orZero(&i.FirstFailure))
			return i, err
		})
	err = s.send(ctx, b)
	return loaded, err
}

func (s notices) Settle(ctx context.Context, done notice.Settlement) error {
	c := done.Channel
	b := indexed()
	b.Queue(`UPDATE channels SET rest_until = $2, last_success = greatest(last_success, $3), last_failure = greatest(last_failure, $4),
			failure = coalesce(nullif($5, ''), failure), failures = $6, mailed_at = $7, dead = dead OR $8 WHERE id = $1`,
		c.Key, done.RestUntil, nullIfZero(c.LastSuccess), nullIfZero(c.LastFailure), c.Failure, c.Failures, nullIfZero(c.MailedAt), done.Dead != nil)
	b.Queue(`DELETE FROM outbox WHERE id = ANY($1::bigint[])`, done.Done)
	for _, item := range done.Later {
		b.Queue(`UPDATE outbox SET due_at = $2, failures = $3, first_failure = $4 WHERE id = $1`,
			item.Key, item.DueAt, item.Failures, nullIfZero(item.FirstFailure))
	}
	if done.Dead != nil {
		b.Queue(`DELETE FROM outbox WHERE channel_id = $1`, c.Key)
		queueNotices(b, []notice.Event{*done.Dead}, nil)
	}
	if done.Delete {
		b.Queue(`DELETE FROM channels WHERE id = $1`, c.Key)
	}
	return s.send(ctx, b)
}

func (s notices) Purge(ctx context.Context, unconfirmedLife time.Duration) error {
	b := bulk()
	b.Queue(`DELETE FROM channels WHERE NOT confirmed AND created_at < (SELECT clock()) - $1::interval`, unconfirmedLife)
	b.Queue(`DELETE FROM outbox AS o WHERE created_at < (SELECT clock()) - $1::interval
		OR NOT EXISTS (SELECT FROM channels WHERE id = o.channel_id)`, notice.Life)
	b.Queue(`DELETE FROM notices WHERE created_at < (SELECT clock()) - $1::interval`, notice.Life)
	b.Queue(`DELETE FROM quotas WHERE ends_at < (SELECT clock())`)
	return s.long(ctx, reportTimeout, func(ctx context.Context) error { return b.send(ctx, s.pool) })
}
