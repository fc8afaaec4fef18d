package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/sso"
)

type identities struct{ *Store }

// Identities returns the store of log-ins through a provider.
func (s *Store) Identities() sso.Store { return identities{s} }

// LogIn locks the account and its link, so that no token outlives a reset that runs meanwhile.
func (s identities) LogIn(ctx context.Context, id sso.Identity, token domain.Digest) (domain.Player, error) {
	return s.player(ctx, `
		WITH p AS (
			SELECT `+playerColumns+` FROM players JOIN identities ON player_id = id
			WHERE issuer = $1 AND subject = $2 AND NOT deleted FOR SHARE),
		t AS (INSERT INTO tokens (hash, player_id) SELECT $3::bytea, id FROM p WHERE NOT banned)
		SELECT `+playerColumns+` FROM p`, id.Issuer, id.Subject, token[:])
}

func (s identities) StartSignUp(ctx context.Context, secret domain.Digest, p sso.Person) error {
	if err := s.exec(ctx, `DELETE FROM pending_sign_ups WHERE expires_at <= clock()`); err != nil {
		return err
	}
	return s.exec(ctx, `
		INSERT INTO pending_sign_ups (issuer, subject, name, secret_hash, expires_at)
		VALUES ($1, $2, $3, $4, clock() + $5::integer * interval '1 second')
		ON CONFLICT (issuer, subject) DO UPDATE SET name = $3, secret_hash = $4, expires_at = excluded.expires_at`,
		p.Issuer, p.Subject, p.Name, secret[:], int(sso.Validity.Seconds()))
}

func (s identities) SuggestedName(ctx context.Context, secret domain.Digest) (name string, err error) {
	b := indexed()
	b.Queue(`SELECT name FROM pending_sign_ups WHERE secret_hash = $1 AND expires_at > clock()`, secret[:]).
		QueryRow(func(row pgx.Row) error { return noRowIs(sso.ErrExpired, row.Scan(&name)) })
	err = s.send(ctx, b)
	return name, err
}

func (s identities) FinishSignUp(ctx context.Context, secret domain.Digest, n domain.NewPlayer) (player domain.Player, err error) {
	err = s.quick(ctx, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error {
			var id sso.Identity
			err := tx.QueryRow(ctx, `DELETE FROM pending_sign_ups WHERE secret_hash = $1 AND expires_at > clock() RETURNING issuer, subject`,
				secret[:]).Scan(&id.Issuer, &id.Subject)
			if err != nil {
				return noRowIs(sso.ErrExpired, err)
			}
			err = tx.QueryRow(ctx, createPlayerSQL, n.ID, n.Name, n.NameKey, n.Token[:], n.PasswordHash).Scan(playerFields(&player)...)
			if err != nil {
				return noRowIs(domain.ErrConflict, err)
			}
			b := &batch{}
			addIdentity(b, player.Key, id)
			return b.send(ctx, tx)
		})
	})
	return player, err
}

func (s identities) StartLink(ctx context.Context, l sso.PendingLink) error {
	return s.exec(ctx, `
		INSERT INTO pending_links (player_id, secret_hash, token_hash, expires_at)
		VALUES ($1, $2, $3, clock() + $4::integer * interval '1 second')
		ON CONFLICT (player_id) DO UPDATE SET secret_hash = $2, token_hash = $3, expires_at = excluded.expires_at`,
		l.Player, l.Secret[:], l.Token[:], int(sso.Validity.Seconds()))
}

func (s identities) FinishLink(ctx context.Context, l sso.PendingLink, id sso.Identity) error {
	return s.changeAccount(ctx, func(b *batch) {
		b.Queue(`DELETE FROM pending_links WHERE player_id = $1 AND secret_hash = $2 AND token_hash = $3 AND expires_at > clock()
			AND EXISTS (SELECT FROM tokens WHERE hash = $3) RETURNING true`, l.Player, l.Secret[:], l.Token[:]).QueryRow(needRow(sso.ErrExpired))
		addIdentity(b, l.Player, id)
	}, `SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE`, l.Player)
}

// addIdentity links an account. It first drops the link of a deleted one, which a server
// of an earlier release leaves behind.
func addIdentity(b *batch, player int32, id sso.Identity) {
	b.Queue(`DELETE FROM identities USING players WHERE issuer = $1 AND subject = $2 AND id = player_id AND deleted`, id.Issuer, id.Subject)
	b.Queue(`INSERT INTO identities (player_id, issuer, subject) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING true`,
		player, id.Issuer, id.Subject).QueryRow(needRow(sso.ErrLinked))
}

func (s identities) Linked(ctx context.Context, player int32, issuer string) (linked bool, err error) {
	b := indexed()
	each(b.Queue(`SELECT true FROM identities WHERE player_id = $1 AND issuer = $2`, player, issuer), func() {}, &linked)
	err = s.send(ctx, b)
	return linked, err
}

func (s identities) Unlink(ctx context.Context, player int32, issuer string) error {
	return s.changeAccount(ctx, func(b *batch) {
		b.Queue(`DELETE FROM identities WHERE player_id = $1 AND issuer = $2`, player, issuer)
	}, `SELECT FROM players WHERE id = $1 AND password_hash IS NOT NULL FOR NO KEY UPDATE`, player)
}

func unlinkAll(b *batch, player int32) {
	b.Queue(`DELETE FROM identities WHERE player_id = $1`, player)
	b.Queue(`DELETE FROM pending_links WHERE player_id = $1`, player)
}

// needRow fails a batch with a refusal unless a statement returns its row of one boolean.
func needRow(refusal error) func(pgx.Row) error {
	return func(row pgx.Row) error { return noRowIs(refusal, row.Scan(new(bool))) }
}

func noRowIs(refusal, err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return refusal
	}
	return err
}
