package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/certificate"
)

type certificates struct {
	*Store
	directory string
}

// Certificates returns what the servers share for HTTPS, with the authority at this ACME directory.
func (s *Store) Certificates(directory string) certificate.Store { return certificates{s, directory} }

func (s certificates) Read(ctx context.Context, name string) (data []byte, err error) {
	b := indexed()
	each(b.Queue(`SELECT data FROM acme_cache WHERE directory = $1 AND name = $2`, s.directory, name), func() {}, &data)
	err = s.send(ctx, b)
	return data, err
}

func (s certificates) Save(ctx context.Context, name string, data []byte) error {
	return s.exec(ctx, `
		INSERT INTO acme_cache (directory, name, data) VALUES ($1, $2, $3)
		ON CONFLICT (directory, name) DO UPDATE SET data = $3, claim = NULL, claimed_until = NULL`, s.directory, name, data)
}

func (s certificates) Delete(ctx context.Context, name string) error {
	return s.exec(ctx, `DELETE FROM acme_cache WHERE directory = $1 AND name = $2`, s.directory, name)
}

func (s certificates) Claim(ctx context.Context, name string, seen []byte, server string, lease time.Duration) (held bool, err error) {
	b := indexed()
	each(b.Queue(`
		INSERT INTO acme_cache AS c (directory, name, claim, claimed_until) VALUES ($1, $2, $4, clock() + make_interval(secs => $5))
		ON CONFLICT (directory, name) DO UPDATE SET claim = $4, claimed_until = excluded.claimed_until
		WHERE c.data IS NOT DISTINCT FROM $3 AND (c.claim IS NULL OR c.claim = $4 OR c.claimed_until <= clock())
		RETURNING true`, s.directory, name, seen, server, lease.Seconds()), func() {}, &held)
	err = s.send(ctx, b)
	return held, err
}
