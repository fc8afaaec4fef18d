package app

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"

	"github.com/tictactoe/tictactoe/internal/certificate"
)

// HTTPS are the settings with which a server gets its own certificate. Without a Domain it serves only plain HTTP.
type HTTPS struct {
	// Domain and Directory are those of certificate.Config.
	Domain, Directory string
	// Listen and RedirectListen are the addresses that the domain's ports 443 and 80 lead to.
	Listen, RedirectListen string
}

func listenPublicly(ctx context.Context, address, flag string) (net.Listener, error) {
	port, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err == nil {
		return port, nil
	}
	advice := "choose another address with " + flag
	switch {
	case errors.Is(err, os.ErrPermission):
		advice = "allow low ports with `sudo setcap cap_net_bind_service=+ep` on this program, or forward the port to an address given with " + flag
	case errors.Is(err, syscall.EADDRINUSE):
		advice = "stop the program that has the port, or " + advice + "; behind a proxy that has the certificate, leave --domain out"
	}
	return nil, fmt.Errorf("cannot listen on %s for --domain (%s): %w", address, advice, err)
}

// answerHTTPS serves the domain's two ports, and keeps its certificate until ctx ends.
func (s *Server) answerHTTPS(ctx context.Context, cfg Config, handler http.Handler) {
	keeper := certificate.New(certificate.Config{
		Domain: cfg.HTTPS.Domain, Directory: cfg.HTTPS.Directory, Store: s.store.Certificates(cfg.HTTPS.Directory), Logger: cfg.Logger,
	})
	// Scanners fail their handshakes all day, which is no news for the operator.
	s.answer(tls.NewListener(s.secure, keeper.TLSConfig()), withoutMetrics(handler), cfg.Logger, slog.LevelDebug)
	s.answer(s.redirecting, keeper.Challenges(redirectTo(cfg.PublicURL)), cfg.Logger, slog.LevelDebug)
	cfg.Logger.Info("serving the domain", "url", cfg.PublicURL, "https", s.secure.Addr().String(), "redirect", s.redirecting.Addr().String())
	go keeper.Run(ctx)
}

// withoutMetrics hides /metrics, as a proxy would.
func withoutMetrics(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/metrics" {
			http.NotFound(w, r)
			return
		}
		handler.ServeHTTP(w, r)
	})
}

// redirectTo sends readers on to a site. It refuses writes, so that a program which sends its token in the clear is noticed.
func redirectTo(site string) http.Handler {
	site = strings.TrimRight(site, "/")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead || !strings.HasPrefix(r.URL.Path, "/") {
			http.Error(w, "This server takes requests only at "+site+".", http.StatusBadRequest)
			return
		}
		http.Redirect(w, r, site+r.URL.RequestURI(), http.StatusMovedPermanently) //nolint:gosec // The host is the operator's, and the path starts with a slash.
	})
}

// DomainPorts returns the addresses on which HTTPS and its redirect are served. The server must have a domain.
func (s *Server) DomainPorts() (secure, redirecting string) {
	return s.secure.Addr().String(), s.redirecting.Addr().String()
}
