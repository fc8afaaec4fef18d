package tournament

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// A server stores who is present this often, and that holds for so long. So a page that
// reconnects stays present, and the players of a server that dies soon are not.
const (
	attendInterval = time.Second
	presenceLife   = 3 * time.Second
)

// feed is the latest view of a watched tournament, shared by its streams.
type feed struct {
	view    atomic.Pointer[View]
	streams map[*Stream]bool
}

// Stream tells one viewer of a tournament's changes. A slow reader gets only the latest.
type Stream struct {
	service *Service
	feed    *feed
	player  domain.Player
	// place counts against the limits on streams, and ends with the viewer's token.
	place *domain.Stream
}

// Watch follows a tournament. While the stream is open, a viewer who is logged in is present
// in an arena. Close it after use.
func (s *Service) Watch(ctx context.Context, viewer domain.Viewer, id string) (*Stream, error) {
	v, err := s.View(ctx, id)
	if err != nil {
		return nil, err
	}
	st := &Stream{service: s, player: viewer.Login.Player}
	if st.place, err = s.games.Streams.Reserve(viewer); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if st.feed = s.feeds[id]; st.feed == nil {
		st.feed = &feed{streams: map[*Stream]bool{}}
		st.feed.view.Store(v)
		s.feeds[id] = st.feed
	}
	if st.feed.streams[st] = true; st.attends() {
		s.arrived.Store(true)
	}
	return st, nil
}

// Wake delivers a value whenever View or Done may have changed.
func (st *Stream) Wake() <-chan struct{} { return st.place.Wake() }

// View returns the tournament as this server last saw it.
func (st *Stream) View() *View { return st.feed.view.Load() }

// Done reports whether the viewer's token was revoked. The stream of a tournament that is
// over stays open, since a result may still be corrected.
func (st *Stream) Done() bool { return st.place.Done() }

// Close ends the stream.
func (st *Stream) Close() {
	st.place.Close()
	s := st.service
	s.mu.Lock()
	defer s.mu.Unlock()
	if delete(st.feed.streams, st); len(st.feed.streams) == 0 && s.feeds[st.View().ID] == st.feed {
		delete(s.feeds, st.View().ID)
	}
}

// attends reports whether the viewer waits to be paired in an arena.
func (st *Stream) attends() bool {
	v := st.View()
	e, _ := v.Entrant(st.player)
	return v.Format == Arena && v.Status == Running && e.Plays() && !st.Done()
}

// publish hands a new view to the cache and the streams.
func (s *Service) publish(c *cached, v *View) {
	c.view.Store(v)
	s.tell(v)
}

func (s *Service) tell(v *View) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := s.feeds[v.ID]; f != nil && f.view.Swap(v) != v {
		for st := range f.streams {
			st.place.Signal()
		}
	}
}

// poll brings the watched tournaments up to their logs.
func (s *Service) poll(ctx context.Context) error {
	s.mu.Lock()
	feeds := maps.Clone(s.feeds)
	s.mu.Unlock()
	if len(feeds) == 0 {
		return nil
	}
	heads, err := s.store.Heads(ctx, slices.Collect(maps.Keys(feeds)))
	for _, head := range heads {
		if feeds[head.ID].view.Load().Version != head.Version {
			_, failure := s.viewAt(ctx, head)
			if err = errors.Join(err, failure); failure == nil {
				s.tellLatest(head.ID) // A feed may begin behind the cache.
			}
		}
	}
	return err
}

func (s *Service) tellLatest(id string) {
	if c, ok := s.cache.Peek(id); ok && c.view.Load().ID != "" {
		s.tell(c.view.Load())
	}
}

// attendance stores who is present on this server, for whichever server pairs them.
type attendance struct {
	*Service
	stored time.Time
}

func (a *attendance) renew(ctx context.Context) error {
	if !a.arrived.Swap(false) && time.Since(a.stored) < attendInterval {
		return nil
	}
	var tournaments, players []int32
	a.mu.Lock()
	for _, f := range a.feeds {
		for st := range f.streams {
			if st.attends() {
				tournaments, players = append(tournaments, st.View().Key), append(players, st.player.Key)
			}
		}
	}
	a.mu.Unlock()
	if len(players) == 0 {
		return nil
	}
	a.stored = time.Now()
	return a.store.Attend(ctx, tournaments, players, presenceLife)
}
