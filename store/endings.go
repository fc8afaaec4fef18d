package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
)

// afterVoid is how long timeouts wait after a void or a repair, so that the moves which
// it held up come first. It is a second, and a margin for their next try.
const afterVoid = time.Second + 2*heldRetry

// flushChanges stores changes that need more than one INSERT: endings, joins, pauses,
// swaps, stones, draw offers and a move with the computer's reply.
func (s *Store) flushChanges(ctx context.Context, writes []*write) error {
	startAfresh(writes)
	// BEGIN and COMMIT travel with the first and last statements. After an error the
	// pool closes the connection, which rolls back.
	return s.writers.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		first := &batch{}
		first.Queue(beginSQL)
		last, err := s.appendAll(ctx, conn, s.startLane(first), writes)
		if err != nil {
			return err
		}
		last.Queue(`COMMIT`)
		return last.send(ctx, conn)
	})
}

// appendAll sends first, with its own locks added, and claims the turns. It returns
// the rest of the work, to be sent in the same transaction.
func (s *Store) appendAll(ctx context.Context, tx querier, first *batch, writes []*write) (*batch, error) {
	locked := lockEndings(first, writes)
	if err := first.send(ctx, tx); err != nil {
		return nil, err
	}
	if locked.rerating {
		s.lastHeld.Store(new(time.Now()))
	}
	// A void that failed leaves no time in the database, so this server's own sightings count too.
	lately := locked.now.Sub(locked.resumedAt) < afterVoid || time.Since(*s.lastHeld.Load()) < afterVoid
	var ready []*write
	for _, w := range writes {
		if w.at.IsZero() && !w.received.IsZero() { // The first try dates it, so that no later one's delay counts.
			w.at = later(locked.began.Add(w.received.Sub(locked.sent)).Truncate(time.Microsecond), w.after)
		}
		w.held = locked.repairing && (w.game.Over() || w.changesOpenRow()) ||
			locked.rerating && w.game.Counts() ||
			lately && w.is(domain.KindTimeout)
		if !w.held {
			locked.date(w)
			ready = append(ready, w)
		}
	}
	b := &batch{}
	claimTurns(b, ready)
	if err := b.send(ctx, tx); err != nil {
		return nil, err
	}
	b = &batch{}
	saveConsequences(b, slices.DeleteFunc(ready, func(w *write) bool { return !w.stored }), locked.standings)
	return b, nil
}

// lockedPlayers is what is known of players while no other game of theirs can end.
type lockedPlayers struct {
	// rerating says that a void or a repair is under way, and repairing that it is a repair.
	rerating, repairing bool
	// sent is when the transaction began by this process's clock, and began that by the database's.
	sent, began    time.Time
	now, resumedAt time.Time
	lastFinish     map[int32]time.Time
	standings      ledger
}

// lockEndings queues a lock on the players of the games that end, and then the reading of
// their state. It waits for no void or repair, which would hold up the whole lane.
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
	locked := &lockedPlayers{sent: time.Now(), lastFinish: map[int32]time.Time{}, standings: ledger{}}
	each(b.Queue(`SELECT NOT pg_try_advisory_xact_lock_shared(`+ratingsLock+`), NOT pg_try_advisory_xact_lock_shared(`+repairLock+`)`),
		func() {}, &locked.rerating, &locked.repairing)
	if len(players) > 0 {
		lockEach(b, playerLocks, players)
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
	each(b.Queue(`SELECT clock(), `+beganSQL+`, (SELECT endings_resumed_at FROM instance)`),
		func() {}, &locked.now, &locked.began, (*zeronull.Timestamptz)(&locked.resumedAt))
	return locked
}

// accounts returns the keys of the accounts that play a game.
func accounts(g *domain.Game) []int32 {
	return slices.DeleteFunc([]int32{g.X.Key, g.O.Key}, func(key int32) bool { return key == 0 })
}

// date gives a write its times. An ending comes after each of its players' last,
// so that the order of finished_at is the order in which games were rated.
func (l *lockedPlayers) date(w *write) {
	if w.stamp.At = w.at; w.at.IsZero() {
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
	var ended, paired []int64
	var rows derived
	var events []notice.Event
	for _, w := range writes {
		events = append(events, notice.Caused(w.before, w.game)...)
		for i := 1; i < len(w.entries); i++ {
			more = append(more, w.row(i))
		}
		if w.is(domain.KindJoin) {
			saveSeats(b, w)
		}
		if w.swaps() { // games keeps the seats of creation, and the derived tables have the present ones.
			b.Queue(`UPDATE open_games SET x_id = $2, o_id = $3 WHERE game_id = $1`, w.game.Key, w.game.X.Key, w.game.O.Key)
		}
		if w.is(domain.KindPause) { // One that ends early brings the deadline forward.
			b.Queue(`UPDATE open_games SET check_at = `+soonerSQL+` WHERE game_id = $1`, w.game.Key)
		}
		if w.game.Over() {
			ended = append(ended, w.game.Key)
			rows.add(w.game, w.stamp.FinishedAt, standings)
		}
		if w.game.Over() && w.game.TournamentID != "" {
			paired = append(paired, w.game.Key)
		}
	}
	insert(b, "moves", moveColumns, more)
	if len(ended) > 0 {
		b.Queue(`DELETE FROM open_games WHERE game_id = ANY($1::bigint[])`, ended)
	}
	rows.save(b, standings)
	tellTournaments(b, paired)
	if len(events) > 0 {
		queueNotices(b, events, &writes[0].queued)
	}
}

// saveSeats records who joined, since a row of the log names only a side.
func saveSeats(b *batch, w *write) {
	started := *w.game
	started.Date(domain.KindJoin, w.stamp)
	nameWriter(b)
	b.Queue(`WITH g AS (UPDATE games SET x_id = $2, o_id = $3 WHERE id = $1)
		UPDATE open_games SET x_id = $2, o_id = $3, waiting = false, invited_id = NULL, unlisted = NULL,
			check_at = CASE WHEN check_at <= $4::timestamptz THEN `+soonerSQL+` ELSE $5::timestamptz END
		WHERE game_id = $1`, w.game.Key, w.game.X.Key, w.game.O.Key, w.stamp.At, nullIfZero(started.NextCheck(w.stamp.At)))
}
