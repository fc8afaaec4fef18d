package store

import (
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
)

type gameRow struct {
	Key            int64              `json:"id,omitzero"`
	CreatedAt      time.Time          `json:"created_at,omitzero"`
	RequestHash    int64              `json:"request_hash,omitzero"`
	Once           string             `json:"once_key,omitzero"`
	Creator        int32              `json:"created_by"`
	X              int32              `json:"x_id,omitzero"`
	O              int32              `json:"o_id,omitzero"`
	TimeLimit      int                `json:"time_limit,omitzero"`
	OpeningPlies   int                `json:"opening_plies"`
	Rated          bool               `json:"rated"`
	Imported       bool               `json:"imported"`
	First          domain.Mark        `json:"first_mark"`
	FreeSeat       domain.Mark        `json:"free_seat,omitzero"`
	ID             string             `json:"public_id"`
	Variant        string             `json:"variant"`
	Level          domain.Level       `json:"level,omitzero"`
	XLabel         string             `json:"x_label,omitzero"`
	OLabel         string             `json:"o_label,omitzero"`
	ClockInitial   int                `json:"clock_initial,omitzero"`
	ClockIncrement int                `json:"clock_increment,omitzero"`
	ClockMax       int                `json:"clock_max,omitzero"`
	Invited        int32              `json:"invited_id,omitzero"`
	Unlisted       bool               `json:"unlisted,omitzero"`
	Seek           bool               `json:"seek,omitzero"`
	Recalled       string             `json:"recalled,omitzero"`
	Tournament     string             `json:"tournament,omitzero"`
	OpeningRule    domain.OpeningRule `json:"opening_rule,omitzero"`
	// CheckAfter is the seconds from the game's creation to its first check, if it needs one.
	CheckAfter float64 `json:"check_after,omitzero"`
	// Room is how many games like this one may be unanswered already. Nil is any number.
	Room *int `json:"room,omitzero"`
}

func newGameRow(n domain.NewGame) gameRow {
	g := n.Game.Created()
	row := gameRow{
		CreatedAt: g.CreatedAt, RequestHash: int64(n.Request), Once: onceKey(n.Once), Creator: g.Creator.Key,
		X: g.X.Key, O: g.O.Key, TimeLimit: seconds(g.TimeLimit), OpeningPlies: g.OpeningPlies,
		Rated: g.Rated, Imported: g.Imported, First: g.First, FreeSeat: g.FreeSeat,
		ID: g.ID, Variant: g.Variant.String(), Level: g.Level, Recalled: n.Recalled,
		ClockInitial: seconds(g.Clock.Initial), ClockIncrement: seconds(g.Clock.Increment), ClockMax: seconds(g.Clock.Max),
		Invited: g.Invited.Key, Unlisted: g.Unlisted, Seek: g.Seek, Tournament: g.TournamentID, OpeningRule: g.OpeningRule,
	}
	if check := n.Game.NextCheck(n.Game.UpdatedAt); !check.IsZero() {
		row.CheckAfter = check.Sub(n.Game.UpdatedAt).Seconds()
	}
	if g.Imported {
		row.XLabel, row.OLabel = g.X.Name, g.O.Name
	}
	return row
}

func seconds(d time.Duration) int { return int(d / time.Second) }

// onceKey cuts a digest to the 128 bits of a uuid.
func onceKey(d domain.Digest) string {
	if d == (domain.Digest{}) {
		return ""
	}
	return hex.EncodeToString(d[:16])
}

// newGamesSQL reads the gameRows in $1 as n. A row fits if its creator has room for it:
// games count until the opponent takes them up, and against the computer until they end.
const newGamesSQL = `n AS (
	SELECT *, CASE WHEN room IS NULL THEN true ELSE room >= (
			SELECT count(*) FROM open_games AS t
			WHERE (t.x_id = n.created_by AND coalesce(t.o_id, t.invited_id) IS NOT DISTINCT FROM opponent
					OR t.o_id = n.created_by AND coalesce(t.x_id, t.invited_id) IS NOT DISTINCT FROM opponent)
				AND (n.level IS NOT NULL OR (
					SELECT g.created_by = n.created_by AND NOT EXISTS (
						SELECT FROM moves WHERE game_id = g.id AND seq > g.opening_plies
							AND mark = CASE WHEN g.x_id = g.created_by THEN 'O' ELSE 'X' END OFFSET 0)
					FROM games AS g WHERE g.id = t.game_id))) END AS fits
	FROM json_to_recordset($1::text::json) AS n(created_at timestamptz, request_hash bigint, once_key uuid,
			created_by integer, x_id integer, o_id integer, time_limit integer, opening_plies smallint, rated boolean, imported boolean,
			first_mark text, free_seat text, public_id text, variant text, level text, x_label text, o_label text,
			clock_initial integer, clock_increment integer, clock_max integer, invited_id integer, unlisted boolean, seek boolean,
			recalled text, tournament text, opening_rule text, check_after double precision, room integer),
		LATERAL (SELECT coalesce(n.invited_id, CASE WHEN n.x_id = n.created_by THEN n.o_id ELSE n.x_id END)) AS other(opponent))`

