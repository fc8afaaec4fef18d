package app

import (
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/upkeep"
	"github.com/tictactoe/tictactoe/store"
)

const namespace = "tictactoe"

// metrics serves a server's figures to Prometheus, and is told of each request.
type metrics struct {
	http.Handler
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

// newMetrics returns the metrics of one server. Reading them asks nothing of the database.
func newMetrics(service *domain.Service, db *store.Store, outbox *notice.Worker, tournaments *tournament.Service, watch *upkeep.Service) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	counter := func(name, help string, read func() float64) {
		factory.NewCounterFunc(prometheus.CounterOpts{Namespace: namespace, Name: name, Help: help}, read)
	}
	gauge := func(name, help string, read func() float64) {
		factory.NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help}, read)
	}
	counter("moves_total", "Marks stored.", func() float64 { return float64(service.Stats().Moves) })
	counter("games_ended_total", "Games ended.", func() float64 { return float64(service.Stats().Endings) })
	counter("tournament_computations_total", "Times that a tournament was computed anew.",
		func() float64 { return float64(tournaments.Computations()) })
	gauge("streams", "Open event streams.", func() float64 { return float64(service.Stats().Streams) })
	gauge("searches", "Searches that run or wait.", func() float64 { return float64(service.Stats().Searches) })
	gauge("sweeper_lag_seconds", "How long ago every deadline that had passed was enforced.",
		func() float64 { return service.Stats().SweeperLag.Seconds() })
	gauge("outbox_lag_seconds", "How long the oldest due notice of a working channel has waited.",
		func() float64 { return outbox.Lag().Seconds() })
	gauge("pool_max_connections", "The pool's size.", func() float64 { return float64(db.PoolStats().Max) })
	gauge("pool_used_connections", "Connections in use.", func() float64 { return float64(db.PoolStats().InUse) })
	gauge("pool_idle_connections", "Connections open and unused.", func() float64 { return float64(db.PoolStats().Idle) })
	counter("pool_wait_seconds_total", "Time spent waiting for a connection.", func() float64 { return db.PoolStats().Waited.Seconds() })
	gauge("backup_age_seconds", "The age of the last daily backup by any server; +Inf if there is none.", func() float64 {
		if b := watch.Backups(); !b.TakenAt.IsZero() {
			return b.Now.Sub(b.TakenAt).Seconds()
		}
		return math.Inf(1)
	})
	gauge("backup_failed", "1 if the last attempt at a daily backup failed.", func() float64 { return oneIf(watch.Backups().Failure != "") })
	if db.Replica().Configured {
		gauge("replica_up", "1 while the standby takes reads.", func() float64 { return oneIf(db.Replica().Problem == "") })
		gauge("replica_lag_seconds", "How far the standby is behind.", func() float64 { return db.Replica().Lag.Seconds() })
		counter("replica_reads_total", "Reads that the standby took.", func() float64 { return float64(db.Replica().Reads) })
		counter("replica_fallbacks_total", "Reads for the standby that the primary took.", func() float64 { return float64(db.Replica().Fallbacks) })
	}
	return &metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: factory.NewCounterVec(prometheus.CounterOpts{Namespace: namespace, Name: "requests_total", Help: "Requests answered."},
			[]string{"method", "route", "status"}),
		durations: factory.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: namespace, Name: "request_duration_seconds", Help: "Time to answer; for a stream, how long it was open.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 3, 10),
		}, []string{"method", "route"}),
	}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Observe counts a request. The route is a pattern, or "" for a request that matched none.
func (m *metrics) Observe(method, route string, status int, took time.Duration) {
	if route == "" {
		method, route = "other", "none" // Clients must not be able to make up series.
	}
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(method, route).Observe(took.Seconds())
}
