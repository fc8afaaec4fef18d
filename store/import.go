package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/imports"
)

const importTimeout = 15 * time.Minute

// Now returns the database's time.
func (s *Store) Now(ctx context.Context) (now time.Time, err error) {
	err = s.quick(ctx, func(ctx context.Context) error { return s.pool.QueryRow(ctx, `SELECT clock()`).Scan(&now) })
	return now, err
}

// ImportGames stores all that fill hands it in one transaction. That touches no
// row and takes no lock that a live game needs.
func (s *Store) ImportGames(ctx context.Context, importer int32, fill func(func([]domain.NewGame) error) error) error {
	return s.watched(ctx, importTimeout, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error {
			// One caller's imports may hold the same games in different orders.
			if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(`+importLocks+`, $1)`, importer); err != nil {
				return err
			}
			if err := fill(func(games []domain.NewGame) error { return importBatch(ctx, tx, games) }); err != nil {
				return err
			}
			// An import takes long, and its owner may have been banned or deleted meanwhile.
			var gone bool
			err := tx.QueryRow(ctx, `SELECT banned OR deleted FROM players WHERE id = $1 FOR SHARE`, importer).Scan(&gone)
			if err == nil && gone {
				return domain.Errorf(domain.CodeForbidden, "This account was banned or deleted, so nothing was imported.")
			}
			return err
		})
	})
}

func importBatch(ctx context.Context, tx pgx.Tx, games []domain.NewGame) error {
	rows := make(jsonRows[gameRow], len(games))
	byID := make(map[string]*domain.Game, len(games))
	for i, n := range games {
		rows[i], byID[n.Game.ID] = newGameRow(n), n.Game
	}
	var id string
	var key int64
	b := indexed()
	each(b.Queue(`WITH `+newGamesSQL+insertGamesSQL+` RETURNING public_id, id`, rows), func() { byID[id].Key = key }, &id, &key)
	if err := b.send(ctx, tx); err != nil {
		return err
	}
	var ended derived
	var moves [][]any
	for _, n := range games {
		if n.Game.Key != 0 {
			ended.add(n.Game, n.Game.FinishedAt, nil)
			moves = appendLog(moves, n)
		}
	}
	columns := []string{"game_id", "seq", "kind", "at", "mark", "row", "col", "finished_at", "until", "writer"}
	if _, err := tx.CopyFrom(ctx, pgx.Identifier{"moves"}, columns, pgx.CopyFromRows(moves)); err != nil {
		return err
	}
	b = &batch{}
	ended.save(b, nil)
	return b.send(ctx, tx)
}

// appendLog adds a game's rows in the form that COPY takes.
func appendLog(moves [][]any, n domain.NewGame) [][]any {
	for i, e := range n.Log {
		row := []any{n.Game.Key, int32(i + 1), string(e.Kind), e.At, nil, nil, nil, nil, nullIfZero(e.Until), int16(writer)}
		if e.Mark != "" {
			row[4] = string(e.Mark)
		}
		if e.Kind == domain.KindPlace {
			row[5], row[6] = int16(e.Cell.Row), int16(e.Cell.Col)
		}
		if i == len(n.Log)-1 {
			row[7] = n.Game.FinishedAt
		}
		moves = append(moves, row)
	}
	return moves
}

// imported is the store as package imports needs it.
type imported struct{ *Store }

// Imports returns the store's way to delete imported games.
func (s *Store) Imports() imports.Store { return imported{s} }

// Importer returns who imported a game, or 0 if it was played here, and whether it is deleted.
func (s imported) Importer(ctx context.Context, id string) (player int32, deleted bool, err error) {
	err = s.quick(ctx, func(ctx context.Context) error {
		return s.pool.QueryRow(ctx, `SELECT CASE WHEN imported THEN created_by ELSE 0 END, deleted_at IS NOT NULL
			FROM games WHERE public_id = $1`, id).Scan(&player, &deleted)
	})
	return player, deleted, err
}

// Delete takes an imported game's names and derived rows. It locks that game's rows alone.
func (s imported) Delete(ctx context.Context, id string) error {
	b := indexed()
	b.Queue(`
		WITH g AS (
			UPDATE games SET deleted_at = clock(), x_label = NULL, o_label = NULL, once_key = NULL
			WHERE public_id = $1 AND imported AND deleted_at IS NULL RETURNING id, first_mark),
		gone AS (DELETE FROM results WHERE game_id = (SELECT id FROM g) RETURNING game_id, aborted, winner)
		INSERT INTO explorer_queue (`+queueColumns+`) SELECT game_id, -1, `+firstResultSQL+` FROM gone, g WHERE NOT aborted`, id)
	if err := s.send(ctx, b); err != nil {
		return err
	}
	return s.Confirm(ctx) // A repeat has written nothing of its own.
}
