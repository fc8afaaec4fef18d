// Package app wires the store, the service and the routes into a running
// server, for the serve command and for tests of the whole program.
//
// It may import every layer, and only commands, tools and tests import it.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/httpapi"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/admin"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/challenge"
	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/directory"
	"github.com/tictactoe/tictactoe/internal/engine"
	"github.com/tictactoe/tictactoe/internal/holiday"
	"github.com/tictactoe/tictactoe/internal/imports"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/notice/send"
	"github.com/tictactoe/tictactoe/internal/practice"
	"github.com/tictactoe/tictactoe/internal/sso"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/upload"
	"github.com/tictactoe/tictactoe/internal/web"
	"github.com/tictactoe/tictactoe/internal/wiring"
	"github.com/tictactoe/tictactoe/store"
)

// Config is a server's settings.
type Config struct {
	Listen      string
	DatabaseURL string
	ReplicaURL  string
	Version     string
	Logger      *slog.Logger
	// DatabaseTimeout, unless zero, replaces the time limits on an ordinary operation and on looking up a new token.
	DatabaseTimeout time.Duration
	// ThinkTime is that of the engine.
	ThinkTime time.Duration

	// These are the fields of the same names in domain.Config and httpapi.Config.
	InviteCode     string
	RateLimit      int
	Searches       int
	MaxStreams     int
	Private        bool
	TrustedProxies []string

	// OIDC names the provider through which players may log in, if there is one.
	OIDC sso.Config

	// BackupDir gets a backup each day, if it is set.
	BackupDir string
	// PrivateDatabase is the one at DatabaseURL, or nil if that is the operator's own.
	PrivateDatabase *localpg.DB

	// Clubs says who may found one: "anyone" or "admins". By default it is admins if there is an InviteCode or the server is Private.
	Clubs string

	// These are those of send.Config. PublicURL is by default the address that is served.
	PublicURL, SMTPURL, MailFrom string
	NoticeNetworks               []string

	// With an HTTPS.Domain, PublicURL is by default that domain.
	HTTPS HTTPS
	// CORSOrigins are the origins whose pages may call the API. "*" stands for all.
	CORSOrigins []string
}

// Server is a running server.
type Server struct {
	servers []*http.Server
	api     *httpapi.API
	store   *store.Store
	failed  chan error

	// The last two ports are nil without HTTPS.
	listener, secure, redirecting net.Listener

	jobs     sync.WaitGroup
	stopJobs context.CancelFunc
}

// OpenStore connects to the database and migrates it.
func OpenStore(ctx context.Context, url string) (*store.Store, error) {
	return openStore(ctx, store.Config{URL: url})
}

func openStore(ctx context.Context, cfg store.Config) (*store.Store, error) {
	db, err := store.Open(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := db.Migrate(ctx); err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot migrate: %w", err)
	}
	return db, nil
}

// NewService returns the service on a store.
func NewService(db *store.Store, cfg Config) *domain.Service {
	service := domain.NewService(domain.Config{
		Games: db, Players: db, Accounts: db, Deadlines: db, Events: db, Tables: db, Explorer: db, Imports: db, Voids: db,
		Engine: engine.Engine{ThinkTime: cfg.ThinkTime}, Searches: cfg.Searches,
		InviteCode: cfg.InviteCode, RateLimit: cfg.RateLimit, MaxStreams: cfg.MaxStreams, Logger: cfg.Logger,
	})
	domain.Extend(service).Reviews.KeepIn(db.Reviews())
	domain.Extend(service).Accounts.NewTokenTimeout = cfg.DatabaseTimeout
	return service
}

// NewClubs returns the service for clubs.
func NewClubs(db *store.Store, service *domain.Service, cfg Config) club.Service {
	accounts := domain.Extend(service).Accounts
	return club.Service{
		Store: db.Clubs(), Accounts: accounts, Tables: leaderboard.New(db, accounts),
		AdminsOnly: cfg.Clubs == "admins" || cfg.Clubs == "" && (accounts.NeedsInvite() || cfg.Private),
	}
}

// NewAdmin returns the service for the operator and admins.
func NewAdmin(db *store.Store, service *domain.Service) admin.Service {
	return admin.Service{Games: service, Store: db.Admins(), Holidays: holiday.Service{Store: db.Holidays()}}
}

// Start migrates the database and serves until Shutdown. ctx bounds only the start.
func Start(ctx context.Context, cfg Config) (*Server, error) {
	if cfg.Logger == nil {
		cfg.Logger = slog.Default()
	}
	if cfg.HTTPS.Domain != "" {
		cfg.PublicURL = cmp.Or(cfg.PublicURL, "https://"+cfg.HTTPS.Domain)
	}
	db, err := openStore(ctx, store.Config{URL: cfg.DatabaseURL, ReplicaURL: cfg.ReplicaURL, Timeout: cfg.DatabaseTimeout, Logger: cfg.Logger})
	if err != nil {
		return nil, err
	}
	s := &Server{store: db, failed: make(chan error, 3)}
	if err := s.listen(ctx, cfg); err != nil {
		db.Close()
		return nil, err
	}
	if err := s.serve(ctx, cfg); err != nil {
		db.Close()
		return nil, errors.Join(err, s.closePorts())
	}
	return s, nil
}