// insertGamesSQL stores the rows of n that fit, but for those whose once_key is used,
// also by joining a seek, or whose recalled player cannot play.
const insertGamesSQL = `
	INSERT INTO games (created_at, request_hash, once_key, created_by, x_id, o_id, time_limit, opening_plies,
		rated, imported, first_mark, free_seat, public_id, variant, level, x_label, o_label,
		clock_initial, clock_increment, clock_max, invited_id, unlisted, seek, opening_rule, tournament_id)
	SELECT coalesce(created_at, now), request_hash, once_key, created_by, x_id, o_id, time_limit, opening_plies,
		rated, imported, first_mark, free_seat, public_id, variant, level, x_label, o_label,
		clock_initial, clock_increment, clock_max, invited_id, unlisted, seek, opening_rule,
		(SELECT t.id FROM tournaments AS t WHERE t.public_id = n.tournament)
	FROM clock() AS now, n
	WHERE fits AND (recalled IS NULL OR (SELECT NOT banned AND NOT deleted FROM players AS p WHERE p.public_id = recalled))
		AND (seek OR NOT EXISTS (SELECT FROM seek_keys AS k WHERE k.once_key = n.once_key))
	ON CONFLICT (once_key) WHERE once_key IS NOT NULL DO NOTHING`

// creation is a game on its way into the database. Its key stays 0 if it is not stored.
type creation struct {
	domain.NewGame
	fits  bool
	key   int64
	stamp domain.Stamp
	// queued says that its group has put something in the outbox.
	queued bool
}

// CreateGame stores a game. It returns domain.ErrConflict if its Once key is used,
// if its Recalled player cannot play, or if it is a seek that should join another.
func (s *Store) CreateGame(ctx context.Context, game domain.NewGame) (key int64, stamp domain.Stamp, err error) {
	c := creation{NewGame: game}
	if len(game.Log) == 0 && !game.Game.Seek {
		err = s.explain(s.creations.submit(&c))
	} else {
		err = s.quick(ctx, func(ctx context.Context) error {
			return transactOn(ctx, s.lookups, func(tx pgx.Tx) error { return s.createAlone(ctx, tx, &c) })
		})
	}
	switch {
	case err != nil:
	case !c.fits:
		err = domain.ErrTooManyUnanswered
	case c.key == 0:
		err = domain.ErrConflict
	}
	if c.queued {
		s.wakeOutbox()
	}
	return c.key, c.stamp, err
}

