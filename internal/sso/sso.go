// Package sso logs players in through an OpenID Connect provider, and links their accounts to it.
// A browser may leave from one server and come back to another, since all that a log-in needs is
// in the browser or in the database.
//
// It may import domain/game, internal/account and internal/limit.
package sso

import (
	"context"
	"errors"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
)

// Validity is how long a person has at the provider, and then again to choose a name.
const Validity = 15 * time.Minute

// Config names a provider, and this server as its client.
type Config struct {
	Issuer, ClientID string
	// ClientSecret is "" for a public client.
	ClientSecret string
}

// Service is log-in through one provider. It is safe for concurrent use.
type Service struct {
	provider *provider
	store    Store
	accounts *account.Service
}

// New returns a Service, or nil for an empty Config. It does not contact the provider.
func New(cfg Config, store Store, accounts *account.Service) (*Service, error) {
	cfg = Config{strings.TrimSpace(cfg.Issuer), strings.TrimSpace(cfg.ClientID), strings.TrimSpace(cfg.ClientSecret)}
	if cfg == (Config{}) {
		return nil, nil
	}
	if cfg.Issuer == "" || cfg.ClientID == "" {
		return nil, errors.New("log-in through a provider needs both --oidc-issuer and --oidc-client-id")
	}
	cfg.Issuer = strings.TrimSuffix(cfg.Issuer, "/.well-known/openid-configuration")
	issuer, err := url.Parse(cfg.Issuer)
	if err != nil || !mayBeIssuer(issuer) {
		return nil, errors.New("--oidc-issuer must be an https URL with no user or query, such as https://login.example.org; http works only on loopback")
	}
	return &Service{provider: newProvider(cfg, issuer.Hostname()), store: store, accounts: accounts}, nil
}

func mayBeIssuer(u *url.URL) bool {
	loopback := u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
	return (u.Scheme == "https" || u.Scheme == "http" && loopback) && u.Hostname() != "" && u.User == nil && u.RawQuery == "" && u.Fragment == ""
}

// Name is what players are told that the provider is called: its host.
func (s *Service) Name() string { return s.provider.name }

// Check asks the provider for its settings, and returns the cause if that fails.
func (s *Service) Check(ctx context.Context) error {
	_, err := s.provider.discover(ctx)
	return errors.Unwrap(err)
}
