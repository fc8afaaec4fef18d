package domain

import (
	"maps"
	"sync"
	"time"
)

const (
	// inboxBacklog is how many unread games make the poll pass an inbox over.
	inboxBacklog = 1000
	// endedMemory is how long an inbox remembers a game after its ending was
	// polled, so that news which took a slower way is not taken for newer.
	endedMemory = time.Minute
)

// inbox holds the latest unread state of each of a player's games.
type inbox struct {
	mu     sync.Mutex
	order  []int64
	unread map[int64]*Game
	seen   map[int64]sighting
	// cursor is the last ending that was polled. A player's endings commit in the
	// order of their times, so none is ever stored behind it.
	cursor time.Time
}

type sighting struct {
	seq    int
	forget time.Time
}

func newInbox(cursor time.Time) *inbox {
	return &inbox{unread: map[int64]*Game{}, seen: map[int64]sighting{}, cursor: cursor}
}

// lacks reports whether a game at that row would be news.
func (in *inbox) lacks(game int64, seq int) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	seen, ok := in.seen[game]
	return !ok || seen.seq < seq
}

// put adds a game, unless it was seen at that row or a later one.
func (in *inbox) put(game *Game) {
	in.mu.Lock()
	defer in.mu.Unlock()
	seen, ok := in.seen[game.Key]
	if ok && seen.seq >= game.Seq {
		return
	}
	in.seen[game.Key] = sighting{seq: game.Seq, forget: seen.forget}
	if in.unread[game.Key] == nil {
		in.order = append(in.order, game.Key)
	}
	in.unread[game.Key] = game
}

func (in *inbox) take() *Game {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.order) == 0 {
		return nil
	}
	game := in.unread[in.order[0]]
	delete(in.unread, game.Key)
	in.order = in.order[1:]
	return game
}

// passEnding moves the cursor over an ending that the inbox has been given.
func (in *inbox) passEnding(game int64, finishedAt time.Time) {
	in.mu.Lock()
	defer in.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(in.seen, func(_ int64, s sighting) bool { return !s.forget.IsZero() && s.forget.Before(now) })
	in.seen[game] = sighting{seq: in.seen[game].seq, forget: now.Add(endedMemory)}
	if finishedAt.After(in.cursor) {
		in.cursor = finishedAt
	}
}

// position returns the cursor, and whether the reader keeps up.
func (in *inbox) position() (time.Time, bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.cursor, len(in.order) < inboxBacklog
}