// createAlone stores a seek, or a game that starts with rows. It does not wait for a repair,
// since moves need its connection.
func (s *Store) createAlone(ctx context.Context, tx pgx.Tx, c *creation) error {
	var free bool
	if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock_shared(`+repairLock+`)`).Scan(&free); err != nil {
		return err
	}
	if !free {
		return errHeld
	}
	b := indexed()
	if c.Game.Seek {
		var rival string
		b.Queue(`SELECT pg_advisory_xact_lock(` + seekLock + `)`)
		findSeek(b, c.Game.Setup, &rival)
		if err := b.send(ctx, tx); err != nil || rival != "" {
			c.fits = true
			return err
		}
		b = &batch{}
	}
	insertOpenGames(b, []*creation{c})
	if err := b.send(ctx, tx); err != nil || c.key == 0 || len(c.Log) == 0 {
		return err
	}
	game := *c.Game
	game.Key = c.key
	w := write{game: &game, entries: c.Log, after: c.stamp.At, at: c.stamp.At}
	rest, err := s.appendAll(ctx, tx, &batch{}, []*write{&w})
	if err != nil {
		return err
	}
	if w.held {
		return errHeld
	}
	c.stamp, c.queued = w.stamp, c.queued || w.queued
	return rest.send(ctx, tx)
}

// flushCreations stores games that start with an empty log, in one round trip.
func (s *Store) flushCreations(ctx context.Context, creations []*creation) error {
	b := &batch{}
	b.Queue(beginSQL)
	insertOpenGames(s.startLane(b), creations)
	b.Queue(`COMMIT`)
	return b.send(ctx, s.writers)
}

// insertOpenGames queues a lock on the creators, so that a burst over several servers
// counts itself against their caps, and then the insert and its notices.
func insertOpenGames(b *batch, creations []*creation) {
	rows := make(jsonRows[gameRow], len(creations))
	byID := make(map[string]*creation, len(creations))
	var creators []int32
	var events []notice.Event
	for i, c := range creations {
		events = append(events, notice.Challenged(c.Game)...)
		if turn := notice.NewTurn(nil, c.Game); turn.Player != 0 && len(c.Log) == 0 { // Or else its rows begin the turn.
			events = append(events, turn)
		}
		c.key, rows[i], byID[c.Game.ID] = 0, newGameRow(c.NewGame), c
		if c.MaxUnanswered > 0 {
			rows[i].Room = new(c.MaxUnanswered - 1 - countAlike(rows[:i], rows[i]))
			creators = append(creators, c.Game.Creator.Key)
		}
	}
	lockEach(b, challengeLocks, creators)
	// In one order on every server, so that repeats in two groups do not deadlock.
	slices.SortFunc(rows, func(a, b gameRow) int { return cmp.Compare(a.Once, b.Once) })
	var id string
	var stored creation
	each(b.Queue(`
		WITH `+newGamesSQL+`,
		g AS (`+insertGamesSQL+` RETURNING *),
		open AS (
			INSERT INTO open_games (`+openColumns+`)
			SELECT id, created_at, CASE
					WHEN `+deletedSQL("g.x_id")+` OR `+deletedSQL("g.o_id")+` OR `+deletedSQL("g.invited_id")+` THEN created_at
					ELSE created_at + check_after * interval '1 second' END,
				x_id, o_id, rated, free_seat IS NOT NULL, variant, invited_id, unlisted
			FROM g JOIN (SELECT public_id, check_after FROM n) AS checks USING (public_id))
		SELECT n.public_id, fits, coalesce(g.id, 0), g.created_at FROM n LEFT JOIN g ON g.public_id = n.public_id`, rows),
		func() { byID[id].fits, byID[id].key, byID[id].stamp = stored.fits, stored.key, stored.stamp },
		&id, &stored.fits, &stored.key, (*zeronull.Timestamptz)(&stored.stamp.At))
	queueNotices(b, events, &creations[0].queued)
}

// countAlike counts the rows with the same creator and opponent as row. Repeats of one
// request count once, and those of row's own not at all.
func countAlike(rows []gameRow, row gameRow) int {
	requests := map[string]bool{}
	for _, other := range rows {
		samePlayers := other.X == row.X && other.O == row.O || other.X == row.O && other.O == row.X
		if other.Creator == row.Creator && samePlayers && other.Invited == row.Invited && (row.Once == "" || other.Once != row.Once) {
			requests[cmp.Or(other.Once, other.ID)] = true
		}
	}
	return len(requests)
}

// deletedSQL tells whether a player is deleted. It takes the lock that the foreign
// key takes anyway, so a deletion either is seen here, or waits and sees the game.
func deletedSQL(player string) string {
	return `(SELECT deleted FROM players WHERE id = ` + player + ` FOR KEY SHARE)`
}

// GameByOnce returns the id and the request digest of the game under a Once key.
func (s *Store) GameByOnce(ctx context.Context, once domain.Digest) (id string, request uint64, err error) {
	var hash int64
	b := &batch{}
	b.Queue(`SELECT public_id, coalesce(request_hash, 0) FROM games WHERE once_key = $1::uuid
		UNION ALL SELECT (SELECT public_id FROM games WHERE id = game_id), request_hash FROM seek_keys WHERE once_key = $1::uuid`, onceKey(once)).
		QueryRow(func(row pgx.Row) error { return row.Scan(&id, &hash) })
	err = s.lookUp(ctx, b)
	return id, uint64(hash), err
}
