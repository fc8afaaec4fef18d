package domain

import (
	"context"
	"maps"
	"slices"
	"time"
)

// pollInterval is how often a server asks what other servers did.
const pollInterval = 250 * time.Millisecond

// EventStore tells what has happened to watched games and players.
type EventStore interface {
	// News answers for all that is watched in one round trip.
	News(ctx context.Context, watch Watch) (News, error)
	// LoadGames returns the records with these keys, in any order.
	LoadGames(ctx context.Context, keys []int64) ([]*Record, error)
	// LastEnding returns the FinishedAt of a player's latest game, or the zero time.
	LastEnding(ctx context.Context, player int32) (time.Time, error)
}

// Watch is what a server's streams wait for.
type Watch struct {
	// Games[i] is known up to row Seqs[i].
	Games []int64
	Seqs  []int
	// The endings of Players[i] are known up to Cursors[i].
	Players []int32
	Cursors []time.Time
	Tokens  []Digest
}

// News is the answer to a Watch.
type News struct {
	// Grown holds the watched games that have more rows.
	Grown []int64
	// Games holds each player's unfinished games, and the first of their new endings in order.
	Games []PlayerGame
	// Revoked holds the indexes of the tokens that no longer work.
	Revoked []int
}

// PlayerGame is how far one game of a watched player has come.
type PlayerGame struct {
	Watcher    int // an index of Watch.Players
	Game       int64
	Seq        int
	FinishedAt time.Time // zero while it lasts
}

// watchList is the feeds and streams that a Watch is made for, in its order.
type watchList struct {
	feeds    []*feed
	inboxes  []*Stream
	loggedIn []*Stream
}

func (s *Service) poll(ctx context.Context) error {
	s.hub.mu.Lock()
	list := watchList{feeds: slices.Collect(maps.Values(s.hub.feeds))}
	for st := range s.hub.streams {
		if st.inbox != nil {
			if _, keepsUp := st.inbox.position(); keepsUp {
				list.inboxes = append(list.inboxes, st)
			}
		}
		if st.viewer.Login.Token != "" {
			list.loggedIn = append(list.loggedIn, st)
		}
	}
	s.hub.mu.Unlock()
	if len(list.feeds)+len(list.inboxes)+len(list.loggedIn) == 0 {
		return nil
	}
	return s.refresh(ctx, list)
}

func (l watchList) watch() (w Watch) {
	for _, f := range l.feeds {
		record := f.record.Load()
		w.Games, w.Seqs = append(w.Games, record.Key), append(w.Seqs, len(record.Log))
	}
	for _, st := range l.inboxes {
		cursor, _ := st.inbox.position()
		w.Players, w.Cursors = append(w.Players, st.viewer.Login.Player.Key), append(w.Cursors, cursor)
	}
	for _, st := range l.loggedIn {
		w.Tokens = append(w.Tokens, st.token)
	}
	return w
}

// refresh brings feeds and inboxes up to the log. If it fails, they stay where
// they were, so the next refresh leaves no gap.
func (s *Service) refresh(ctx context.Context, list watchList) error {
	news, err := s.cfg.Events.News(ctx, list.watch())
	if err != nil {
		return err
	}
	for _, i := range news.Revoked {
		list.loggedIn[i].revoked.Store(true)
		list.loggedIn[i].signal()
	}
	wanted := news.Grown
	for _, g := range news.Games {
		if list.inboxes[g.Watcher].inbox.lacks(g.Game, g.Seq) {
			wanted = append(wanted, g.Game)
		}
	}
	games, err := s.reload(ctx, wanted)
	if err != nil {
		return err
	}
	for _, g := range news.Games {
		st := list.inboxes[g.Watcher]
		if game := games[g.Game]; game != nil {
			st.inbox.put(game)
			st.signal()
		}
		if !g.FinishedAt.IsZero() {
			st.inbox.passEnding(g.Game, g.FinishedAt)
		}
	}
	return nil
}

// reload reads games, updates their feeds, and returns those that replay.
func (s *Service) reload(ctx context.Context, keys []int64) (map[int64]*Game, error) {
	games := map[int64]*Game{}
	for part := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(keys))), maxPageSize) {
		records, err := s.cfg.Events.LoadGames(ctx, part)
		if err != nil {
			return nil, err
		}
		s.hub.mu.Lock()
		for _, record := range records {
			if f := s.hub.feeds[record.Key]; f != nil {
				f.update(record)
			}
		}
		s.hub.mu.Unlock()
		for _, record := range records {
			if game, err := Replay(record); err == nil {
				games[record.Key] = game
			}
		}
	}
	return games, nil
}
