package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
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
			return fill(func(games []domain.NewGame) error { return importBatch(ctx, tx, games) })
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
	each(b.Queue(insertGamesSQL+` RETURNING public_id, id`, rows), func() { byID[id].Key = key }, &id, &key)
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
	columns := []string{"game_id", "seq", "kind", "at", "mark", "row", "col", "finished_at"}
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
		row := []any{n.Game.Key, int32(i + 1), string(e.Kind), e.At, nil, nil, nil, nil}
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
