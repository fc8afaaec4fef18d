// Package httpapi serves a domain.Service as JSON routes, and the OpenAPI
// document that describes them.
//
// It may import domain and the packages under internal, but not store.
package httpapi

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/upload"
	"github.com/tictactoe/tictactoe/internal/wire"
	"github.com/tictactoe/tictactoe/internal/wiring"
)

// Config is what the routes work with.
type Config struct {
	Service *domain.Service
	// Ready reports whether the database answers.
	Ready   func(context.Context) error
	Logger  *slog.Logger // slog.Default if nil
	Version string
	// Private makes every read of games and players need a log-in.
	Private bool
	// TrustedProxies are the addresses and networks whose X-Forwarded-For is believed.
	TrustedProxies []string
	// Pages, if set, are served beside the routes.
	Pages Pages
	// Metrics, if set, is told of each request, and answers /metrics.
	Metrics Metrics
	// Parts are what this project's own server shares with its pages. Other programs leave
	// it nil, and then have no settings, blocks, holidays or notices, and cannot delete imported games.
	Parts *wiring.Parts
}

// Metrics counts requests, and serves what it counted.
type Metrics interface {
	http.Handler
	Observe(method, route string, status int, took time.Duration)
}

// Pages are routes for browsers. They share the API's log, recovery and trusted proxies.
type Pages interface {
	Mount(router gin.IRoutes)
	// NotFound answers a browser that asks for an address with no route.
	NotFound(c *gin.Context)
}

// API is the handler of all routes.
type API struct {
	cfg         Config
	service     *domain.Service
	engine      *gin.Engine
	routes      []string
	parts       *wiring.Parts
	wholeTables *limit.Pool
	rosters     *limit.Pool

	heartbeat time.Duration
	stopping  context.Context
	stop      context.CancelFunc
}

var releaseMode sync.Once

// New returns the handler.
func New(cfg Config) (*API, error) {
	releaseMode.Do(func() { gin.SetMode(gin.ReleaseMode) })
	if cfg.Logger == nil {
		cfg.Logger = slog.Default()
	}
	a := &API{cfg: cfg, service: cfg.Service, engine: gin.New(), heartbeat: heartbeatInterval}
	if a.parts = cfg.Parts; a.parts == nil {
		a.parts = &wiring.Parts{Gate: access.NewGate(cfg.Service, cfg.Private, access.Cookies{}), Uploads: upload.NewSpool()}
		if cfg.Service != nil {
			hooks := domain.Extend(cfg.Service)
			a.parts.Challenges.Games, a.parts.Computer, a.parts.Reviews = hooks, hooks.Computer, hooks.Reviews
		}
	}
	a.wholeTables = limit.NewPool(limit.Size{Places: 8, Share: 2, Queue: 200, Patience: time.Minute}, "The server is busy with other tables. Try again shortly.")
	a.rosters = limit.NewPool(limit.Size{Places: 8, Share: 1, Queue: 100, Patience: 30 * time.Second}, "The server is busy with other class lists. Try again shortly.")
	a.stopping, a.stop = context.WithCancel(context.Background())
	a.engine.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := a.engine.SetTrustedProxies(cfg.TrustedProxies); err != nil {
		return nil, fmt.Errorf("trusted proxies: %w", err)
	}
	a.engine.HandleMethodNotAllowed = true
	a.engine.RedirectTrailingSlash = false
	a.engine.Use(dropForwardedPorts, a.observe, a.open, a.recoverPanic)
	a.engine.NoRoute(func(c *gin.Context) {
		if !a.answerBrowser(c) {
			fail(c, domain.Errorf(domain.CodeNotFound, "There is no such route. /openapi.json lists them."))
		}
	})
	a.engine.NoMethod(func(c *gin.Context) {
		if !a.answerBrowser(c) {
			fail(c, domain.Errorf(wire.CodeMethodNotAllowed, "This route takes %s.", c.Writer.Header().Get("Allow")))
		}
	})
	a.addRoutes()
	if cfg.Pages != nil {
		cfg.Pages.Mount(a.engine)
	}
	return a, nil
}

// answerBrowser answers with a page if the request is a browser's, and reports whether it was.
func (a *API) answerBrowser(c *gin.Context) bool {
	browser := a.cfg.Pages != nil && c.Request.Method == http.MethodGet && strings.Contains(c.GetHeader("Accept"), "text/html")
	if browser {
		a.cfg.Pages.NotFound(c)
	}
	return browser
}

// ServeHTTP routes a HEAD request as a GET, of which net/http then drops the body.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead && !streamed(r.URL.Path) {
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
	}
	a.engine.ServeHTTP(w, r)
}

// streamed reports whether an address has an answer too long to make for its headers alone.
func streamed(address string) bool {
	events, _ := path.Match("/v1/games/*/events", address)
	return events || address == "/v1/me/events" || address == "/v1/export"
}

// Routes lists the routes that the OpenAPI document describes, as "GET /v1/games/:id".
func (a *API) Routes() []string { return a.routes }

// EndStreams ends all event streams, now and later. http.Server.Shutdown waits
// for them otherwise: give this to its RegisterOnShutdown.
func (a *API) EndStreams() { a.stop() }
