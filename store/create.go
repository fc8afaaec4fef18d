package store

import (
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

type gameRow struct {
	Key          int64        `json:"id,omitzero"`
	CreatedAt    time.Time    `json:"created_at,omitzero"`
	RequestHash  int64        `json:"request_hash,omitzero"`
	Once         string       `json:"once_key,omitzero"`
	Creator      int32        `json:"created_by"`
	X            int32        `json:"x_id,omitzero"`
	O            int32        `json:"o_id,omitzero"`
	TimeLimit    int          `json:"time_limit,omitzero"`
	OpeningPlies int          `json:"opening_plies"`
	Rated        bool         `json:"rated"`
	Imported     bool         `json:"imported"`
	First        domain.Mark  `json:"first_mark"`
	FreeSeat     domain.Mark  `json:"free_seat,omitzero"`
	ID           string       `json:"public_id"`
	Variant      string       `json:"variant"`
	Level        domain.Level `json:"level,omitzero"`
	XLabel       string       `json:"x_label,omitzero"`
	OLabel       string       `json:"o_label,omitzero"`
	Recalled     string       `json:"recalled,omitzero"`
}

func newGameRow(n domain.NewGame) gameRow {
	g := n.Game
	row := gameRow{
		CreatedAt: g.CreatedAt, RequestHash: int64(n.Request), Once: onceKey(n.Once), Creator: g.Creator.Key,
		X: g.X.Key, O: g.O.Key, TimeLimit: int(g.TimeLimit / time.Second), OpeningPlies: g.OpeningPlies,
		Rated: g.Rated, Imported: g.Imported, First: g.First, FreeSeat: g.FreeSeat,
		ID: g.ID, Variant: g.Variant.String(), Level: g.Level, Recalled: n.Recalled,
	}
	if g.Imported {
		row.XLabel, row.OLabel = g.X.Name, g.O.Name
	}
	return row
}

// onceKey cuts a digest to the 128 bits of a uuid.
func onceKey(d domain.Digest) string {
	if d == (domain.Digest{}) {
		return ""
	}
	return hex.EncodeToString(d[:16])
}

// insertGamesSQL stores the gameRows in $1, but for those whose once_key is used
// or whose recalled player cannot play.
const insertGamesSQL = `
	INSERT INTO games (created_at, request_hash, once_key, created_by, x_id, o_id, time_limit, opening_plies,
		rated, imported, first_mark, free_seat, public_id, variant, level, x_label, o_label)
	SELECT coalesce(created_at, now), request_hash, once_key, created_by, x_id, o_id, time_limit, opening_plies,
		rated, imported, first_mark, free_seat, public_id, variant, level, x_label, o_label
	FROM clock() AS now, json_to_recordset($1::text::json) AS n(created_at timestamptz, request_hash bigint, once_key uuid,
		created_by integer, x_id integer, o_id integer, time_limit integer, opening_plies smallint, rated boolean, imported boolean,
		first_mark text, free_seat text, public_id text, variant text, level text, x_label text, o_label text, recalled text)
	WHERE recalled IS NULL OR (SELECT NOT banned AND NOT deleted FROM players AS p WHERE p.public_id = recalled)
	ON CONFLICT (once_key) WHERE once_key IS NOT NULL DO NOTHING`

// creation is a game on its way into the database. Its key stays 0 if it is not stored.
type creation struct {
	domain.NewGame
	key   int64
	stamp domain.Stamp
}

// CreateGame stores a game. It returns domain.ErrConflict if its Once key is used,
// or if its Recalled player cannot play.
func (s *Store) CreateGame(ctx context.Context, game domain.NewGame) (key int64, stamp domain.Stamp, err error) {
	c := creation{NewGame: game}
	if len(game.Log) == 0 && game.MaxUnanswered == 0 {
		err = s.explain(s.creations.submit(&c))
	} else {
		err = s.quick(ctx, func(ctx context.Context) error {
			return s.transact(ctx, func(tx pgx.Tx) error { return createAlone(ctx, tx, &c) })
		})
	}
	if err == nil && c.key == 0 {
		err = domain.ErrConflict
	}
	return c.key, c.stamp, err
}

// createAlone stores a game that starts with rows, or that counts against a cap.
func createAlone(ctx context.Context, tx pgx.Tx, c *creation) error {
	var unanswered int
	b := indexed()
	if c.MaxUnanswered > 0 {
		countUnanswered(b, c.Game, &unanswered)
	}
	insertOpenGames(b, []*creation{c})
	if err := b.send(ctx, tx); err != nil || c.key == 0 {
		return err
	}
	if c.MaxUnanswered > 0 && unanswered >= c.MaxUnanswered {
		return domain.ErrTooManyUnanswered
	}
	if len(c.Log) == 0 {
		return nil
	}
	game := *c.Game
	game.Key = c.key
	w := write{game: &game, entries: c.Log, after: c.stamp.At, at: c.stamp.At}
	rest, err := appendAll(ctx, tx, &batch{}, []*write{&w})
	if err != nil {
		return err
	}
	c.stamp = w.stamp
	return rest.send(ctx, tx)
}

// countUnanswered queues a count of the creator's games that wait for the same
// opponent, or for anyone, to take them up. The lock makes a burst count itself.
func countUnanswered(b *batch, g *domain.Game, into *int) {
	opponent := g.Seat(g.MarkOf(g.Creator).Other())
	b.Queue(`SELECT pg_advisory_xact_lock(`+challengeLocks+`, $1)`, g.Creator.Key)
	each(b.Queue(`
		SELECT count(*) FROM open_games AS t
		WHERE (x_id = $1 AND coalesce(o_id, 0) = $2 OR o_id = $1 AND coalesce(x_id, 0) = $2)
			AND (SELECT created_by = $1 AND NOT EXISTS (
					SELECT FROM moves WHERE game_id = g.id AND seq > opening_plies
						AND mark = CASE WHEN g.x_id = $1 THEN 'O' ELSE 'X' END OFFSET 0)
				FROM games AS g WHERE id = t.game_id)`, g.Creator.Key, opponent.Key), func() {}, into)
}

// flushCreations stores games that start with an empty log, in one statement.
func (s *Store) flushCreations(ctx context.Context, creations []*creation) error {
	b := s.startLane(&batch{})
	insertOpenGames(b, creations)
	return b.send(ctx, s.writers)
}

func insertOpenGames(b *batch, creations []*creation) {
	rows := make(jsonRows[gameRow], len(creations))
	byID := make(map[string]*creation, len(creations))
	for i, c := range creations {
		c.key, rows[i], byID[c.Game.ID] = 0, newGameRow(c.NewGame), c
	}
	// In one order on every server, so that repeats in two groups do not deadlock.
	slices.SortFunc(rows, func(a, b gameRow) int { return cmp.Compare(a.Once, b.Once) })
	var id string
	var key int64
	var at time.Time
	each(b.Queue(`
		WITH g AS (`+insertGamesSQL+` RETURNING *),
		open AS (
			INSERT INTO open_games (game_id, created_at, check_at, x_id, o_id, rated, waiting, variant)
			SELECT id, created_at, CASE
					WHEN `+deletedSQL("g.x_id")+` OR `+deletedSQL("g.o_id")+` THEN created_at
					WHEN free_seat IS NULL THEN created_at + time_limit * interval '1 second' END,
				x_id, o_id, rated, free_seat IS NOT NULL, variant
			FROM g)
		SELECT public_id, id, created_at FROM g`, rows),
		func() { byID[id].key, byID[id].stamp.At = key, at }, &id, &key, &at)
}

// deletedSQL tells whether a player is deleted. It takes the lock that the foreign
// key takes anyway, so a deletion either is seen here, or waits and sees the game.
func deletedSQL(player string) string {
	return `(SELECT deleted FROM players WHERE id = ` + player + ` FOR KEY SHARE)`
}

// GameByOnce returns the id and the request digest of the game under a Once key.
func (s *Store) GameByOnce(ctx context.Context, once domain.Digest) (id string, request uint64, err error) {
	var hash int64
	err = s.quick(ctx, func(ctx context.Context) error {
		return s.pool.QueryRow(ctx, `SELECT public_id, coalesce(request_hash, 0) FROM games WHERE once_key = $1::uuid`,
			onceKey(once)).Scan(&id, &hash)
	})
	return id, uint64(hash), err
}
