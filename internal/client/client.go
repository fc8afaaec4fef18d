// Package client calls a server's routes for the commands.
//
// It may import domain and internal/wire.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	// patience is how long one call waits, in all, for a server that asks it to.
	patience = 5 * time.Minute
	// largeBody is the size from which the server may refuse a body before it is sent.
	largeBody = 64 << 10
)

// Config says which server to call, and as whom.
type Config struct {
	Server string // as people type it, such as localhost:8080
	// Token is the caller's. Without it, the one remembered for the server is used.
	Token string
	// Waiting, if set, is told of each pause before a call is repeated.
	Waiting func(reason string, pause time.Duration)
}

// Client calls one server. A refusal comes back as a *domain.Error.
type Client struct {
	cfg  Config
	http *http.Client
}

// New checks the server's address and finds the token.
func New(cfg Config) (_ *Client, err error) {
	if cfg.Server, err = ServerURL(cfg.Server); err != nil {
		return nil, err
	}
	if cfg.Token = strings.TrimSpace(cfg.Token); cfg.Token == "" {
		if cfg.Token, err = recall(cfg.Server); err != nil {
			return nil, err
		}
	}
	// A redirect would turn a POST into a GET, or take a password elsewhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{cfg, &http.Client{CheckRedirect: stay}}, nil
}

// URL returns the server's address.
func (c *Client) URL() string { return c.cfg.Server }

// HasToken reports whether calls are made as a player.
func (c *Client) HasToken() bool { return c.cfg.Token != "" }

// Request is one call.
type Request struct {
	Method string // GET if empty
	Path   string // escaped
	Query  url.Values
	Body   []byte
	// IdempotencyKey, if set, makes a request for a new game safe to repeat.
	IdempotencyKey string
}

// Nothing is the answer of a route that sends no body.
type Nothing struct{}

// Call returns the JSON answer to a request.
func Call[T any](ctx context.Context, c *Client, r Request) (answer T, err error) {
	body, err := c.Open(ctx, r)
	if err != nil {
		return answer, err
	}
	defer func() { _ = body.Close() }()
	if _, isNothing := any(answer).(Nothing); isNothing {
		return answer, nil
	}
	if err := json.NewDecoder(body).Decode(&answer); err != nil {
		return answer, fmt.Errorf("the answer of %s cannot be read: %w", c.URL(), err)
	}
	return answer, nil
}

// Open returns the body of a successful answer. While the server answers 429 or
// 503 with Retry-After, it waits and sends the request again.
func (c *Client) Open(ctx context.Context, r Request) (io.ReadCloser, error) {
	for waited := time.Duration(0); ; {
		body, err := c.send(ctx, r)
		refusal, ok := errors.AsType[*domain.Error](err)
		if !ok || refusal.RetryAfter == 0 || waited+refusal.RetryAfter > patience {
			return body, err
		}
		if waited += refusal.RetryAfter; c.cfg.Waiting != nil {
			c.cfg.Waiting(refusal.Detail, refusal.RetryAfter)
		}
		select {
		case <-time.After(refusal.RetryAfter):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Ready asks, once, whether the server and its database answer.
func (c *Client) Ready(ctx context.Context) error {
	body, err := c.send(ctx, Request{Path: "/readyz"})
	if err != nil {
		return err
	}
	return body.Close()
}

func (c *Client) send(ctx context.Context, r Request) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, c.URL()+r.Path, bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	request.URL.RawQuery = r.Query.Encode()
	if c.HasToken() {
		request.Header.Set("Authorization", "Bearer "+c.cfg.Token)
	}
	if r.IdempotencyKey != "" {
		request.Header.Set("Idempotency-Key", r.IdempotencyKey)
	}
	if len(r.Body) >= largeBody {
		request.Header.Set("Expect", "100-continue")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("no answer from %s: %w", c.URL(), errors.Unwrap(err))
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	return nil, c.refusal(response)
}

// refusal reads a problem, or makes one of the answer of a proxy or another program.
func (c *Client) refusal(response *http.Response) *domain.Error {
	var problem wire.Problem
	if json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(&problem) != nil || problem.Detail == "" {
		problem = wire.Problem{Detail: fmt.Sprintf("%s answered %d %s.", c.URL(), response.StatusCode, http.StatusText(response.StatusCode))}
		if to, err := response.Location(); err == nil {
			problem.Detail += fmt.Sprintf(" It points to %s.", to.Redacted())
		}
	}
	refusal := &domain.Error{Code: problem.Code, Detail: Printable(problem.Detail)}
	if response.StatusCode == http.StatusTooManyRequests || response.StatusCode == http.StatusServiceUnavailable {
		refusal.RetryAfter = retryAfter(response.Header.Get("Retry-After"))
	}
	return refusal
}

// retryAfter reads seconds or a date as a pause of a second or more, or returns 0.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		return max(time.Duration(seconds), 1) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(time.Until(at).Round(time.Second), time.Second)
	}
	return 0
}
