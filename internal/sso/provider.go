package sso

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/limit"
)

const (
	// timeout bounds all that one step of a log-in asks of the provider.
	timeout = 10 * time.Second
	// maxSubjectBytes is the most that OpenID Connect allows.
	maxSubjectBytes = 255
)

// provider speaks OpenID Connect.
type provider struct {
	Config
	name   string
	client *http.Client
	calls  *limit.Pool
	known  atomic.Pointer[settings] // nil until the provider has answered
}

// settings are what a provider says of itself.
type settings struct {
	*oidc.Provider
	oauth *oauth2.Config
}

func newProvider(cfg Config, name string) *provider {
	return &provider{
		Config: cfg, name: name, client: &http.Client{Timeout: timeout},
		calls: limit.NewPool(limit.Size{Places: 32, Share: 16, Queue: 400, Patience: timeout}, "Too many log-ins wait for the provider. Try again shortly."),
	}
}

// enter waits for a turn to call the provider, and returns the context for the calls.
func (p *provider) enter(ctx context.Context) (_ context.Context, done func(), err error) {
	leave, err := p.calls.Enter(ctx)
	if err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithTimeout(oidc.ClientContext(ctx, p.client), timeout)
	return ctx, func() { cancel(); leave() }, nil
}

// discover returns the provider's settings, and asks for them until it has them.
func (p *provider) discover(ctx context.Context) (*settings, error) {
	if known := p.known.Load(); known != nil {
		return known, nil
	}
	ctx, done, err := p.enter(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	found, err := oidc.NewProvider(ctx, p.Issuer)
	if err != nil {
		return nil, p.failure(err)
	}
	p.known.CompareAndSwap(nil, &settings{found, &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: found.Endpoint(), Scopes: []string{oidc.ScopeOpenID, oidc.ScopeProfile},
	}})
	return p.known.Load(), nil
}

// destination returns the provider's page at which a trip begins.
func (p *provider) destination(ctx context.Context, trip Trip, options ...oauth2.AuthCodeOption) (string, error) {
	known, err := p.discover(ctx)
	if err != nil {
		return "", err
	}
	return known.oauth.AuthCodeURL(trip.Secret.derive("state"), append(options, callback(trip),
		oidc.Nonce(trip.Secret.derive("nonce")), oauth2.S256ChallengeOption(trip.Secret.derive("verifier")))...), nil
}

func callback(trip Trip) oauth2.AuthCodeOption {
	return oauth2.SetAuthURLParam("redirect_uri", trip.Callback)
}

// identify trades a code for the person whom the provider vouches for.
func (p *provider) identify(ctx context.Context, trip Trip, code string) (Person, error) {
	known, err := p.discover(ctx)
	if err != nil {
		return Person{}, err
	}
	ctx, done, err := p.enter(ctx)
	if err != nil {
		return Person{}, err
	}
	defer done()
	token, err := known.oauth.Exchange(ctx, code, callback(trip), oauth2.VerifierOption(trip.Secret.derive("verifier")))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		if refusal.ErrorCode == "invalid_grant" {
			return Person{}, ErrExpired
		}
		// The rest of the answer stays out of the log, since it may repeat the request and its secret.
		err = fmt.Errorf("the token endpoint answered %d %.40q; check --oidc-client-id and --oidc-client-secret", refusal.Response.StatusCode, refusal.ErrorCode)
	}
	if err != nil {
		return Person{}, p.failure(err)
	}
	signed, _ := token.Extra("id_token").(string) // Verify refuses an empty one.
	id, err := known.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	switch {
	case err != nil:
		return Person{}, p.failure(err)
	case id.Nonce != trip.Secret.derive("nonce"):
		return Person{}, ErrExpired
	case id.Subject == "" || len(id.Subject) > maxSubjectBytes:
		return Person{}, p.failure(fmt.Errorf("the ID token's subject must have 1 to %d bytes", maxSubjectBytes))
	}
	return Person{Identity{p.Issuer, id.Subject}, known.suggestName(ctx, id, token)}, nil
}

// suggestName returns a valid name that the provider knows a person by, or "". Some
// providers put names in the ID token, and others tell them only when asked.
func (s *settings) suggestName(ctx context.Context, id *oidc.IDToken, token *oauth2.Token) string {
	var names struct {
		User  string `json:"preferred_username"`
		Given string `json:"given_name"`
	}
	if id.Claims(&names) != nil || names.User+names.Given == "" {
		if info, err := s.UserInfo(ctx, oauth2.StaticTokenSource(token)); err == nil {
			_ = info.Claims(&names) // The person can do without a suggestion.
		}
	}
	user, _, _ := strings.Cut(names.User, "@") // Names are public, and mail addresses are not.
	name, _ := account.ParseNewName(cmp.Or(user, names.Given))
	return name.Shown
}

// failure tells a player that the provider is at fault, and the operator's log why.
func (p *provider) failure(cause error) error {
	refusal := game.Errorf(game.CodeUnavailable, "Log-in through %s is not working at the moment. Passwords still work.", p.name)
	refusal.Cause = fmt.Errorf("%.400s", cause.Error()) // It may hold a whole page.
	return refusal
}
