package domain

import (
	"context"
	"errors"
	"time"
)

// maxAttempts bounds a request that loses one race after another.
const maxAttempts = 50

// judge decides a request. It gets a private copy of the game and applies to it
// what should be appended; if it applies nothing, the request is a repeat.
type judge func(t *turn) error

// turn collects one request's rows.
type turn struct {
	game *Game
	// record is nil when the game comes from the cache.
	record  *Record
	entries []Entry
	// received is when the request arrived, and zero for a row that nobody asked for.
	received time.Time
}

func (t *turn) add(e Entry) error {
	if err := t.game.Apply(e); err != nil {
		return err
	}
	t.entries = append(t.entries, e)
	return nil
}

// addAll adds rows in order, unless they come with an error.
func (t *turn) addAll(entries []Entry, err error) error {
	for i := 0; err == nil && i < len(entries); i++ {
		err = t.add(entries[i])
	}
	return err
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
// first. It reports whether it added rows. The request is judged as of the moment of
// this call: a deadline that passes while it waits does not count against it.
func (s *Service) act(ctx context.Context, id string, decide judge) (*Game, bool, error) {
	received := time.Now()
	// refused is the state of the game that the store last refused to add to.
	var refused *Game
	if cached, ok := s.games.Get(id); ok {
		t := turn{game: cached.Clone(), received: received}
		if decide(&t) == nil && len(t.entries) > 0 {
			if err := s.commit(ctx, cached, t); !errors.Is(err, ErrConflict) {
				return t.game, err == nil, err
			}
			refused = cached
		}
	}
	for range maxAttempts {
		record, game, err := s.loadAsOf(ctx, id, received)
		if err == nil && sameState(game, refused) { // No other writer came first, so the request was late.
			record, game, err = s.load(ctx, id)
		}
		if err != nil {
			return nil, false, err
		}
		t := turn{game: game.Clone(), record: record, received: received}
		if err := decide(&t); err != nil {
			return nil, false, err
		}
		if len(t.entries) == 0 {
			return game, false, s.cfg.Games.Confirm(ctx)
		}
		if err := s.commit(ctx, game, t); !errors.Is(err, ErrConflict) {
			return t.game, err == nil, err
		}
		refused = game
	}
	return nil, false, errContended
}

func sameState(g, other *Game) bool {
	return other != nil && g.Seq == other.Seq && g.UpdatedAt.Equal(other.UpdatedAt)
}

// commit stores a turn's rows and dates its game.
func (s *Service) commit(ctx context.Context, before *Game, t turn) error {
	stamp, err := s.cfg.Games.Append(ctx, Change{Before: before, After: t.game, Entries: t.entries, Received: t.received})
	if err != nil {
		return err
	}
	for i := range t.entries {
		t.entries[i].At = stamp.At
	}
	t.game.Date(t.entries[len(t.entries)-1].Kind, stamp)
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
	s.hub.Publish(t.game, t.entries)
}
