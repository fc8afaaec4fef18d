package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// replica is a standby that takes the reads which may lag.
type replica struct {
	pool *pgxpool.Pool
	// probe is the one connection of watch, so that a busy pool is not taken for an outage.
	probe  *pgxpool.Pool
	logger *slog.Logger
	// server and started make this server's heartbeats.
	server  string
	started time.Time

	reads, fallbacks atomic.Int64
	watching         sync.WaitGroup
	stopWatching     context.CancelFunc

	mu      sync.Mutex
	problem error
	lag     time.Duration
	// fit ends when a problem is found, and with it the reads that are under way.
	fit    context.Context
	endFit context.CancelFunc
	// restUntil keeps reads away for a while after one has failed.
	restUntil time.Time
}

// ReplicaState describes the standby of Config.ReplicaURL.
type ReplicaState struct {
	// Configured is false if there is none.
	Configured bool
	// Problem says why it takes no reads, as in "it does not answer". It is empty if it does.
	Problem string
	// Lag is how far it is known to be behind, to half a second.
	Lag time.Duration
	// Reads counts the queries that it answered, and Fallbacks those that the primary took in its place.
	Reads, Fallbacks int64
}

// Replica returns the standby's state as it was last seen. It asks nothing of a database.
func (s *Store) Replica() ReplicaState {
	r := s.replica
	if r == nil {
		return ReplicaState{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	state := ReplicaState{Configured: true, Lag: r.lag, Reads: r.reads.Load(), Fallbacks: r.fallbacks.Load()}
	if r.problem != nil {
		state.Problem = r.problem.Error()
	}
	return state
}

// openReplica makes no connection, so the standby may be down.
func openReplica(ctx context.Context, cfg Config) (*replica, error) {
	pool, err := parseURL(cfg.ReplicaURL, defaultTimeout)
	if err != nil {
		return nil, fmt.Errorf("the replica: %w", err)
	}
	if conn := pool.ConnConfig; conn.ValidateConnect != nil { // The URL names several hosts, or is copied from one that does.
		conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPreferStandby
	}
	if !strings.Contains(cfg.ReplicaURL, "default_query_exec_mode") { // This is safe behind a pooler too.
		pool.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	probe := pool.Copy()
	probe.MinConns, probe.MinIdleConns, probe.MaxConns = 0, 0, 1
	r := &replica{logger: cmp.Or(cfg.Logger, slog.Default()), server: rand.Text(), started: time.Now(), problem: errUntried}
	if r.pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), pool); err != nil {
		return nil, err
	}
	if r.probe, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), probe); err != nil {
		r.pool.Close()
		return nil, err
	}
	return r, nil
}

// close does not wait for the connections, which take up to 15 s to close if the standby hangs.
func (r *replica) close() {
	if r.stopWatching != nil {
		r.stopWatching()
	}
	r.watching.Wait()
	go r.pool.Close()
	go r.probe.Close()
}
