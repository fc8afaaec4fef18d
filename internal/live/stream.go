package live

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Viewer is who opens a stream. Login is zero for a stream that needs none.
type Viewer struct {
	Login   account.Login
	Address string
}

// Event is news of a game. In a game's own stream, Entry is the row of the log
// that led to Game. Game is valid until the next call of Next.
type Event struct {
	Entry game.Entry
	Game  *game.Game
}

// Stream is events for one reader, who takes them at their own pace: nothing
// waits for a stream, and between calls it holds no connection to the store.
type Stream struct {
	hub     *Hub
	viewer  Viewer
	token   account.Digest
	wake    chan struct{}
	revoked atomic.Bool
	// reserved says that the stream has no events of its own.
	reserved bool

	// A game's stream replays the log for itself from a shared feed.
	feed *feed
	game *game.Game
	// A player's stream has an inbox, whose games Next loads under ctx.
	inbox *inbox
	ctx   context.Context
}

// WatchGame streams the rows of a record that follow from, which is a private replay
// of its start, and all later rows to the end of the game. Close the stream after use.
func (h *Hub) WatchGame(viewer Viewer, record *game.Record, from *game.Game) (*Stream, error) {
	stream := &Stream{viewer: viewer, game: from}
	if err := h.add(stream, record); err != nil {
		return nil, err
	}
	return stream, nil
}

// WatchPlayer streams the viewer's games, and the challenges to them, as they change.
// It starts with each unfinished game and, unless since is zero, with those that ended since.
// A reader who falls behind gets only a game's latest state. Close it after use.
func (h *Hub) WatchPlayer(ctx context.Context, viewer Viewer, since time.Time) (*Stream, error) {
	player := viewer.Login.Player.Key
	cursor, err := h.store.LastEnding(ctx, player)
	if err != nil {
		return nil, err
	}
	if !since.IsZero() && !since.After(cursor) {
		cursor = since.Add(-time.Microsecond)
	}
	stream := &Stream{viewer: viewer, inbox: newInbox(cursor), ctx: context.WithoutCancel(ctx)}
	if err := h.add(stream, nil); err != nil {
		return nil, err
	}
	news, err := h.store.News(ctx, Watch{Players: []int32{player}, Cursors: []time.Time{cursor}})
	if err != nil {
		stream.Close()
		return nil, err
	}
	stream.inbox.addPolled(news.Games, nil)
	stream.signalUnread()
	return stream, nil
}

// Reserve returns a stream with no events, for a feature that has its own. It counts against the
// limits, and is Done once the viewer's token is revoked. Close it after use.
func (h *Hub) Reserve(viewer Viewer) (*Stream, error) {
	stream := &Stream{viewer: viewer, reserved: true}
	if err := h.add(stream, nil); err != nil {
		return nil, err
	}
	return stream, nil
}

// Signal wakes the stream's reader.
func (st *Stream) Signal() { st.signal() }

// Next returns the next event, or false if there is none for now.
func (st *Stream) Next() (Event, bool) {
	switch {
	case st.revoked.Load() || st.reserved:
		return Event{}, false
	case st.inbox != nil:
		g := st.nextOwnGame()
		if g != nil && g.Invited.Key == st.viewer.Login.Player.Key {
			st.inbox.followChallenge(g)
		}
		return Event{Game: g}, g != nil
	}
	record := st.feed.record.Load()
	if st.game.Seq >= len(record.Log) {
		return Event{}, false
	}
	st.game.Refresh(record.Setup)  // Someone may have joined.
	st.game.Wished = game.Pauses{} // An event shows the pauses that lasted at its row.
	if st.game.Advance(record) != nil {
		st.revoked.Store(true) // The log is damaged, which the reader learns on coming back.
		return Event{}, false
	}
	return Event{Entry: record.Log[st.game.Seq-1], Game: st.game}, true
}

// nextOwnGame returns nil also if the store fails. The next poll then wakes the reader.
func (st *Stream) nextOwnGame() *game.Game {
	for {
		next, toLoad := st.inbox.take()
		if len(toLoad) == 0 {
			return next
		}
		loaded, err := st.hub.load(st.ctx, slices.Collect(maps.Keys(toLoad)))
		if err != nil {
			return nil
		}
		st.inbox.fill(toLoad, loaded)
	}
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

func (st *Stream) signalUnread() {
	if _, unread := st.inbox.position(); unread > 0 {
		st.signal()
	}
}
