package domain

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	sweepInterval = 500 * time.Millisecond
	sweepBatch    = 200
)

// DeadlineStore keeps, for each unfinished game that may end by itself, a time
// at which to check it. A move does not touch that time, so it is often early,
// and never late.
type DeadlineStore interface {
	// DueGames returns the games whose check is due, earliest first, and the
	// store's time just before they were read.
	DueGames(ctx context.Context, limit int) ([]DueGame, time.Time, error)
	// Postpone moves each check that is still at its old time, and counts them.
	Postpone(ctx context.Context, checks []Postponement) (int, error)
}

// DueGame is a game to check.
type DueGame struct {
	Record  *Record
	CheckAt time.Time
}

// Postponement moves a game's check. A zero To ends the checks.
type Postponement struct {
	Game     int64
	From, To time.Time
}

// settle appends the row that a game owes. Losing the race to do so is no error.
func (s *Service) settle(ctx context.Context, game *Game, owed Entry) error {
	t := turn{game: game.Clone()}
	if err := t.add(owed); err != nil {
		return err
	}
	if err := s.commit(ctx, game, t); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

// sweep ends all games that are due, in the order of their deadlines. Any number
// of servers may sweep at once: the log admits one ending.
func (s *Service) sweep(ctx context.Context) (err error) {
	defer func(began time.Time) {
		if err == nil {
			s.counters.swept.Store(&began)
		}
	}(time.Now())
	for {
		due, now, err := s.cfg.Deadlines.DueGames(ctx, sweepBatch)
		if err != nil || len(due) == 0 {
			return err
		}
		ending, later := s.triage(ctx, due, now)
		postponed, err := s.cfg.Deadlines.Postpone(ctx, later)
		if err = errors.Join(err, s.settleInOrder(ctx, ending, now)); err != nil || postponed+len(ending) == 0 {
			return err
		}
	}
}

// triage picks the games to end now, and the checks that came before their game's
// deadline. A game is left for the next round if one of those belongs before it.
func (s *Service) triage(ctx context.Context, due []DueGame, now time.Time) (ending []*Game, later []Postponement) {
	horizon := now
	for _, d := range due {
		game, err := replayStored(d.Record, len(d.Record.Log))
		if err != nil {
			s.cfg.Logger.ErrorContext(ctx, "cannot check a deadline", "error", err)
			later = append(later, Postponement{d.Record.Key, d.CheckAt, now.Add(time.Hour)})
			continue
		}
		entry, owes := game.Due(now)
		switch deadline := game.Deadline(); {
		case !owes || entry.At.After(d.CheckAt):
			later = append(later, Postponement{game.Key, d.CheckAt, deadline})
			if owes && deadline.Before(horizon) {
				horizon = deadline
			}
		case !d.CheckAt.After(horizon):
			ending = append(ending, game)
		}
	}
	return ending, later
}

// settleInOrder ends games side by side, but one player's games one after another.
func (s *Service) settleInOrder(ctx context.Context, games []*Game, now time.Time) error {
	var wave errgroup.Group
	var busy []int32
	for _, game := range games {
		if slices.Contains(busy, game.X.Key) || slices.Contains(busy, game.O.Key) {
			if err := wave.Wait(); err != nil {
				return err
			}
			busy = busy[:0]
		}
		busy = append(busy, game.X.Key, game.O.Key)
		entry, _ := game.Due(now)
		wave.Go(func() error { return s.settle(ctx, game, entry) })
	}
	return wave.Wait()
}
