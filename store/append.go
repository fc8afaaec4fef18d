package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// write is a change on its way into the log.
type write struct {
	game    *domain.Game // after the entries
	entries []domain.Entry
	// after is the time of the row that the entries follow, or of the game's creation.
	after time.Time
	// deadline, unless zero, is the time from which the entries are refused.
	deadline time.Time
	// at, unless zero, is the entries' time. Otherwise that is now.
	at time.Time

	stamp  domain.Stamp
	stored bool
}

// Append adds all of a change's rows or none, and returns after the commit. It
// returns domain.ErrConflict if the log has moved on or the deadline has passed.
func (s *Store) Append(_ context.Context, change domain.Change) (domain.Stamp, error) {
	w := write{game: change.After, entries: change.Entries, after: change.Before.UpdatedAt, at: change.Entries[0].At}
	if w.entries[0].Kind != domain.KindTimeout {
		w.deadline = change.Before.Deadline()
	}
	lane := &s.endings
	if len(w.entries) == 1 && change.After.Status == change.Before.Status {
		lane = &s.moves
	}
	if err := lane.submit(&w); err != nil {
		return domain.Stamp{}, s.explain(err)
	}
	if !w.stored {
		return domain.Stamp{}, domain.ErrConflict
	}
	return w.stamp, nil
}

// flushMoves stores rows that change no game's status, with one INSERT.
func (s *Store) flushMoves(ctx context.Context, writes []*write) error {
	b := s.startLane(&batch{})
	claimTurns(b, onePerGame(writes))
	return b.send(ctx, s.writers)
}

// onePerGame clears what an earlier try left in the writes, and returns the
// first for each game. They are sorted, so that no two groups deadlock.
func onePerGame(writes []*write) []*write {
	for _, w := range writes {
		w.stamp, w.stored = domain.Stamp{}, false
	}
	writes = slices.Clone(writes)
	slices.SortStableFunc(writes, func(a, b *write) int { return cmp.Compare(a.game.Key, b.game.Key) })
	return slices.CompactFunc(writes, func(a, b *write) bool { return a.game.Key == b.game.Key })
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
