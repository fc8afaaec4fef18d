package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tictactoe/tictactoe/domain"
)

// flushEndings stores changes that need more than one INSERT: endings, joins,
// and a move with the computer's reply.
func (s *Store) flushEndings(ctx context.Context, writes []*write) error {
	// BEGIN and COMMIT travel with the first and last statements. After an error the
	// pool closes the connection, which rolls back.
	return s.writers.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		first := &batch{}
		first.Queue(beginSQL)
		last, err := appendAll(ctx, conn, s.startLane(first), onePerGame(writes))
		if err != nil {
			return err
		}
		last.Queue(`COMMIT`)
		return last.send(ctx, conn)
	})
}

// appendAll sends first, with its own locks added, and claims the turns. It returns
// the rest of the work, to be sent in the same transaction.
func appendAll(ctx context.Context, tx querier, first *batch, writes []*write) (*batch, error) {
	locked := lockEndings(first, writes)
	if err := first.send(ctx, tx); err != nil {
		return nil, err
	}
	for _, w := range writes {
		locked.date(w)
	}
	b := &batch{}
	claimTurns(b, writes)
	if err := b.send(ctx, tx); err != nil {
		return nil, err
	}
	b = &batch{}
	saveConsequences(b, slices.DeleteFunc(writes, func(w *write) bool { return !w.stored }), locked.standings)
	return b, nil
}

// lockedPlayers is what is known of players while no other game of theirs can end.
type lockedPlayers struct {
	now        time.Time
	lastFinish map[int32]time.Time
	standings  ledger
}

// lockEndings queues a lock on the players of the games that end, and then the reading of their state.
func lockEndings(b *batch, writes []*write) *lockedPlayers {
	var players []int32
	var variants []string
	for _, w := range writes {
		for _, player := range accounts(w.game) {
			if w.game.Over() {
				players, variants = append(players, player), append(variants, w.game.Variant.String())
			}
		}
	}
	locked := &lockedPlayers{lastFinish: map[int32]time.Time{}, standings: ledger{}}
	if len(players) > 0 {
		lockPlayers(b, players)
		var key standingKey
		var last time.Time
		var standing domain.Standing
		each(b.Queue(`SELECT id, finished_at FROM unnest($1::integer[]) AS id, LATERAL (
				SELECT finished_at FROM player_results WHERE player_id = id ORDER BY finished_at DESC LIMIT 1) AS r`, players),
			func() { locked.lastFinish[key.player] = last }, &key.player, &last)
		each(b.Queue(`SELECT id, name, s.* FROM unnest($1::integer[], $2::text[]) AS p(id, name), LATERAL (
				SELECT last_game, `+figureColumns+` FROM standings WHERE player_id = id AND variant = name LIMIT 1) AS s`, players, variants),
			func() { locked.standings[key] = standing }, standingFields(&standing, &key.player, &key.variant)...)
	}
	each(b.Queue(`SELECT clock()`), func() {}, &locked.now)
	return locked
}

// accounts returns the keys of the accounts that play a game.
func accounts(g *domain.Game) []int32 {
	return slices.DeleteFunc([]int32{g.X.Key, g.O.Key}, func(key int32) bool { return key == 0 })
}

// date gives a write its times. An ending comes after each of its players' last,
// so that the order of finished_at is the order in which games were rated.
func (l *lockedPlayers) date(w *write) {
	if w.stamp.At = w.at; w.stamp.At.IsZero() {
		w.stamp.At = later(l.now, w.after)
	}
	if !w.game.Over() {
		return
	}
	w.stamp.FinishedAt = w.stamp.At
	for _, player := range accounts(w.game) {
		w.stamp.FinishedAt = later(w.stamp.FinishedAt, l.lastFinish[player].Add(time.Microsecond))
	}
	for _, player := range accounts(w.game) {
		l.lastFinish[player] = w.stamp.FinishedAt
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// saveConsequences queues all that follows from writes that got their turn.
func saveConsequences(b *batch, writes []*write, standings ledger) {
	var more []moveRow
	var ended []int64
	var rows derived
	for _, w := range writes {
		for i := 1; i < len(w.entries); i++ {
			more = append(more, w.row(i))
		}
		if w.entries[0].Kind == domain.KindJoin {
			saveSeats(b, w)
		}
		if w.game.Over() {
			ended = append(ended, w.game.Key)
			rows.add(w.game, w.stamp.FinishedAt, standings)
		}
	}
	insert(b, "moves", more)
	if len(ended) > 0 {
		b.Queue(`DELETE FROM open_games WHERE game_id = ANY($1::bigint[])`, ended)
	}
	rows.save(b, standings)
}

// saveSeats records who joined, since a row of the log names only a side.
func saveSeats(b *batch, w *write) {
	b.Queue(`WITH g AS (UPDATE games SET x_id = $2, o_id = $3 WHERE id = $1 RETURNING time_limit)
		UPDATE open_games SET x_id = $2, o_id = $3, waiting = false,
			check_at = least(check_at, $4::timestamptz + (SELECT time_limit FROM g) * interval '1 second')
		WHERE game_id = $1`, w.game.Key, w.game.X.Key, w.game.O.Key, w.stamp.At)
}
