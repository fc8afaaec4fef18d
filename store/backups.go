package store

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/backup"
)

type backups struct {
	store    *Store
	instance string
}

// Backups returns the ledger of the daily backups, given the InstanceID.
func (s *Store) Backups(instance string) backup.Ledger { return backups{s, instance} }

// unreplicated returns a batch whose commit waits for no standby. It is for notes on the
// server's upkeep, which matter most while a standby is missing.
func unreplicated() *batch {
	b := &batch{}
	b.Queue(`SELECT set_config('synchronous_commit', 'local', true)`)
	return b
}

func (s backups) Source(ctx context.Context) (backup.Source, error) {
	source, err := s.store.Source(ctx)
	if err == nil && source.Pooled {
		err = errors.New("the database's URL leads to a pooler, and pg_dump's settings would break the connections that it shares: " +
			"give this server PostgreSQL's own address")
	}
	return backup.Source{Conninfo: source.Conninfo, Password: source.Password, Major: source.Major, Home: source.Home}, err
}

func (s backups) State(ctx context.Context) (state backup.State, err error) {
	b := &batch{}
	each(b.Queue(`SELECT clock()`), func() {}, &state.Now)
	each(b.Queue(`SELECT taken_at, file, bytes, failed_at, failure, (claimed_until > clock()) IS TRUE FROM daily_backups WHERE instance = $1`, s.instance),
		func() {}, orZero(&state.TakenAt), &state.File, &state.Bytes, orZero(&state.FailedAt), &state.Failure, &state.Running)
	err = s.store.send(ctx, b)
	return state, err
}

func (s backups) Claim(ctx context.Context, lease time.Duration) (claim time.Time, err error) {
	b := unreplicated()
	each(b.Queue(`
		INSERT INTO daily_backups AS d (instance, claimed_at, claimed_until) VALUES ($1, clock(), clock() + $2::interval)
		ON CONFLICT (instance) DO UPDATE SET claimed_at = excluded.claimed_at, claimed_until = excluded.claimed_until
		WHERE (d.claimed_until > clock()) IS NOT TRUE
			AND date_trunc('day', d.taken_at, 'UTC') IS DISTINCT FROM date_trunc('day', clock(), 'UTC')
		RETURNING claimed_at`, s.instance, lease), func() {}, &claim)
	err = s.store.send(ctx, b)
	return claim, err
}

func (s backups) Renew(ctx context.Context, claim time.Time, lease time.Duration) (held bool, err error) {
	b := unreplicated()
	each(b.Queue(`UPDATE daily_backups SET claimed_until = clock() + $3::interval WHERE instance = $1 AND claimed_at = $2 RETURNING true`,
		s.instance, claim, lease), func() {}, &held)
	err = s.store.send(ctx, b)
	return held, err
}

func (s backups) Succeed(ctx context.Context, claim time.Time, file string, bytes int64) error {
	b := unreplicated()
	b.Queue(`UPDATE daily_backups SET taken_at = claimed_at, file = $3, bytes = $4, failed_at = NULL, failure = '', claimed_at = NULL, claimed_until = NULL
		WHERE instance = $1 AND claimed_at = $2`, s.instance, claim, file, bytes)
	return s.store.send(ctx, b)
}

func (s backups) Fail(ctx context.Context, claim time.Time, failure string) error {
	b := unreplicated()
	b.Queue(`UPDATE daily_backups SET failed_at = clock(), failure = $3, claimed_at = NULL, claimed_until = NULL
		WHERE instance = $1 AND claimed_at = $2`, s.instance, claim, failure)
	return s.store.send(ctx, b)
}