func (s *Server) serve(ctx context.Context, cfg Config) (err error) {
	service := NewService(s.store, cfg)
	instance, err := s.store.InstanceID(ctx)
	if err != nil {
		return err
	}
	sender, err := send.New(send.Config{
		PublicURL: cmp.Or(cfg.PublicURL, s.URL()), SMTPURL: cfg.SMTPURL, MailFrom: cfg.MailFrom, NoticeNetworks: cfg.NoticeNetworks,
	}, s.store.Notices())
	if err != nil {
		return err
	}
	hooks, worker := domain.Extend(service), notice.NewWorker(s.store.Notices(), sender, limit.NewRates(cfg.RateLimit), cfg.Logger)
	parts := &wiring.Parts{
		Gate:        access.NewGate(service, cfg.Private, access.Cookies{Instance: instance}),
		Uploads:     upload.NewSpool(),
		Imports:     imports.Service{Store: s.store.Imports()},
		Agenda:      catalog.NewAgenda(s.store.Catalog(), cfg.Logger),
		Practice:    practice.New(service),
		Directory:   directory.New(s.store.Directory()),
		Challenges:  challenge.Service{Store: s.store.Challenges(), Games: hooks},
		Holidays:    holiday.Service{Store: s.store.Holidays()},
		Clubs:       NewClubs(s.store, service, cfg),
		Admin:       NewAdmin(s.store, service),
		Tournaments: tournament.New(s.store.Tournaments(), service, cfg.Logger),
		Notices:     &notice.Service{Store: s.store.Notices(), Sender: sender, Accounts: hooks.Accounts},
		Computer:    hooks.Computer,
		Reviews:     hooks.Reviews,
	}
	if parts.SSO, err = sso.New(cfg.OIDC, s.store.Identities(), hooks.Accounts); err != nil {
		return err
	}
	var upkeepJobs []func(context.Context)
	if parts.Upkeep, upkeepJobs, err = s.newUpkeep(ctx, cfg, instance, worker); err != nil {
		return err
	}
	hooks.OnWarning(parts.Notices)
	pages := web.New(web.Config{Service: service, Parts: parts, Private: cfg.Private, InviteCode: strings.TrimSpace(cfg.InviteCode), Document: httpapi.Document})
	s.api, err = httpapi.New(httpapi.Config{
		Service: service, Parts: parts, Ready: s.store.Ping, Logger: cfg.Logger, Version: cfg.Version,
		Private: cfg.Private, TrustedProxies: cfg.TrustedProxies, Metrics: newMetrics(service, s.store, worker, parts.Tournaments, parts.Upkeep),
		Pages: pages,
	})
	if err != nil {
		return err
	}
	ctx, s.stopJobs = context.WithCancel(context.WithoutCancel(ctx))
	s.jobs.Go(func() { service.Run(ctx) })
	s.jobs.Go(func() { parts.Admin.WatchRenames(ctx) })
	s.jobs.Go(func() { parts.Tournaments.Run(ctx) })
	for _, job := range upkeepJobs {
		s.jobs.Go(func() { job(ctx) })
	}
	s.jobs.Go(func() { checkProvider(ctx, parts.SSO, cfg.Logger) })
	s.jobs.Go(func() {
		defer sender.Close()
		worker.Run(ctx)
	})
	handler := allowOrigins(cfg.CORSOrigins, s.api)
	plain := s.answer(s.listener, handler, cfg.Logger, slog.LevelWarn)
	plain.RegisterOnShutdown(s.api.EndStreams)
	plain.RegisterOnShutdown(pages.EndStreams)
	if cfg.HTTPS.Domain != "" {
		s.answerHTTPS(ctx, cfg, handler)
	}
	return nil
}

// URL is where a client on this machine reaches the server.
func (s *Server) URL() string {
	host, port, _ := net.SplitHostPort(s.listener.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// HasAdmin reports whether any player is an admin.
func (s *Server) HasAdmin(ctx context.Context) (bool, error) { return s.store.Admins().AnyAdmin(ctx) }

// Routes lists the routes that the OpenAPI document describes.
func (s *Server) Routes() []string { return s.api.Routes() }

// Failed delivers the error if the server stops accepting connections by itself.
func (s *Server) Failed() <-chan error { return s.failed }

// Shutdown lets running requests finish, cuts off those that outlast ctx, and
// closes the database.
func (s *Server) Shutdown(ctx context.Context) error {
	err := s.drain(ctx)
	s.stopJobs()
	s.jobs.Wait()
	s.store.Close()
	return err
}
