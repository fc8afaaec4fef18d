package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/upkeep"
)

// standbysSQL selects the connected standbys. A role without pg_monitor sees only their names.
const standbysSQL = `SELECT coalesce(sync_state, 'sync') IN ('sync', 'quorum') AS synchronous FROM pg_stat_replication
	WHERE state IS DISTINCT FROM 'backup' AND application_name <> 'pg_basebackup'`

// Upkeep returns what the admin pages' warnings ask of the database, given the InstanceID.
func (s *Store) Upkeep(instance string) upkeep.Store { return upkeepStore{backups{s, instance}} }

type upkeepStore struct{ backups }

func (s upkeepStore) NoteStandbys(ctx context.Context, memory time.Duration) error {
	b := unreplicated()
	b.Queue(`
		INSERT INTO standbys_seen AS s (instance, standbys, seen_at) SELECT $1, count(*), clock() FROM (`+standbysSQL+`) AS connected HAVING count(*) > 0
		ON CONFLICT (instance) DO UPDATE SET standbys = excluded.standbys, seen_at = excluded.seen_at
		WHERE excluded.standbys >= s.standbys OR s.seen_at < clock() - $2::interval`, s.instance, memory)
	return s.store.send(ctx, b)
}

func (s upkeepStore) Standbys(ctx context.Context) (found upkeep.Standbys, err error) {
	b := &batch{}
	each(b.Queue(`
		SELECT count(*), count(*) FILTER (WHERE synchronous), current_setting('synchronous_standby_names'),
			ARRAY(SELECT slot_name::text FROM pg_replication_slots WHERE slot_type = 'physical' AND NOT active ORDER BY 1)
		FROM (`+standbysSQL+`) AS connected`), func() {}, &found.Connected, &found.Synchronous, &found.Names, &found.IdleSlots)
	each(b.Queue(`SELECT standbys, seen_at FROM standbys_seen WHERE instance = $1`, s.instance), func() {}, &found.Had, &found.HadAt)
	err = s.store.send(ctx, b)
	return found, err
}

func (s upkeepStore) FailingMail(ctx context.Context) (mail upkeep.FailingMail, err error) {
	b := &batch{}
	each(b.Queue(`
		SELECT count(*), coalesce((array_agg(failure ORDER BY last_failure DESC))[1], '') FROM channels AS c
		WHERE medium = 'email' AND failures > 1 AND EXISTS (SELECT FROM outbox WHERE channel_id = c.id)
			AND last_failure > (SELECT coalesce(max(last_success), '-infinity') FROM channels WHERE medium = 'email')`),
		func() {}, &mail.Addresses, &mail.Failure)
	err = s.store.send(ctx, b)
	return mail, err
}
