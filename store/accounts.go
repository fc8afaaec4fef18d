package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// PasswordHash returns a player's password hash, or "".
func (s *Store) PasswordHash(ctx context.Context, player int32) (string, error) {
	var hash string
	b := indexed()
	each(b.Queue(`SELECT password_hash FROM players WHERE id = $1 AND password_hash IS NOT NULL`, player), func() {}, &hash)
	err := s.send(ctx, b)
	return hash, err
}

// AddToken stores a token, unless the password has changed since it was checked.
func (s *Store) AddToken(ctx context.Context, player int32, passwordHash string, token domain.Digest) error {
	return s.changeAccount(ctx, func(b *batch) {
		b.Queue(`INSERT INTO tokens (hash, player_id) VALUES ($1, $2)`, token[:], player)
	}, `SELECT FROM players WHERE id = $1 AND coalesce(password_hash, '') = $2 AND reset_hash IS NULL AND NOT deleted FOR SHARE`,
		player, passwordHash)
}

// RevokeToken removes a token.
func (s *Store) RevokeToken(ctx context.Context, token domain.Digest) error {
	return s.exec(ctx, `DELETE FROM tokens WHERE hash = $1`, token[:])
}

// ChangePassword sets a password and leaves the player with the change's token alone.
// It refuses a banned player's valid reset code, which then stays valid.
func (s *Store) ChangePassword(ctx context.Context, c domain.PasswordChange) error {
	const update = `UPDATE players SET password_hash = $2, reset_hash = NULL, reset_expires = NULL WHERE id = $1 AND NOT deleted AND `
	keepOneToken := func(b *batch) {
		b.Queue(`UPDATE channels SET reset_hash = NULL WHERE player_id = $1 AND reset_hash IS NOT NULL`, c.Player)
		b.Queue(`DELETE FROM tokens WHERE player_id = $1 AND hash <> $2`, c.Player, c.Token[:])
		b.Queue(`INSERT INTO tokens (hash, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, c.Token[:], c.Player)
	}
	if c.ResetCode != nil {
		unlessBanned := func(b *batch) {
			keepOneToken(b)
			b.Queue(`SELECT banned FROM players WHERE id = $1`, c.Player).QueryRow(func(row pgx.Row) error {
				var banned bool
				if err := row.Scan(&banned); err != nil || !banned {
					return err
				}
				return domain.Errorf(domain.CodeForbidden, "This account is banned.")
			})
		}
		return s.changeAccount(ctx, unlessBanned, update+`(reset_hash = $3 AND reset_expires > clock() OR EXISTS (
			SELECT FROM channels AS c WHERE player_id = $1 AND c.reset_hash = $3 AND c.reset_expires > clock() FOR NO KEY UPDATE))`,
			c.Player, c.Hash, c.ResetCode[:])
	}
	return s.changeAccount(ctx, keepOneToken, update+`coalesce(password_hash, '') = $3 AND reset_hash IS NULL
		AND EXISTS (SELECT FROM tokens WHERE hash = $4 AND player_id = $1)`, c.Player, c.Hash, c.OldHash, c.Token[:])
}

// StartReset removes a player's password and tokens, and stores a reset code. It removes
// their mail addresses and links to providers too, by which an intruder could otherwise come back.
func (s *Store) StartReset(ctx context.Context, player int32, code domain.Digest, validFor time.Duration) error {
	return s.changeAccount(ctx, func(b *batch) {
		revokeAll(b, player)
		unlinkAll(b, player)
		b.Queue(deleteChannelsSQL(`player_id = $1 AND medium = 'email'`), player)
	}, `
		UPDATE players SET password_hash = NULL, reset_hash = $2, reset_expires = clock() + $3::integer * interval '1 second'
		WHERE id = $1`, player, code[:], int(validFor.Seconds()))
}

// SetBanned bans a player or lifts the ban.
func (s *Store) SetBanned(ctx context.Context, player int32, banned bool) error {
	return s.exec(ctx, `UPDATE players SET banned = $2 WHERE id = $1`, player, banned)
}

// DeletePlayer removes all that identifies a player, and makes their games due.
func (s *Store) DeletePlayer(ctx context.Context, player int32) error {
	return s.changeAccount(ctx, func(b *batch) {
		b.Queue(deleteChannelsSQL(`player_id = $1`), player)
		b.Queue(`DELETE FROM notices WHERE player_id = $1`, player)
		revokeAll(b, player)
		unlinkAll(b, player)
		b.Queue(checkNowSQL(`x_id = $1 OR o_id = $1 OR invited_id = $1`), player)
		b.Queue(`DELETE FROM blocks WHERE player_id = $1 OR blocked_id = $1`, player)
		b.Queue(`DELETE FROM club_members WHERE player_id = $1`, player)
		b.Queue(`DELETE FROM club_removals WHERE player_id = $1`, player)
		b.Queue(`DELETE FROM holidays WHERE player_id = $1`, player)
	}, `UPDATE players SET deleted = true, name = $2, name_key = NULL, password_hash = NULL, reset_hash = NULL, time_zone = NULL,
		admin = NULL, managed_by = NULL, challenges = NULL, holiday_from = NULL, holiday_set_at = NULL, holiday_until = NULL WHERE id = $1`,
		player, domain.DeletedName)
}

func revokeAll(b *batch, player int32) { b.Queue(`DELETE FROM tokens WHERE player_id = $1`, player) }

// changeAccount runs a statement that locks an account's row, and then the rest,
// which so sees all that earlier holders of the lock did. It returns
// domain.ErrConflict if the statement finds no row.
func (s *Store) changeAccount(ctx context.Context, rest func(*batch), sql string, args ...any) error {
	return s.quick(ctx, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error {
			tag, err := tx.Exec(ctx, sql, args...)
			if err != nil {
				return err
			}
			if tag.RowsAffected() == 0 {
				return domain.ErrConflict
			}
			b := &batch{}
			rest(b)
			return b.send(ctx, tx)
		})
	})
}
