package domain

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// maxAttempts bounds a request that loses one race after another.
const maxAttempts = 50

// Change is rows to add to a log, with the game before and after them.
type Change struct {
	Before *Game
	// After has no new times yet.
	After *Game
	// Entries are dated by the store, but for a timeout: that has the deadline.
	Entries []Entry
}

// judge decides a request. It gets a private copy of the game and applies to it
// what should be appended; if it applies nothing, the request is a repeat.
type judge func(t *turn) error

// turn collects one request's rows.
type turn struct {
	game *Game
	// record is nil when the game comes from the cache.
	record  *Record
	entries []Entry
}

func (t *turn) add(e Entry) error {
	if err := t.game.Apply(e); err != nil {
		return err
	}
	t.entries = append(t.entries, e)
	return nil
}

// seat returns the caller's side, or refuses someone who does not play.
func (t *turn) seat(caller Player) (Mark, error) {
	mark := t.game.MarkOf(caller)
	switch {
	case t.game.Imported:
		return "", errReadOnly
	case mark == "":
		return "", Errorf(CodeForbidden, "You are not a player in this game.")
	}
	return mark, nil
}

// act loads, judges and appends, and starts again whenever another writer came
// first. It reports whether it added rows.
func (s *Service) act(ctx context.Context, id string, decide judge) (*Game, bool, error) {
	if cached, ok := s.games.Get(id); ok {
		t := turn{game: cached.Clone()}
		if decide(&t) == nil && len(t.entries) > 0 {
			if err := s.commit(ctx, cached, t); !errors.Is(err, ErrConflict) {
				return t.game, err == nil, err
			}
		}
	}
	for range maxAttempts {
		record, game, err := s.load(ctx, id)
		if err != nil {
			return nil, false, err
		}
		t := turn{game: game.Clone(), record: record}
		if err := decide(&t); err != nil {
			return nil, false, err
		}
		if len(t.entries) == 0 {
			return game, false, s.cfg.Games.Confirm(ctx)
		}
		if err := s.commit(ctx, game, t); !errors.Is(err, ErrConflict) {
			return t.game, err == nil, err
		}
	}
	return nil, false, errContended
}

// commit stores a turn's rows and dates its game.
func (s *Service) commit(ctx context.Context, before *Game, t turn) error {
	stamp, err := s.cfg.Games.Append(ctx, Change{Before: before, After: t.game, Entries: t.entries})
	if err != nil {
		return err
	}
	for i := range t.entries {
		t.entries[i].At = stamp.At
		t.game.Date(t.entries[i].Kind, stamp)
	}
	s.announce(t)
	return nil
}

// announce hands a stored turn to the cache and the streams.
func (s *Service) announce(t turn) {
	if t.game.Over() {
		s.games.Remove(t.game.ID)
	} else {
		s.games.Add(t.game.ID, t.game)
	}
	s.counters.count(t)
	s.hub.publish(t.game, t.entries)
}

// load reads a game from the store, and first ends it if that is due.
func (s *Service) load(ctx context.Context, id string) (*Record, *Game, error) {
	for range maxAttempts {
		record, game, now, err := s.read(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		entry, owes := game.Due(now)
		if !owes {
			return record, game, nil
		}
		if err := s.settle(ctx, game, entry); err != nil {
			return nil, nil, err
		}
	}
	return nil, nil, errContended
}

func (s *Service) read(ctx context.Context, id string) (*Record, *Game, time.Time, error) {
	if !validID(id) {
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
