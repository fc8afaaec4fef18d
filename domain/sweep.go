package domain

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/catalog"
)

const (
	sweepInterval = 250 * time.Millisecond
	sweepBatch    = 200
	// sweepShare is how many of one player's games are checked before everyone else's are.
	sweepShare = 50
	// damagedRest is how long the sweeper passes over a game that it cannot read or end.
	damagedRest = time.Hour
	// othersFirst is how long the check of a game that cannot be read is left to other
	// servers. One of a later release may read it, and must not find its check put off.
	othersFirst = 5 * time.Second
)

// sweep ends all games that are due, in the order of their deadlines. Any number
// of servers may sweep at once: the log admits one ending.
func (s *Service) sweep(ctx context.Context) error {
	began := time.Now()
	for {
		progress, err := s.sweepOnce(ctx)
		if err != nil {
			return err
		}
		if !progress {
			s.counters.swept.Store(&began)
			return nil
		}
	}
}

// sweepOnce checks the games that are due, but no more than each player's share. It
// reports whether it ended a game or moved a check.
func (s *Service) sweepOnce(ctx context.Context) (progress bool, err error) {
	checked := map[int32]int{}
	var spent []int32 // the players who have had their share
	for {
		heads, now, err := s.lists.DueHeads(ctx, sweepBatch, spent)
		if err != nil {
			return progress, err
		}
		full, before := len(heads) == sweepBatch, len(spent)
		for i := 0; i < len(heads) && len(spent) == before; i++ {
			for _, player := range [...]int32{heads[i].Record.X.Key, heads[i].Record.O.Key} {
				if checked[player]++; checked[player] == sweepShare && player != 0 {
					spent, heads = append(spent, player), heads[:i+1]
				}
			}
		}
		done, err := s.check(ctx, heads, now)
		if progress = progress || done > 0; err != nil || len(spent) == before && (!full || done == 0) {
			return progress, err
		}
	}
}

// dueGame is a game to end or pause, the row that does so, and the check that found it.
type dueGame struct {
	game    *Game
	ending  Entry
	checkAt time.Time
}

// check ends the games whose time is up, moves the checks that came before their game's
// deadline, and counts both. A game is left for the next round if one of those moved
// checks belongs before it, or if its timeout may not be written yet.
func (s *Service) check(ctx context.Context, heads []catalog.Head, now time.Time) (int, error) {
	games, err := s.catalog.Games(ctx, heads)
	if err != nil {
		return 0, err
	}
	var due []dueGame
	var later []Postponement
	var near []*Game
	horizon := now
	for i, game := range games {
		checkAt := heads[i].At
		if game == nil {
			if now.Sub(checkAt) >= othersFirst {
				later = append(later, Postponement{heads[i].Record.Key, checkAt, now.Add(damagedRest)})
			}
			continue
		}
		switch row, isDue := game.Due(now); {
		case !isDue:
			later = append(later, Postponement{game.Key, checkAt, game.NextCheck(now)})
			if warning := game.Warning(); !warning.IsZero() && !warning.After(now) {
				near = append(near, game)
			}
		case row.Kind == KindTimeout && row.At.After(checkAt):
			later = append(later, Postponement{game.Key, checkAt, row.At})
			if row.At.Before(horizon) {
				horizon = row.At
			}
		case !checkAt.After(horizon) && graceLeft(row, now) <= 0:
			due = append(due, dueGame{game, row, checkAt})
		}
	}
	if len(near) > 0 && s.warner != nil {
		if err := s.warner.Warn(ctx, near); err != nil { // The checks stay due, and no ending waits for that.
			return 0, errors.Join(err, s.endInOrder(ctx, due, now))
		}
	}
	postponed, err := s.cfg.Deadlines.Postpone(ctx, later)
	return postponed + len(due), errors.Join(err, s.endInOrder(ctx, due, now))
}

// endInOrder ends games side by side, but one player's timeouts one after another,
// since that is the order in which they are rated.
func (s *Service) endInOrder(ctx context.Context, due []dueGame, now time.Time) error {
	var wave errgroup.Group
	var players []int32
	for _, d := range due {
		x, o := d.game.X.Key, d.game.O.Key
		if d.ending.Kind == KindTimeout && (slices.Contains(players, x) || slices.Contains(players, o)) {
			if err := wave.Wait(); err != nil {
				return err
			}
			players = players[:0]
		}
		players = append(players, x, o)
		wave.Go(func() error { return s.end(ctx, d, now) })
	}
	return wave.Wait()
}

// end fails only if the store does. A fault of the game itself holds up no other game.
func (s *Service) end(ctx context.Context, d dueGame, now time.Time) error {
	err := s.settle(ctx, d.game, d.ending)
	if err == nil || CodeOf(err) == CodeUnavailable {
		return err
	}
	s.cfg.Logger.ErrorContext(ctx, "cannot end a game", "game", d.game.ID, "error", err)
	_, err = s.cfg.Deadlines.Postpone(ctx, []Postponement{{d.game.Key, d.checkAt, now.Add(damagedRest)}})
	return err
}
