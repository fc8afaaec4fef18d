package domain

import (
	"context"
	"sync/atomic"
	"time"
)

// Viewer is who opens a stream. Login is zero for a stream that needs none.
type Viewer struct {
	Login   Login
	Address string
}

// Event is news of a game. In a game's own stream, Entry is the row of the log
// that led to Game. Game is valid until the next call of Next.
type Event struct {
	Entry Entry
	Game  *Game
}

// Stream is events for one reader, who takes them at their own pace: nothing
// waits for a stream, and it holds no connection to the store.
type Stream struct {
	hub     *hub
	viewer  Viewer
	token   Digest
	wake    chan struct{}
	revoked atomic.Bool

	// A game's stream replays the log for itself from a shared feed.
	feed *feed
	game *Game
	// A player's stream has an inbox of games.
	inbox *inbox
}

// WatchGame streams a game's log after the given row, to the end of the game.
// Close the stream after use.
func (s *Service) WatchGame(ctx context.Context, viewer Viewer, id string, after int) (*Stream, error) {
	record, game, err := s.load(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case after < 0 || after > game.Seq && !game.Over():
		return nil, Errorf(CodeInvalidValue, "after and Last-Event-ID must be from 0 to %d in this game.", game.Seq)
	case after < game.Seq:
		if game, err = replayStored(record, after); err != nil {
			return nil, err
		}
	}
	stream := &Stream{viewer: viewer, game: game}
	return stream, s.hub.add(stream, record)
}

// WatchPlayer streams the viewer's games as they change. It starts with each
// unfinished game and, unless since is zero, with those that ended since. A
// reader who falls behind gets only a game's latest state. Close it after use.
func (s *Service) WatchPlayer(ctx context.Context, viewer Viewer, since time.Time) (*Stream, error) {
	cursor, err := s.cfg.Events.LastEnding(ctx, viewer.Login.Player.Key)
	if err != nil {
		return nil, err
	}
	if !since.IsZero() && !since.After(cursor) {
		cursor = since.Add(-time.Microsecond)
	}
	stream := &Stream{viewer: viewer, inbox: newInbox(cursor)}
	if err := s.hub.add(stream, nil); err != nil {
		return nil, err
	}
	if err := s.refresh(ctx, watchList{inboxes: []*Stream{stream}}); err != nil {
		stream.Close()
		return nil, err
	}
	return stream, nil
}

// Next returns the next event, or false if there is none for now.
func (st *Stream) Next() (Event, bool) {
	switch {
	case st.revoked.Load():
		return Event{}, false
	case st.inbox != nil:
		game := st.inbox.take()
		return Event{Game: game}, game != nil
	}
	record := st.feed.record.Load()
	if st.game.Seq >= len(record.Log) {
		return Event{}, false
	}
	st.game.Setup = record.Setup // Someone may have joined.
	if st.game.Advance(record) != nil {
		st.revoked.Store(true) // The log is damaged, which the reader learns on coming back.
		return Event{}, false
	}
	return Event{Entry: record.Log[st.game.Seq-1], Game: st.game}, true
}

// Done reports whether no event will follow: the game is over and all of it was
// read, or the viewer's token was revoked.
func (st *Stream) Done() bool {
	return st.revoked.Load() || st.game != nil && st.game.Over() && st.game.Seq >= len(st.feed.record.Load().Log)
}

// Wake delivers a value whenever Next or Done may have changed.
func (st *Stream) Wake() <-chan struct{} { return st.wake }

// Close ends the stream.
func (st *Stream) Close() { st.hub.remove(st) }

func (st *Stream) signal() {
	select {
	case st.wake <- struct{}{}:
	default:
	}
}
