package live

import (
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// maxBacklog is how many unread games close an inbox to news until its reader catches up.
	maxBacklog = 1000
	// maxLoaded is how many unread games an inbox holds whole. Of the rest it holds the keys.
	maxLoaded = 50
	// rowsAtOnce is about how many rows of logs are loaded for a reader at a time.
	rowsAtOnce = 5000
	// endedMemory is how long an inbox remembers a game after its ending was
	// polled, so that news which took a slower way is not taken for newer.
	endedMemory = time.Minute
)

// inbox knows which of a player's games have changed since one reader saw them.
type inbox struct {
	mu    sync.Mutex
	order []int64
	// unread holds the latest state of each game in order, or nil until that is loaded.
	unread map[int64]*game.Game
	// seen holds the last row that is known of each game.
	seen map[int64]int
	// ended holds when to forget each game whose ending was polled.
	ended map[int64]time.Time
	// challenges holds the last row of each game that the reader saw as a waiting challenge. One
	// that ends unanswered is no game of the invited player's, so polls ask for each by its key.
	challenges map[int64]int
	// cursor is the last ending that was polled. A player's endings commit in the
	// order of their times, so none is ever stored behind it.
	cursor time.Time
}

func newInbox(cursor time.Time) *inbox {
	return &inbox{
		unread: map[int64]*game.Game{}, seen: map[int64]int{}, ended: map[int64]time.Time{}, challenges: map[int64]int{}, cursor: cursor,
	}
}

// put adds a game that this server has just stored. A full inbox leaves it to a later poll.
func (in *inbox) put(g *game.Game) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.order) < maxBacklog {
		in.note(g.Key, g.Seq, g)
	}
}

// note adds a game, which may be nil, unless it was seen at that row or a later one.
func (in *inbox) note(key int64, seq int, g *game.Game) {
	if !in.isNews(key, seq) {
		return
	}
	if _, listed := in.unread[key]; !listed {
		in.order = append(in.order, key)
	}
	if len(in.order) > maxLoaded {
		g = nil
	}
	in.seen[key], in.unread[key] = seq, g
}

func (in *inbox) isNews(key int64, seq int) bool {
	seen, ok := in.seen[key]
	return !ok || seen < seq
}

// firstNews returns the keys of the first few games that would be news.
func (in *inbox) firstNews(polled []PlayerGame) []int64 {
	in.mu.Lock()
	defer in.mu.Unlock()
	var keys []int64
	rows := 0
	for _, p := range polled {
		if in.isAhead(p) && in.isNews(p.Game, p.Seq) {
			if keys, rows = append(keys, p.Game), rows+p.Seq; len(keys) == maxLoaded || rows >= rowsAtOnce {
				break
			}
		}
	}
	return keys
}

// isAhead reports whether a game lasts, or ended after the cursor.
func (in *inbox) isAhead(p PlayerGame) bool {
	return p.FinishedAt.IsZero() || p.FinishedAt.After(in.cursor)
}

// addPolled adds the answer to a poll that started at the cursor or before it, with
// those of its games that are loaded.
func (in *inbox) addPolled(polled []PlayerGame, loaded map[int64]*game.Game) {
	in.mu.Lock()
	defer in.mu.Unlock()
	now := time.Now()
	for _, p := range polled {
		if !in.isAhead(p) {
			continue
		}
		if g := loaded[p.Game]; g != nil {
			in.note(g.Key, g.Seq, g)
		} else {
			in.note(p.Game, p.Seq, nil)
		}
		if !p.FinishedAt.IsZero() {
			in.cursor, in.ended[p.Game] = p.FinishedAt, now.Add(endedMemory)
		}
	}
	for key := range in.challenges {
		if g := loaded[key]; g != nil {
			in.note(key, g.Seq, g)
		}
	}
	for key, forget := range in.ended {
		if _, listed := in.unread[key]; forget.Before(now) && !listed {
			delete(in.ended, key)
			delete(in.seen, key)
		}
	}
}

// take returns the next unread game. If that is not loaded, it returns in its place some
// games to load, each with the last row that is known of it.
func (in *inbox) take() (next *game.Game, toLoad map[int64]int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.order) == 0 {
		return nil, nil
	}
	if next = in.unread[in.order[0]]; next != nil {
		delete(in.unread, next.Key)
		in.order = in.order[1:]
		return next, nil
	}
	toLoad = map[int64]int{}
	rows := 0
	for _, key := range in.order[:min(len(in.order), maxLoaded)] {
		if in.unread[key] == nil && rows < rowsAtOnce {
			toLoad[key], rows = in.seen[key], rows+in.seen[key]
		}
	}
	return nil, toLoad
}

// followChallenge notes that the invited player has read a state of a challenge.
func (in *inbox) followChallenge(g *game.Game) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if g.Status == game.Waiting {
		in.challenges[g.Key] = g.Seq
		return
	}
	if delete(in.challenges, g.Key); !g.Seated() {
		in.ended[g.Key] = time.Now().Add(endedMemory)
	}
}

// waitingChallenges adds the challenges that may have ended unseen, each with its last row.
func (in *inbox) waitingChallenges(to map[int64]int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for key, seq := range in.challenges {
		if in.seen[key] == seq {
			to[key] = seq
		}
	}
}

// fill puts in the games that take asked for, and drops those that could not be read.
func (in *inbox) fill(asked map[int64]int, loaded map[int64]*game.Game) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for key, seq := range asked {
		switch g := loaded[key]; {
		case g == nil:
			delete(in.unread, key)
			in.order = slices.DeleteFunc(in.order, func(other int64) bool { return other == key })
		case in.seen[key] <= max(seq, g.Seq): // Otherwise it has changed again meanwhile.
			in.seen[key], in.unread[key] = max(seq, g.Seq), g
		}
	}
}

// position returns the cursor, and how many games are unread.
func (in *inbox) position() (cursor time.Time, unread int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.cursor, len(in.order)
}
