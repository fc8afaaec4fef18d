package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
)

const channelsSQL = `
	SELECT c.id, c.public_id, p.id, p.public_id, p.name, coalesce(p.time_zone, 'UTC'), medium, target, secret,
		coalesce(p256dh, ''), coalesce(auth, ''), token_hash, kinds, once_hash, request_hash, confirmed, dead,
		c.created_at, last_success, last_failure, coalesce(failure, ''), failures, mailed_at
	FROM channels AS c, LATERAL (SELECT * FROM players WHERE id = c.player_id LIMIT 1) AS p WHERE `

func scanChannel(row pgx.CollectableRow) (c notice.Channel, err error) {
	var token, once, request []byte
	var kinds []string
	err = row.Scan(&c.Key, &c.ID, &c.Player.Key, &c.Player.ID, &c.Player.Name, &c.Zone, &c.Medium, &c.Target, &c.Secret,
		&c.P256DH, &c.Auth, &token, &kinds, &once, &request, &c.Confirmed, &c.Off,
		&c.CreatedAt, orZero(&c.LastSuccess), orZero(&c.LastFailure), &c.Failure, &c.Failures, orZero(&c.MailedAt))
	copy(c.Token[:], token)
	copy(c.Once[:], once)
	copy(c.Request[:], request)
	for _, kind := range kinds {
		c.Kinds = append(c.Kinds, notice.Kind(kind))
	}
	return c, err
}

// readChannel queues the reading of one channel. The batch fails with pgx.ErrNoRows if there is none.
func readChannel(b *batch, c *notice.Channel, condition string, args ...any) {
	b.Queue(channelsSQL+condition, args...).Query(func(rows pgx.Rows) (err error) {
		*c, err = pgx.CollectOneRow(rows, scanChannel)
		return err
	})
}

func (s notices) Channels(ctx context.Context, player int32) (channels []notice.Channel, err error) {
	b := indexed()
	collect(b.Queue(channelsSQL+`player_id = $1 ORDER BY c.id`, player), &channels, scanChannel)
	err = s.send(ctx, b)
	return channels, err
}

func (s notices) Channel(ctx context.Context, id string) (c notice.Channel, err error) {
	b := indexed()
	readChannel(b, &c, `c.public_id = $1`, id)
	err = s.send(ctx, b)
	return c, err
}

func (s notices) SaveChannel(ctx context.Context, c notice.Channel, most int) (saved notice.Channel, err error) {
	var token []byte
	if c.Medium == notice.Push {
		token = c.Token[:]
	}
	var kinds []string
	for _, kind := range c.Kinds {
		kinds = append(kinds, string(kind))
	}
	defer s.wakeOutbox()
	err = s.changeAccount(ctx, func(b *batch) {
		b.Queue(`
			WITH c AS (
				INSERT INTO channels (player_id, medium, target, public_id, secret, p256dh, auth, token_hash, kinds, once_hash, request_hash, confirmed)
				SELECT $1::integer, $2::text, $3::text, $4, $5, $6, $7, $8::bytea, $9, $10, $11, $12
				WHERE $13::integer > (SELECT count(*) FROM channels WHERE player_id = $1 AND (medium, target) <> ($2, $3))
					AND ($8 IS NULL OR EXISTS (SELECT FROM tokens WHERE hash = $8))
				ON CONFLICT (player_id, medium, target) DO UPDATE SET dead = false,
					(p256dh, auth, token_hash, kinds, once_hash, request_hash) =
					(excluded.p256dh, excluded.auth, excluded.token_hash, excluded.kinds, excluded.once_hash, excluded.request_hash)
				RETURNING id, confirmed)
			INSERT INTO outbox (channel_id, kind) SELECT id, 'confirmation' FROM c WHERE NOT confirmed`,
			c.Player.Key, string(c.Medium), c.Target, c.ID, c.Secret, zeronull.Text(c.P256DH), zeronull.Text(c.Auth), token, kinds,
			c.Once[:], c.Request[:], c.Confirmed, most)
		readChannel(b, &saved, `(player_id, medium, target) = ($1, $2, $3)`, c.Player.Key, string(c.Medium), c.Target)
	}, `SELECT FROM players WHERE id = $1 AND NOT deleted FOR NO KEY UPDATE`, c.Player.Key)
	if domain.CodeOf(err) == domain.CodeNotFound {
		err = domain.ErrConflict
	}
	return saved, err
}

