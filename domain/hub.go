package domain

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// DefaultMaxStreams is the default of Config.MaxStreams.
	DefaultMaxStreams = 10_000

	maxPlayerStreams  = 50
	maxAddressStreams = 20 * playersPerAddress
)

// feed is the latest known record of a watched game, shared by its streams.
type feed struct {
	record  atomic.Pointer[Record]
	streams map[*Stream]bool
}

// hub knows this server's streams, and wakes them.
type hub struct {
	maxStreams int
	capCallers bool

	mu      sync.Mutex
	streams map[*Stream]bool
	feeds   map[int64]*feed
	inboxes map[int32][]*Stream
	callers map[string]int // streams by player id and by address
}

func newHub(cfg Config) *hub {
	return &hub{
		maxStreams: cfg.MaxStreams, capCallers: cfg.RateLimit > 0,
		streams: map[*Stream]bool{}, feeds: map[int64]*feed{}, inboxes: map[int32][]*Stream{}, callers: map[string]int{},
	}
}

// add admits a stream: of a game, if it comes with that game's record.
func (h *hub) add(st *Stream, record *Record) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	const wait = 5 * time.Second
	player := st.viewer.Login.Player
	switch {
	case len(h.streams) >= h.maxStreams:
		return &Error{Code: CodeUnavailable, Detail: "The server has too many open streams.", RetryAfter: wait}
	case h.capCallers && (h.callers[network(st.viewer.Address)] >= maxAddressStreams || h.callers[player.ID] >= maxPlayerStreams):
		return &Error{Code: CodeRateLimited, Detail: "Too many open streams for this player or address.", RetryAfter: wait}
	}
	st.hub, st.wake, st.token = h, make(chan struct{}, 1), tokenDigest(st.viewer.Login.Token)
	h.streams[st] = true
	h.count(st.viewer, 1)
	if record == nil {
		h.inboxes[player.Key] = append(h.inboxes[player.Key], st)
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

func (h *hub) remove(st *Stream) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.streams[st] {
		return
	}
	delete(h.streams, st)
	h.count(st.viewer, -1)
	if st.feed != nil {
		if delete(st.feed.streams, st); len(st.feed.streams) == 0 {
			delete(h.feeds, st.game.Key)
		}
		return
	}
	player := st.viewer.Login.Player.Key
	if h.inboxes[player] = slices.DeleteFunc(h.inboxes[player], func(other *Stream) bool { return other == st }); len(h.inboxes[player]) == 0 {
		delete(h.inboxes, player)
	}
}

func (h *hub) count(viewer Viewer, delta int) {
	for _, caller := range [...]string{viewer.Login.Player.ID, network(viewer.Address)} {
		if h.callers[caller] += delta; h.callers[caller] == 0 || caller == "" {
			delete(h.callers, caller)
		}
	}
}

// update takes a record if it is longer than the known one. The hub must be locked.
func (f *feed) update(record *Record) {
	if known := f.record.Load(); known != nil && len(known.Log) >= len(record.Log) {
		return
	}
	f.record.Store(record)
	for st := range f.streams {
		st.signal()
	}
}

// publish hands this server's own commit to its streams, ahead of the next poll.
func (h *hub) publish(game *Game, entries []Entry) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if f := h.feeds[game.Key]; f != nil {
		if log := f.record.Load().Log; len(log)+len(entries) == game.Seq {
			f.update(&Record{Setup: game.Setup, Log: slices.Concat(log, entries), FinishedAt: game.FinishedAt})
		}
	}
	for _, player := range [...]int32{game.X.Key, game.O.Key} {
		for _, st := range h.inboxes[player] {
			st.inbox.put(game)
			st.signal()
		}
	}
}
