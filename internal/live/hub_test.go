package live

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

var ann = Viewer{Login: account.Login{Player: game.Player{Key: 1, ID: "ann"}}, Address: "home"}

// shelf is a Store of Ann's games, which counts what it hands out. A game's key is its index.
type shelf struct {
	records        []game.Record
	ended          []int64
	polled, loaded int
	loadErr        error
}

func newShelf(games int) *shelf {
	s := &shelf{}
	for key := range int64(games) {
		s.records = append(s.records, game.Record{Setup: game.Setup{Key: key, Variant: game.DefaultVariant(), First: game.X, X: ann.Login.Player}})
	}
	return s
}

func (s *shelf) add(key int64, kind game.Kind) {
	s.records[key].Log = append(s.records[key].Log, game.Entry{Kind: kind, Mark: game.X})
}

// end resigns games. The nth ending is at second n.
func (s *shelf) end(from, to int64) {
	for key := from; key < to; key++ {
		s.add(key, game.KindResign)
		s.ended = append(s.ended, key)
		s.records[key].FinishedAt = time.Unix(int64(len(s.ended)), 0)
	}
}

func (s *shelf) LastEnding(context.Context, int32) (time.Time, error) {
	return time.Unix(int64(len(s.ended)), 0), nil
}

func (s *shelf) News(_ context.Context, w Watch) (news News, err error) {
	for i, key := range w.Games {
		if len(s.records[key].Log) > w.Seqs[i] {
			news.Grown = append(news.Grown, key)
		}
	}
	for i, cursor := range w.Cursors {
		unseen := s.ended[cursor.Unix():]
		keys := slices.Clone(unseen[:min(len(unseen), 200)])
		for _, r := range s.records {
			if r.FinishedAt.IsZero() {
				keys = append(keys, r.Key)
			}
		}
		for _, key := range keys {
			news.Games = append(news.Games, PlayerGame{i, key, len(s.records[key].Log), s.records[key].FinishedAt})
		}
	}
	s.polled += len(news.Games)
	return news, nil
}

func (s *shelf) LoadGames(_ context.Context, keys []int64) (records []*game.Record, err error) {
	for _, key := range keys {
		records = append(records, new(s.records[key]))
	}
	s.loaded += len(keys)
	return records, s.loadErr
}

func watch(t *testing.T, h *Hub, since time.Time) *Stream {
	st, err := h.WatchPlayer(t.Context(), ann, since)
	require.NoError(t, err)
	return st
}

// read returns the keys of the waiting events, as a reader gets them who needs waking.
func read(st *Stream) (keys []int64) {
	select {
	case <-st.Wake():
	default:
		return nil
	}
	for event, ok := st.Next(); ok; event, ok = st.Next() {
		keys = append(keys, event.Game.Key)
	}
	return keys
}

func span(from, to int64) (keys []int64) {
	for key := from; key < to; key++ {
		keys = append(keys, key)
	}
	return keys
}

func TestIdleStreamsOfAPlayerWithThousandsOfGamesCostOneShare(t *testing.T) {
	s := newShelf(2*gamesPerPoll + 1)
	h := NewHub(s, 100, true)
	streams := make([]*Stream, 10)
	for i := range streams {
		streams[i] = watch(t, h, time.Time{})
		require.Equal(t, span(0, int64(len(s.records))), read(streams[i]))
	}
	s.polled, s.loaded = 0, 0
	for range 6 {
		require.NoError(t, h.Poll(t.Context()))
	}
	assert.Equal(t, []int{2 * len(s.records), 0}, []int{s.polled, s.loaded}, "every third poll reads the games, once for all streams")

	s.add(4000, game.KindPlace)
	require.NoError(t, h.Poll(t.Context()))
	for _, st := range streams {
		assert.Equal(t, []int64{4000}, read(st))
		st.Close()
	}
	assert.Equal(t, 1, s.loaded)
	assert.Equal(t, []int{0, 0, 0}, []int{h.Streams(), len(h.watchers), len(h.callers)})
}

func TestStreamsFromDifferentTimesEachGetEveryEndingOnce(t *testing.T) {
	s := newShelf(1500)
	s.end(0, 1499)
	h := NewHub(s, 100, true)
	stalled := watch(t, h, time.Unix(1, 0))
	firsts, got := []int64{0, 450, 1400, 1498}, map[*Stream][]int64{}
	var streams []*Stream
	for _, first := range firsts {
		streams = append(streams, watch(t, h, time.Unix(first+1, 0)))
	}
	present := watch(t, h, time.Time{})
	assert.Equal(t, []int64{1499}, read(present))
	s.end(1499, 1500)
	poll := func(readers ...*Stream) {
		for range 10 {
			require.NoError(t, h.Poll(t.Context()))
			for _, st := range readers {
				got[st] = append(got[st], read(st)...)
			}
		}
	}
	require.NoError(t, h.Poll(t.Context()))
	assert.Equal(t, []int64{1499}, read(present), "news does not wait for the streams that are behind")
	poll(streams...)
	_, unread := stalled.inbox.position()
	assert.Less(t, unread, maxBacklog+200)
	poll(stalled)
	for i, st := range append(streams, stalled) {
		// The last game may come twice: while it lasted, and when it ended.
		earlier := slices.DeleteFunc(slices.Clone(got[st]), func(key int64) bool { return key == 1499 })
		assert.Equal(t, span(append(firsts, 0)[i], 1499), earlier)
		assert.Equal(t, 1, st.inbox.seen[1499])
		assert.Empty(t, st.inbox.order)
	}
}

func TestAFailedLoadDelaysEventsAndLosesNone(t *testing.T) {
	s := newShelf(2)
	h := NewHub(s, 100, true)
	st := watch(t, h, time.Time{})
	s.loadErr = errors.New("down")
	assert.Empty(t, read(st))
	s.end(1, 2)
	require.Error(t, h.Poll(t.Context()))
	assert.Empty(t, read(st))
	s.loadErr = nil
	require.NoError(t, h.Poll(t.Context()))
	assert.Equal(t, []int64{0, 1}, read(st))
}

func TestAnUnknownRowEndsOnlyItsGamesStream(t *testing.T) {
	s := newShelf(3)
	h := NewHub(s, 100, true)
	ofGame, err := h.WatchGame(ann, new(s.records[1]), game.New(s.records[1].Setup))
	require.NoError(t, err)
	s.add(1, "swap")
	own := watch(t, h, time.Time{})
	require.NoError(t, h.Poll(t.Context()))
	assert.Equal(t, []int64{0, 2}, read(own))
	assert.Empty(t, read(ofGame))
	assert.Equal(t, []bool{false, true}, []bool{own.Done(), ofGame.Done()})
	ofGame.Close()
	assert.Empty(t, h.feeds)
}

func TestAClosedStreamMakesRoomForOneMore(t *testing.T) {
	h := NewHub(newShelf(0), 100, true)
	var last *Stream
	for range MaxPlayerStreams {
		last = watch(t, h, time.Time{})
	}
	last.Close()
	last.Close()
	watch(t, h, time.Time{})
	_, err := h.WatchPlayer(t.Context(), ann, time.Time{})
	assert.Equal(t, game.CodeRateLimited, game.CodeOf(err))
}
