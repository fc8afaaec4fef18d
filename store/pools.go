package store

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// A lane uses one connection at a time. The other places are for broken ones,
	// which take up to 15 s to close.
	writerPlaces = 4 * 8
)

// laneSettings are those of indexed and of transact, for a connection that keeps them.
var laneSettings = map[string]string{
	"enable_seqscan": "off", "plan_cache_mode": "force_generic_plan", "jit": "off",
	"idle_in_transaction_session_timeout": frozenServerTimeout,
}

// pools are a server's connections.
type pools struct {
	pool *pgxpool.Pool
	// writers has a connection for each lane, so that no read can keep a move waiting.
	writers *pgxpool.Pool
	// lookups serves what moves and the sweeper must read, such as tokens.
	lookups *pgxpool.Pool
	// probe is the one connection that Ping uses.
	probe *pgxpool.Pool
	// direct says that no pooler stands before the database, so that the writers
	// could be given their settings once, on connecting.
	direct bool
	// failedAt is when the database last failed an operation.
	failedAt atomic.Pointer[time.Time]
}

func (p *pools) open(ctx context.Context, url string, timeout time.Duration) error {
	cfg, err := parseURL(url, timeout)
	if err != nil {
		return err
	}
	if p.direct, err = isDirect(ctx, cfg.ConnConfig); err != nil {
		return fmt.Errorf("cannot reach the database: %w", err)
	}
	if !p.direct && !strings.Contains(url, "default_query_exec_mode") {
		// A named statement stays on a connection that the pooler lends to others.
		cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	cfg.ShouldPing = p.mayBeDead
	sized := func(connections int32) *pgxpool.Config {
		small := cfg.Copy()
		small.MinConns, small.MinIdleConns, small.MaxConns = 0, 0, connections
		return small
	}
	if p.pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), cfg); err != nil {
		return err
	}
	if p.probe, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), sized(1)); err != nil {
		return err
	}
	if p.lookups, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), sized(max(2, cfg.MaxConns/4))); err != nil {
		return err
	}
	writers := sized(writerPlaces)
	if p.direct {
		maps.Copy(writers.ConnConfig.RuntimeParams, laneSettings)
	}
	p.writers, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), writers)
	return err
}

func (p *pools) noteFailure() { p.failedAt.Store(new(time.Now())) }

// mayBeDead reports whether a connection must be tried before it is used: it has been
// idle for long, or since before a failure, which seldom takes one connection alone.
func (p *pools) mayBeDead(_ context.Context, conn pgxpool.ShouldPingParams) bool {
	failedAt := p.failedAt.Load()
	return conn.IdleDuration > time.Second || failedAt != nil && conn.IdleDuration >= time.Since(*failedAt)
}

// isDirect reports whether no pooler stands before the database. A pooler makes
// up the process id that it tells its clients.
func isDirect(ctx context.Context, cfg *pgx.ConnConfig) (direct bool, err error) {
	conn, err := pgx.ConnectConfig(ctx, cfg)
	if err != nil {
		return false, err
	}
	defer func() { _ = conn.Close(ctx) }()
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid() = $1::bigint`, pgx.QueryExecModeExec, int64(conn.PgConn().PID())).Scan(&direct)
	return direct, err
}

func (p *pools) each(do func(*pgxpool.Pool)) {
	for _, pool := range [...]*pgxpool.Pool{p.pool, p.writers, p.lookups, p.probe} {
		if pool != nil {
			do(pool)
		}
	}
}

// startLane queues whatever a writer's connection lacks of laneSettings.
func (p *pools) startLane(b *batch) *batch {
	if !p.direct {
		b.Queue(indexedSQL + `, set_config('idle_in_transaction_session_timeout', '` + frozenServerTimeout + `', true)`)
	}
	return b
}
