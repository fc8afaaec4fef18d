package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

const playerColumns = `id, public_id, name, banned, deleted`

func playerFields(p *domain.Player) []any {
	return []any{&p.Key, &p.ID, &p.Name, &p.Banned, &p.Deleted}
}

// createPlayerSQL returns no row if the name is taken.
const createPlayerSQL = `
	WITH p AS (
		INSERT INTO players (public_id, name, name_key, password_hash) VALUES ($1, $2, $3, nullif($5, ''))
		ON CONFLICT (name_key) DO NOTHING RETURNING *),
	t AS (INSERT INTO tokens (hash, player_id) SELECT $4::bytea, id FROM p)
	SELECT ` + playerColumns + ` FROM p`

// CreatePlayer stores an account with its first token. It returns
// domain.ErrConflict if the name is taken.
func (s *Store) CreatePlayer(ctx context.Context, n domain.NewPlayer) (domain.Player, error) {
	player, err := s.player(ctx, createPlayerSQL, n.ID, n.Name, n.NameKey, n.Token[:], n.PasswordHash)
	if errors.Is(err, errNotFound) {
		err = domain.ErrConflict
	}
	return player, err
}

// PlayerByName finds an account by the key of its name, or of a former one.
func (s *Store) PlayerByName(ctx context.Context, nameKey string) (domain.Player, error) {
	return s.player(ctx, `SELECT `+playerColumns+` FROM players
		WHERE id = coalesce((SELECT id FROM players WHERE name_key = $1), `+formerNameSQL(`$1::text`)+`) AND NOT deleted`, nameKey)
}

// PlayerByToken finds the account that holds a token.
func (s *Store) PlayerByToken(ctx context.Context, token domain.Digest) (domain.Player, error) {
	return s.player(ctx, `SELECT `+playerColumns+` FROM players
		WHERE id = (SELECT player_id FROM tokens WHERE hash = $1) AND NOT deleted`, token[:])
}

// player runs a statement that returns playerColumns of one account.
func (s *Store) player(ctx context.Context, sql string, args ...any) (domain.Player, error) {
	var p domain.Player
	b := indexed()
	b.Queue(sql, args...).QueryRow(func(row pgx.Row) error { return row.Scan(playerFields(&p)...) })
	err := s.lookUp(ctx, b)
	return p, err
}
