// Package certificate gets a domain's certificate from an ACME authority and renews it. The
// servers of one database share it: one of them orders it, and any can answer the challenges.
//
// It may import internal/limit.
package certificate

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// DefaultDirectory is that of Let's Encrypt.
const DefaultDirectory = autocert.DefaultACMEDirectory

const (
	// firstRetry is just over the minute for which autocert remembers a failed order. The wait
	// doubles up to checkInterval, since authorities limit failures.
	firstRetry    = 65 * time.Second
	checkInterval = time.Hour
	// handshakePatience is how long a client waits for the first certificate.
	handshakePatience = 8 * time.Second
)

// Config is what a Keeper works with.
type Config struct {
	// Domain is in lower case and in ASCII.
	Domain string
	// Directory is the URL of the authority's ACME directory.
	Directory string
	Store     Store
	Logger    *slog.Logger
}

// Keeper keeps one server supplied with the certificate. It is safe for concurrent use.
type Keeper struct {
	cfg     Config
	manager *autocert.Manager
	// ready is closed once there is a certificate.
	ready chan struct{}
}

// New returns a Keeper, which has a certificate once Run has got one.
func New(cfg Config) *Keeper {
	k := &Keeper{cfg: cfg, ready: make(chan struct{})}
	k.manager = &autocert.Manager{
		Prompt: autocert.AcceptTOS, Cache: newCache(cfg), HostPolicy: k.allow,
		Client: &acme.Client{DirectoryURL: cfg.Directory, HTTPClient: &http.Client{Timeout: 30 * time.Second}},
	}
	return k
}

// allow refuses every host but the domain. A host may carry a port.
func (k *Keeper) allow(_ context.Context, host string) error {
	if name := (&url.URL{Host: host}).Hostname(); !strings.EqualFold(strings.TrimSuffix(name, "."), k.cfg.Domain) {
		return fmt.Errorf("this server answers only for %s", k.cfg.Domain)
	}
	return nil
}

// TLSConfig offers HTTP/2, and answers the authority's challenges over TLS.
func (k *Keeper) TLSConfig() *tls.Config {
	config := k.manager.TLSConfig()
	config.GetCertificate = k.forClient
	return config
}

// Challenges answers the authority's challenges over HTTP, and passes other requests on.
func (k *Keeper) Challenges(others http.Handler) http.Handler { return k.manager.HTTPHandler(others) }

// forClient never orders a certificate, so no stranger can use up the authority's limits.
func (k *Keeper) forClient(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if err := k.allow(hello.Context(), hello.ServerName); err != nil {
		return nil, err
	}
	if len(hello.SupportedProtos) == 1 && hello.SupportedProtos[0] == acme.ALPNProto {
		return k.manager.GetCertificate(hello)
	}
	select {
	case <-k.ready:
		return k.current()
	case <-time.After(handshakePatience):
		return nil, errors.New("there is no certificate yet")
	}
}

// current returns the certificate, and loads or orders it if there is none. It always asks
// for the ECDSA one: autocert would order a second, with RSA, for some clients.
func (k *Keeper) current() (*tls.Certificate, error) {
	return k.manager.GetCertificate(&tls.ClientHelloInfo{
		ServerName: k.cfg.Domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// Run gets the certificate, and then reports any failure to renew it, until ctx ends. The
// server must already listen. An order cannot be interrupted, so do not wait for Run to return.
func (k *Keeper) Run(ctx context.Context) {
	log := k.cfg.Logger.With("domain", k.cfg.Domain)
	cert, err := k.current()
	for wait := firstRetry; err != nil; wait = min(2*wait, checkInterval) {
		if ctx.Err() == nil {
			log.Error("cannot get a certificate; the domain must lead to this server, on port 443 or 80", "error", err, "retry_in", wait)
		}
		if !sleep(ctx, wait) {
			return
		}
		cert, err = k.current()
	}
	close(k.ready)
	log.Info("HTTPS is ready", "expires", cert.Leaf.NotAfter)
	for sleep(ctx, checkInterval) {
		if cert, err := k.current(); err == nil && time.Until(cert.Leaf.NotAfter) < renewalTime(cert.Leaf)*3/4 {
			log.Error("the certificate was not renewed; the domain must lead to this server, on port 443 or 80", "expires", cert.Leaf.NotAfter)
		}
	}
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
