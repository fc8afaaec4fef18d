package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/admin"
	"github.com/tictactoe/tictactoe/internal/audit"
)

// namesLock is held alone by a rename, and shared by the trigger that checks each new account's name.
const namesLock = `7631988, 16`

// admins is the store as packages admin and account need it.
type admins struct{ acts }

// Admins returns the store's way to keep admins, names and the log of acts.
func (s *Store) Admins() admin.Store { return admins{acts{s}} }

// Roles returns the store's way to tell admins and managed accounts. A domain.Service finds it by itself.
func (s *Store) Roles() account.RoleStore { return admins{acts{s}} }

func (s admins) Role(ctx context.Context, player int32) (role account.Role, err error) {
	b := indexed()
	each(b.Queue(`SELECT admin IS TRUE, managed_by IS NOT NULL FROM players WHERE id = $1 AND NOT deleted`, player),
		func() {}, &role.Admin, &role.Managed)
	err = s.send(ctx, b)
	return role, err
}

func (s admins) Invites(ctx context.Context, joinCode string) (invites bool, err error) {
	b := indexed()
	each(b.Queue(`SELECT invites FROM clubs WHERE join_code = $1`, joinCode), func() {}, &invites)
	err = s.send(ctx, b)
	return invites, err
}

func (s admins) AnyAdmin(ctx context.Context) (found bool, err error) {
	b := indexed()
	each(b.Queue(`SELECT EXISTS (SELECT FROM players WHERE admin AND NOT banned AND NOT deleted)`), func() {}, &found)
	err = s.send(ctx, b)
	return found, err
}

func (s admins) Renames(ctx context.Context) (n int, err error) {
	b := &batch{}
	each(b.Queue(`SELECT count(*) FROM former_names`), func() {}, &n)
	err = s.send(ctx, b)
	return n, err
}

func (s admins) SetAdmin(ctx context.Context, admin bool, act audit.Act) error {
	return s.inTransaction(ctx, func(ctx context.Context, tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `UPDATE players SET admin = $2 WHERE id = $1 AND (admin IS TRUE) <> $2 AND NOT deleted`, act.Player.Key, admin)
		if err != nil || tag.RowsAffected() == 0 {
			return err
		}
		b := &batch{}
		recordAct(b, act)
		return b.send(ctx, tx)
	})
}

func (s admins) Rename(ctx context.Context, name account.Name, act audit.Act) error {
	return s.inTransaction(ctx, func(ctx context.Context, tx pgx.Tx) error {
		b := indexed()
		rename(b, act.Player.Key, name)
		recordAct(b, act)
		return b.send(ctx, tx)
	})
}

// formerNameSQL selects the player who once had the name with a key.
func formerNameSQL(key string) string {
	return `(SELECT player_id FROM former_names WHERE key_hash = sha256(convert_to(` + key + `, 'UTF8')))`
}

// rename queues a change of name, for a transaction. The batch fails with domain.ErrConflict if the name is taken.
func rename(b *batch, player int32, name account.Name) {
	b.Queue(`SELECT pg_advisory_xact_lock(` + namesLock + `)`)
	b.Queue(`INSERT INTO former_names (player_id, key_hash) SELECT id, sha256(convert_to(name_key, 'UTF8'))
		FROM players WHERE id = $1 AND name_key <> $2 ON CONFLICT DO NOTHING`, player, name.Key)
	expectRows(b.Queue(`UPDATE players SET name = $2, name_key = $3 WHERE id = $1 AND NOT deleted
		AND `+formerNameSQL(`$3::text`)+` IS NULL AND NOT EXISTS (SELECT FROM players WHERE name_key = $3 AND id <> $1)
		RETURNING id`, player, name.Shown, name.Key), 1)
}

// expectRows makes a batch fail with domain.ErrConflict unless a query returns so many rows.
func expectRows(q *pgx.QueuedQuery, want int) {
	q.Query(func(rows pgx.Rows) error {
		for rows.Next() {
			want--
		}
		if err := rows.Err(); err != nil || want == 0 {
			return err
		}
		return domain.ErrConflict
	})
}

func (s admins) Find(ctx context.Context, text string, limit int) (found []admin.Account, err error) {
	b := bulk()
	collect(b.Queue(`SELECT `+playerColumns+`, admin IS TRUE, managed_by IS NOT NULL, created_at FROM players
		WHERE name_key <> $2 AND (strpos(name_key, $1) > 0 OR id = `+formerNameSQL(`$1::text`)+`)
		ORDER BY name_key = $1 OR strpos(name_key, $1) = 0 DESC, id DESC LIMIT $3::integer`, text, domain.ComputerName, limit),
		&found, func(row pgx.CollectableRow) (a admin.Account, err error) {
			err = row.Scan(append(playerFields(&a.Player), &a.Admin, &a.Managed, &a.CreatedAt)...)
			return a, err
		})
	err = s.send(ctx, b)
	return found, err
}

// inTransaction runs an ordinary operation that needs a transaction.
func (s *Store) inTransaction(ctx context.Context, run func(context.Context, pgx.Tx) error) error {
	return s.quick(ctx, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error { return run(ctx, tx) })
	})
}