// deleteChannelsSQL removes the channels that meet a condition, with all that waits for them.
func deleteChannelsSQL(condition string) string {
	return `WITH c AS (DELETE FROM channels WHERE ` + condition + ` RETURNING id)
		DELETE FROM outbox WHERE channel_id = ANY(ARRAY(TABLE c))`
}

func (s notices) DeleteChannel(ctx context.Context, player int32, id string) error {
	return s.exec(ctx, deleteChannelsSQL(`player_id = $1 AND public_id = $2`), player, id)
}

func (s notices) ConfirmChannel(ctx context.Context, channel int64) error {
	return s.exec(ctx, `UPDATE channels SET confirmed = true, dead = false WHERE id = $1 AND NOT confirmed`, channel)
}

func (s notices) NoteTest(ctx context.Context, channel int64, failure string) error {
	if failure == "" {
		return s.exec(ctx, `UPDATE channels SET last_success = clock(), failures = 0, dead = false WHERE id = $1`, channel)
	}
	return s.exec(ctx, `UPDATE channels SET last_failure = clock(), failures = failures + 1, failure = $2 WHERE id = $1`, channel, failure)
}

func (s notices) QueueReset(ctx context.Context, channel int64) error {
	defer s.wakeOutbox()
	return s.exec(ctx, `INSERT INTO outbox (channel_id, kind) VALUES ($1, 'password_reset')`, channel)
}

func (s notices) SetResetCode(ctx context.Context, channel int64, code domain.Digest, validFor time.Duration) error {
	return s.exec(ctx, `UPDATE channels SET reset_hash = $2, reset_expires = clock() + $3::interval WHERE id = $1`, channel, code[:], validFor)
}

func (s notices) Spend(ctx context.Context, key domain.Digest, most int, window time.Duration) (wait time.Duration, err error) {
	b := &batch{}
	each(b.Queue(`
		INSERT INTO quotas AS q (key_hash, used, ends_at) VALUES ($1, 1, clock() + $3::interval)
		ON CONFLICT (key_hash) DO UPDATE SET
			used = CASE WHEN q.ends_at <= excluded.ends_at - $3 THEN 1 ELSE least(q.used, $2::integer) + 1 END,
			ends_at = CASE WHEN q.ends_at <= excluded.ends_at - $3 THEN excluded.ends_at ELSE q.ends_at END
		RETURNING CASE WHEN used > $2 THEN greatest(ends_at - clock(), '1 second') ELSE '0' END`, key[:], most, window), func() {}, &wait)
	err = s.send(ctx, b)
	return wait, err
}

func (s notices) PushKeys(ctx context.Context, generate func() (notice.PushKeys, error)) (keys notice.PushKeys, err error) {
	b := &batch{}
	each(b.Queue(`SELECT push_public_key, push_private_key FROM instance WHERE push_public_key IS NOT NULL`), func() {}, &keys.Public, &keys.Private)
	if err := s.send(ctx, b); err != nil || keys.Public != "" {
		return keys, err
	}
	if keys, err = generate(); err != nil {
		return keys, err
	}
	b = &batch{} // Of servers that do this at once, the first one's keys stay.
	each(b.Queue(`UPDATE instance SET push_public_key = coalesce(push_public_key, $1), push_private_key = coalesce(push_private_key, $2)
		RETURNING push_public_key, push_private_key`, keys.Public, keys.Private), func() {}, &keys.Public, &keys.Private)
	err = s.send(ctx, b)
	return keys, err
}
