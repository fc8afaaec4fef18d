package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A standby that shows one of this server's heartbeats has all that the primary had committed
// before it, the schema included. That holds whether the primary is busy or idle, and needs no
// two clocks to agree. Positions in the log could not tell a standby of a former primary from a good one.
const (
	maxLag            = 5 * time.Second
	heartbeatInterval = 500 * time.Millisecond
	probeTimeout      = time.Second
	undefinedTable    = "42P01"
)

// These are the values of ReplicaState.Problem.
var (
	errUntried   = errors.New("it has not been tried yet")
	errSilent    = errors.New("it does not answer")
	errPromoted  = errors.New("it is not a standby, or was promoted")
	errOldSchema = errors.New("it has an older schema, or follows another database")
	errStranger  = errors.New("it is behind since this server started, or follows another database")
	errBehind    = fmt.Errorf("it is more than %.0f s behind", maxLag.Seconds())
)

// watch keeps the standby's state up to date until close.
func (r *replica) watch(ctx context.Context, primary *pgxpool.Pool) {
	if r.stopWatching != nil {
		return
	}
	ctx, r.stopWatching = context.WithCancel(context.WithoutCancel(ctx))
	r.watching.Go(func() {
		var shown time.Duration
		for ctx.Err() == nil {
			sent := time.Since(r.started)
			if err := r.beat(ctx, primary, sent); err != nil {
				r.logger.DebugContext(ctx, "cannot write a heartbeat for the replica", "error", err)
			}
			select {
			case <-ctx.Done():
			case <-time.After(heartbeatInterval):
			}
			if err := r.look(ctx, &shown); ctx.Err() == nil {
				r.note(ctx, sent-shown, err)
			}
		}
	})
}

// beat waits for no disk and no synchronous standby: a lost heartbeat costs nothing.
func (r *replica) beat(ctx context.Context, primary *pgxpool.Pool, uptime time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	b := &batch{}
	b.Queue(`SELECT set_config('synchronous_commit', 'off', true)`)
	b.Queue(`INSERT INTO heartbeats (server, uptime) VALUES ($1, $2)
		ON CONFLICT (server) DO UPDATE SET uptime = excluded.uptime, written_at = DEFAULT`, r.server, int64(uptime))
	b.Queue(`DELETE FROM heartbeats WHERE written_at < now() - interval '1 hour'`)
	return b.send(ctx, primary)
}

func (r *replica) look(ctx context.Context, shown *time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return r.guarded(shown).send(ctx, r.probe)
}

// guarded returns a batch that fails unless the connection which runs it leads to a standby that is
// close enough behind. It sets shown to the heartbeat that it finds. It waits only briefly for locks,
// which a standby holds while it replays a migration.
func (r *replica) guarded(shown *time.Duration) *batch {
	b := &batch{}
	b.Queue(`SELECT set_config('lock_timeout', '500ms', true)`)
	b.Queue(`SELECT pg_is_in_recovery(), (SELECT uptime FROM heartbeats WHERE server = $1)`, r.server).QueryRow(func(row pgx.Row) error {
		var standby bool
		var uptime *int64
		switch err := row.Scan(&standby, &uptime); {
		case err != nil:
			return err
		case !standby:
			return errPromoted
		case uptime == nil:
			return errStranger
		}
		if *shown = time.Duration(*uptime); time.Since(r.started)-*shown > maxLag {
			return errBehind
		}
		return nil
	})
	return b
}

// note records what a look found, and logs each change.
func (r *replica) note(ctx context.Context, lag time.Duration, err error) {
	problem := problemOf(err)
	if problem != nil && !errors.Is(problem, errSilent) {
		r.probe.Reset() // The URL may lead to a better host by now.
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.problem
	r.problem, r.lag = problem, lag
	switch {
	case errors.Is(problem, before):
	case problem == nil:
		r.fit, r.endFit = context.WithCancel(ctx)
		r.logger.InfoContext(ctx, "the replica takes reads")
	default:
		if before == nil {
			r.endFit()
			r.pool.Reset()
		}
		r.logger.WarnContext(ctx, "the replica takes no reads", "error", err)
	}
}

func problemOf(err error) error {
	switch {
	case err == nil, errors.Is(err, errPromoted), errors.Is(err, errStranger), errors.Is(err, errBehind):
		return err
	case sqlState(err) == undefinedTable:
		return errOldSchema
	}
	return errSilent
}
