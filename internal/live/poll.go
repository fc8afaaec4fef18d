package live

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// PollInterval is how often a server should ask what other servers did.
	PollInterval = 250 * time.Millisecond
	// gamesPerPoll is one player's share of a poll. A player with several times as many
	// unfinished games is polled that much less often.
	gamesPerPoll = 2500
	// recordsAtOnce is how many records a poll asks the store for at a time.
	recordsAtOnce = 200
)

// poll is one question to the store, and who waits for each part of the answer.
type poll struct {
	watch Watch
	// groups[i] are the streams that share watch.Players[i] and watch.Cursors[i].
	groups [][]*Stream
	// loggedIn[i] is the stream that holds watch.Tokens[i].
	loggedIn []*Stream
}

// Poll brings all streams up to the log. If it fails, they stay where they were, so
// the next poll leaves no gap.
func (h *Hub) Poll(ctx context.Context) error {
	p := h.newPoll()
	if len(p.watch.Games)+len(p.groups)+len(p.loggedIn) == 0 {
		return nil
	}
	news, err := h.store.News(ctx, p.watch)
	if err != nil {
		return err
	}
	for _, i := range news.Revoked {
		p.loggedIn[i].revoked.Store(true)
		p.loggedIn[i].signal()
	}
	polled := make([][]PlayerGame, len(p.groups))
	for _, g := range news.Games {
		polled[g.Watcher] = append(polled[g.Watcher], g)
	}
	wanted := news.Grown
	for i, group := range p.groups {
		wanted = append(wanted, group[0].inbox.firstNews(polled[i])...)
	}
	loaded, err := h.load(ctx, wanted)
	if err != nil {
		return err
	}
	for i, group := range p.groups {
		h.rest(p.watch.Players[i], (len(polled[i])-1)/gamesPerPoll)
		for _, st := range group {
			st.inbox.addPolled(polled[i], loaded)
			st.signalUnread()
		}
	}
	return nil
}

func (h *Hub) newPoll() *poll {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := &poll{}
	for _, f := range h.feeds {
		record := f.record.Load()
		p.watch.Games, p.watch.Seqs = append(p.watch.Games, record.Key), append(p.watch.Seqs, len(record.Log))
	}
	for player, w := range h.watchers {
		if w.rest > 0 {
			w.rest--
		} else {
			p.addPlayer(player, w.streams)
		}
	}
	for st := range h.streams {
		if st.viewer.Login.Token != "" {
			p.watch.Tokens, p.loggedIn = append(p.watch.Tokens, st.token), append(p.loggedIn, st)
		}
	}
	return p
}

// addPlayer asks at most twice for one player, however many streams they have: from
// the latest of their cursors, and from the earliest for all the streams behind that.
func (p *poll) addPlayer(player int32, streams []*Stream) {
	cursors, challenges := map[*Stream]time.Time{}, map[int64]int{}
	for _, st := range streams {
		st.signalUnread() // Its reader may have failed to load a game.
		if cursor, unread := st.inbox.position(); unread < maxBacklog {
			cursors[st] = cursor
			st.inbox.waitingChallenges(challenges)
		}
	}
	for key, seq := range challenges {
		p.watch.Games, p.watch.Seqs = append(p.watch.Games, key), append(p.watch.Seqs, seq)
	}
	if len(cursors) == 0 {
		return
	}
	sorted := slices.SortedFunc(maps.Keys(cursors), func(a, b *Stream) int { return cursors[a].Compare(cursors[b]) })
	latest := cursors[sorted[len(sorted)-1]]
	split := slices.IndexFunc(sorted, func(st *Stream) bool { return cursors[st].Equal(latest) })
	for _, group := range [...][]*Stream{sorted[:split], sorted[split:]} {
		if len(group) > 0 {
			p.watch.Players, p.watch.Cursors = append(p.watch.Players, player), append(p.watch.Cursors, cursors[group[0]])
			p.groups = append(p.groups, group)
		}
	}
}

func (h *Hub) rest(player int32, polls int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if w := h.watchers[player]; w != nil {
		w.rest = polls
	}
}

// load reads games, updates their feeds, and returns those that replay.
func (h *Hub) load(ctx context.Context, keys []int64) (map[int64]*game.Game, error) {
	games := map[int64]*game.Game{}
	for part := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(keys))), recordsAtOnce) {
		records, err := h.store.LoadGames(ctx, part)
		if err != nil {
			return nil, err
		}
		h.mu.Lock()
		for _, record := range records {
			if f := h.feeds[record.Key]; f != nil {
				f.update(record)
			}
		}
		h.mu.Unlock()
		for _, record := range records {
			if g, err := game.Replay(record); err == nil {
				games[record.Key] = g
			}
		}
	}
	return games, nil
}
