package certificate

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme/autocert"

	"github.com/tictactoe/tictactoe/internal/limit"
)

const (
	// orderLease is how long the other servers leave an order to the one that began it.
	orderLease   = 2 * time.Minute
	pollInterval = 500 * time.Millisecond
)

// Store holds named keys, certificates and answers to challenges, for all servers.
type Store interface {
	// Read returns nil if nothing has this name.
	Read(ctx context.Context, name string) ([]byte, error)
	// Save also ends any claim on the name.
	Save(ctx context.Context, name string, data []byte) error
	Delete(ctx context.Context, name string) error
	// Claim reports whether this server alone may replace the data that it has seen, until the lease ends.
	Claim(ctx context.Context, name string, seen []byte, server string, lease time.Duration) (bool, error)
}

// cache is the Store as autocert wants it. It also makes the servers take turns at ordering.
type cache struct {
	Config
	server string
	// started is set once this server has read a valid certificate, or stored one.
	started atomic.Bool
	// lookUps bounds the reads of challenges, which anyone can ask for.
	lookUps *limit.Pool
}

func newCache(cfg Config) *cache {
	return &cache{
		Config: cfg, server: rand.Text(),
		lookUps: limit.NewPool(limit.Size{Places: 2, Share: 2, Queue: 200, Patience: 5 * time.Second}, "The server is busy."),
	}
}

func (c *cache) Get(ctx context.Context, name string) (data []byte, err error) {
	switch {
	case name == c.Domain:
		data, err = c.certificateOrTurn(ctx)
	case strings.HasSuffix(name, "+http-01") || strings.HasSuffix(name, "+token"):
		data = c.challenge(ctx, name)
	default:
		data, err = c.Store.Read(ctx, name)
	}
	if err == nil && data == nil {
		err = autocert.ErrCacheMiss
	}
	return data, err
}

// challenge returns nil after any failure, since autocert would show the error to the caller.
func (c *cache) challenge(ctx context.Context, name string) []byte {
	leave, err := c.lookUps.Enter(ctx)
	if err != nil {
		return nil
	}
	defer leave()
	data, _ := c.Store.Read(ctx, name)
	return data
}

// certificateOrTurn waits until a certificate that will do is stored, or it is this server's turn to
// order one. autocert reads the cache before each order, and orders if it gets nothing better, or an
// error. So this also waits for a database that is down, which could not keep the new certificate.
func (c *cache) certificateOrTurn(ctx context.Context) ([]byte, error) {
	for {
		data, err := c.Store.Read(ctx, c.Domain)
		done := err == nil && c.willDo(data)
		if err == nil && !done {
			done, err = c.Store.Claim(ctx, c.Domain, data, c.server, orderLease)
		}
		if err == nil && done {
			return data, nil
		}
		if !sleep(ctx, pollInterval) {
			return nil, ctx.Err()
		}
	}
}

// willDo reports whether a stored certificate saves an order. A server that starts takes any that is still valid.
func (c *cache) willDo(data []byte) bool {
	cert, err := tls.X509KeyPair(data, data)
	if err != nil || time.Now().After(cert.Leaf.NotAfter) {
		return false
	}
	return !c.started.Swap(true) || time.Until(cert.Leaf.NotAfter) > renewalTime(cert.Leaf)
}

// renewalTime is how long before a certificate's end autocert begins to renew it.
func renewalTime(cert *x509.Certificate) time.Duration {
	return min(cert.NotAfter.Sub(cert.NotBefore)/3, 30*24*time.Hour)
}

// Put logs a failure, since autocert ignores it.
func (c *cache) Put(ctx context.Context, name string, data []byte) error {
	err := c.Store.Save(ctx, name, data)
	if err != nil {
		c.Logger.Error("cannot store what HTTPS needs", "name", name, "error", err)
	} else if name == c.Domain {
		c.started.Store(true)
		c.Logger.Info("got a new certificate", "domain", name)
	}
	return err
}

func (c *cache) Delete(ctx context.Context, name string) error { return c.Store.Delete(ctx, name) }
