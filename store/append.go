package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/notice"
)

const (
	// A write that a void or a repair holds up is tried again this often, for so long. A
	// move in a timed game waits longest, since sending it again might be too late.
	heldRetry         = 50 * time.Millisecond
	heldPatience      = 3 * time.Second
	timeoutPatience   = 30 * time.Second
	timedMovePatience = catalog.LongestHold
)

var errHeld = &domain.Error{
	Code: domain.CodeUnavailable, RetryAfter: time.Second,
	Detail: "The operator is correcting past results, and nothing was stored. Try again shortly.",
}

// write is a change on its way into the log.
type write struct {
	before  *domain.Game // nil for a new game
	game    *domain.Game // after the entries
	entries []domain.Entry
	// after is the time of the row that the entries follow, or of the game's creation.
	after time.Time
	// deadline, unless zero, refuses entries that are dated then or later.
	deadline time.Time
	// The entries are dated at, or else when they were received, or else now.
	at, received time.Time

	stamp domain.Stamp
	// A write is stored, or held for another try, or else it has lost its turn.
	stored, held bool
	// queued says that its group has put something in the outbox.
	queued bool
}

// Append adds all of a change's rows or none, and returns after the commit. It
// returns domain.ErrConflict if the log has moved on or the deadline had passed.
func (s *Store) Append(ctx context.Context, change domain.Change) (domain.Stamp, error) {
	w := write{before: change.Before, game: change.After, entries: change.Entries, after: change.Before.UpdatedAt, at: change.Entries[0].At}
	patience := heldPatience
	if deadline := change.Before.Expiry(); w.is(domain.KindTimeout) {
		patience = timeoutPatience
	} else if !deadline.IsZero() {
		w.deadline, w.received = deadline, change.Received
	}
	if !w.received.IsZero() { // It counts even if its sender has stopped waiting.
		ctx, patience = context.WithoutCancel(ctx), timedMovePatience
	}
	for began := time.Now(); ; time.Sleep(heldRetry) {
		switch err := s.laneFor(&w).submit(&w); {
		case err != nil:
			return domain.Stamp{}, s.explain(err)
		case w.stored:
			if w.queued {
				s.wakeOutbox()
			}
			return w.stamp, nil
		case !w.held:
			return domain.Stamp{}, domain.ErrConflict
		case time.Since(began) >= patience || ctx.Err() != nil:
			return domain.Stamp{}, errHeld
		}
	}
}

// laneFor chooses a write's lane by what else it must change.
func (s *Store) laneFor(w *write) *lane[write] {
	switch {
	case w.game.Over():
		return &s.endings
	case w.changesOpenRow() || len(w.entries) > 1 || len(notice.Caused(w.before, w.game)) > 0:
		return &s.turns
	}
	return &s.moves
}

func (w *write) is(kind domain.Kind) bool { return w.entries[0].Kind == kind }

// swaps reports whether the players change seats in one of the write's rows.
func (w *write) swaps() bool {
	return slices.ContainsFunc(w.entries, func(e domain.Entry) bool { return e.Kind == domain.KindSwap })
}

// changesOpenRow reports whether the write updates its game's row in open_games.
func (w *write) changesOpenRow() bool {
	return w.is(domain.KindJoin) || w.is(domain.KindPause) || w.swaps()
}

// flushMoves stores rows that change no other table but the outbox, with one statement.
func (s *Store) flushMoves(ctx context.Context, writes []*write) error {
	startAfresh(writes)
	return s.writers.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		b := s.startLane(&batch{})
		claimTurns(b, writes)
		return b.send(ctx, conn)
	})
}

// startAfresh clears what an earlier try left in the writes.
func startAfresh(writes []*write) {
	for _, w := range writes {
		w.stamp, w.stored, w.held = domain.Stamp{}, false, false
	}
}

// row returns the write's i-th row, with what is known of its times.
func (w *write) row(i int) moveRow {
	row := newMoveRow(w.game.Key, w.game.Seq-len(w.entries)+1+i, w.entries[i])
	row.At = w.stamp.At
	if i == len(w.entries)-1 {
		row.FinishedAt = w.stamp.FinishedAt
	}
	return row
}
