package domain

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// timeoutGrace is how long after its deadline a timeout is written at the earliest,
// so that a move which arrived in time can reach the log first.
const timeoutGrace = 500 * time.Millisecond

// load reads a game from the store, and first appends the rows that are due.
func (s *Service) load(ctx context.Context, id string) (*Record, *Game, error) {
	return s.loadAsOf(ctx, id, time.Time{})
}

// loadAsOf is load for a request that arrived at an earlier moment of this process's
// clock. It leaves a game running whose deadline has passed only since then.
func (s *Service) loadAsOf(ctx context.Context, id string, received time.Time) (*Record, *Game, error) {
	for range maxAttempts {
		record, game, now, err := s.read(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		asOf := now
		if !received.IsZero() {
			asOf = now.Add(-time.Since(received))
		}
		ending, due := game.Due(asOf)
		if !due {
			return record, game, nil
		}
		limit.EndTurn(ctx)
		if wait := graceLeft(ending, now); wait > 0 {
			time.Sleep(wait)
		} else if err := s.settle(ctx, game, ending); err != nil {
			return nil, nil, err
		}
	}
	return nil, nil, errContended
}

// graceLeft returns how much longer a row that is due must wait to be written.
func graceLeft(ending Entry, now time.Time) time.Duration {
	if ending.Kind != KindTimeout {
		return 0
	}
	return ending.At.Add(timeoutGrace).Sub(now)
}

// settle appends a row that is due. Losing the race to do so is no error.
func (s *Service) settle(ctx context.Context, game *Game, ending Entry) error {
	t := turn{game: game.Clone()}
	if err := t.add(ending); err != nil {
		return err
	}
	if err := s.commit(ctx, game, t); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

func (s *Service) read(ctx context.Context, id string) (*Record, *Game, time.Time, error) {
	if !account.ValidID(id) {
		return nil, nil, time.Time{}, errNoGame
	}
	record, now, err := s.cfg.Games.LoadGame(ctx, id)
	if CodeOf(err) == CodeNotFound {
		err = errNoGame
	}
	if err != nil {
		return nil, nil, now, err
	}
	game, err := replayStored(record, len(record.Log))
	return record, game, now, err
}

// replayStored replays a stored log. A bad row there is the server's fault, so
// the refusal is not passed on as one.
func replayStored(r *Record, seq int) (*Game, error) {
	game, err := ReplayTo(r, seq)
	if err != nil {
		return nil, fmt.Errorf("game %s is damaged: %s", r.ID, err.Error())
	}
	return game, nil
}
