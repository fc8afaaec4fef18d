package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// listen opens the server's ports, or none of them.
func (s *Server) listen(ctx context.Context, cfg Config) (err error) {
	if s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", cfg.Listen); err != nil {
		return fmt.Errorf("cannot listen on %s (choose another address with --listen): %w", cfg.Listen, err)
	}
	if cfg.HTTPS.Domain == "" {
		return nil
	}
	if s.secure, err = listenPublicly(ctx, cfg.HTTPS.Listen, "--https-listen"); err == nil {
		s.redirecting, err = listenPublicly(ctx, cfg.HTTPS.RedirectListen, "--redirect-listen")
	}
	if err != nil {
		return errors.Join(err, s.closePorts())
	}
	return nil
}

// closePorts closes the ports of a server that could not start.
func (s *Server) closePorts() (err error) {
	for _, port := range []net.Listener{s.listener, s.secure, s.redirecting} {
		if port != nil {
			err = errors.Join(err, port.Close())
		}
	}
	return err
}

// answer serves a port until Shutdown. Faults of its connections are logged at a level.
func (s *Server) answer(port net.Listener, handler http.Handler, logger *slog.Logger, level slog.Level) *http.Server {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      90 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), level),
		// An HTTP/2 stream's deadline only queues a reset, which never leaves if the client has stopped reading.
		HTTP2: &http.HTTP2Config{WriteByteTimeout: 30 * time.Second},
	}
	s.servers = append(s.servers, server)
	go func() {
		if err := server.Serve(port); !errors.Is(err, http.ErrServerClosed) {
			s.failed <- err
		}
	}()
	return server
}

// drain closes all ports at once, and lets their running requests finish until ctx ends.
func (s *Server) drain(ctx context.Context) (err error) {
	results := make(chan error)
	for _, server := range s.servers {
		go func() {
			err := server.Shutdown(ctx)
			if err != nil {
				err = errors.Join(err, server.Close())
			}
			results <- err
		}()
	}
	for range s.servers {
		err = errors.Join(err, <-results)
	}
	return err
}
