// Package live streams games to their watchers. A server hands its own commits to
// its streams at once, and polls the store for those of other servers.
//
// It may import domain/game, internal/account and internal/limit.
package live

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// The most streams that one caller may have open.
const (
	MaxPlayerStreams  = 50
	MaxAddressStreams = 20 * limit.PlayersPerAddress
)

// feed is the latest known record of a watched game, shared by its streams.
type feed struct {
	record  atomic.Pointer[game.Record]
	streams map[*Stream]bool
}

// watcher is a player whose own games are streamed.
type watcher struct {
	streams []*Stream
	// rest is how many polls pass the player over, after one that read many of their games.
	rest int
}

// Hub knows one server's streams, and wakes them. It is safe for concurrent use.
type Hub struct {
	store      Store
	maxStreams int
	capCallers bool

	mu       sync.Mutex
	streams  map[*Stream]bool
	feeds    map[int64]*feed
	watchers map[int32]*watcher
	callers  map[string]int // streams by player id and by address
}

// NewHub returns a Hub with room for so many streams. With capCallers, it also holds
// each caller to MaxPlayerStreams and MaxAddressStreams.
func NewHub(store Store, maxStreams int, capCallers bool) *Hub {
	return &Hub{
		store: store, maxStreams: maxStreams, capCallers: capCallers,
		streams: map[*Stream]bool{}, feeds: map[int64]*feed{}, watchers: map[int32]*watcher{}, callers: map[string]int{},
	}
}

// Streams counts the open streams.
func (h *Hub) Streams() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.streams)
}

// add admits a stream: of a game, if it comes with that game's record.
func (h *Hub) add(st *Stream, record *game.Record) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	const wait = 5 * time.Second
	player := st.viewer.Login.Player
	switch {
	case len(h.streams) >= h.maxStreams:
		return &game.Error{Code: game.CodeUnavailable, Detail: "The server has too many open streams.", RetryAfter: wait}
	case h.capCallers && (h.callers[limit.Network(st.viewer.Address)] >= MaxAddressStreams || h.callers[player.ID] >= MaxPlayerStreams):
		return &game.Error{Code: game.CodeRateLimited, Detail: "Too many open streams for this player or address.", RetryAfter: wait}
	}
	st.hub, st.wake, st.token = h, make(chan struct{}, 1), account.TokenDigest(st.viewer.Login.Token)
	h.streams[st] = true
	h.count(st.viewer, 1)
	if st.reserved {
		return nil
	}
	if record == nil {
		if h.watchers[player.Key] == nil {
			h.watchers[player.Key] = &watcher{}
		}
		h.watchers[player.Key].streams = append(h.watchers[player.Key].streams, st)
		return nil
	}
	if st.feed = h.feeds[record.Key]; st.feed == nil {
		st.feed = &feed{streams: map[*Stream]bool{}}
		h.feeds[record.Key] = st.feed
	}
	st.feed.streams[st] = true
	st.feed.update(record)
	return nil
}

func (h *Hub) remove(st *Stream) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.streams[st] {
		return
	}
	delete(h.streams, st)
	if h.count(st.viewer, -1); st.reserved {
		return
	}
	if st.feed != nil {
		if delete(st.feed.streams, st); len(st.feed.streams) == 0 {
			delete(h.feeds, st.game.Key)
		}
		return
	}
	player := st.viewer.Login.Player.Key
	w := h.watchers[player]
	if w.streams = slices.DeleteFunc(w.streams, func(other *Stream) bool { return other == st }); len(w.streams) == 0 {
		delete(h.watchers, player)
	}
}

func (h *Hub) count(viewer Viewer, delta int) {
	for _, caller := range [...]string{viewer.Login.Player.ID, limit.Network(viewer.Address)} {
		if h.callers[caller] += delta; h.callers[caller] == 0 || caller == "" {
			delete(h.callers, caller)
		}
	}
}

// update takes a record unless it is shorter than the known one. One that is as long wakes nobody,
// but may hold a player's new name. The hub must be locked.
func (f *feed) update(record *game.Record) {
	known := f.record.Load()
	if known != nil && len(known.Log) > len(record.Log) {
		return
	}
	f.record.Store(record)
	if known != nil && len(known.Log) == len(record.Log) {
		return
	}
	for st := range f.streams {
		st.signal()
	}
}

// Publish hands this server's own commit to its streams, ahead of the next poll. The
// entries are the rows that led to g.
func (h *Hub) Publish(g *game.Game, entries []game.Entry) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if f := h.feeds[g.Key]; f != nil {
		if log := f.record.Load().Log; len(log)+len(entries) == g.Seq {
			f.update(&game.Record{Setup: g.Created(), Log: slices.Concat(log, entries), FinishedAt: g.FinishedAt})
		}
	}
	for _, player := range [...]int32{g.X.Key, g.O.Key, g.Challenged().Key} {
		if w := h.watchers[player]; w != nil {
			for _, st := range w.streams {
				st.inbox.put(g)
				st.signal()
			}
		}
	}
}
