package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	// maxWatchedGames is how many games the tabs of one browser may follow at once.
	maxWatchedGames = 20
	// maxWatchedTournaments is the same for tournaments.
	maxWatchedTournaments = 8
	heartbeat             = 15 * time.Second
	stallLimit            = 30 * time.Second
	// promptGames is how many of a player's own games are read without waiting for a turn.
	promptGames = 4
)

// update is a row of a game's log, and what the page must know after it. game.js reads it.
type update struct {
	Game      string      `json:"game"`
	Seq       int         `json:"seq"`
	Move      *placement  `json:"move,omitempty"`
	Next      domain.Mark `json:"next"` // "" unless the game is under way
	Begun     bool        `json:"begun"`
	DrawOffer domain.Mark `json:"drawOffer"`
	Deadline  wire.Time   `json:"deadline"`
	// Banks is each side's time in milliseconds when the turn began.
	Banks wire.PerSide[int64] `json:"banks"`
	// Forbidden is set only in the last of the rows that are sent together.
	Forbidden forbidden `json:"forbidden,omitzero"`
}

type placement struct {
	Row  int         `json:"row"`
	Col  int         `json:"col"`
	Ply  int         `json:"ply"`
	Mark domain.Mark `json:"mark"`
}

func newUpdate(e domain.Entry, g *domain.Game) update {
	u := update{Game: g.ID, Seq: g.Seq, Begun: g.Begun(), DrawOffer: g.DrawOffer, Deadline: wire.Time{Time: g.Deadline()}}
	u.Banks.X, u.Banks.O = g.Remaining(domain.X).Milliseconds(), g.Remaining(domain.O).Milliseconds()
	if e.Kind == domain.KindPlace {
		u.Move = &placement{e.Cell.Row, e.Cell.Col, g.Board.Ply(), e.Mark}
	}
	if g.Status == domain.Active {
		u.Next = g.NextTurn()
	}
	return u
}

// withForbidden adds the forbidden cells to the last update, which led to this game.
func withForbidden(updates []update, g *domain.Game) []update {
	if n := len(updates); n > 0 {
		updates[n-1].Forbidden = newForbidden(g.Board)
	}
	return updates
}

// change says that a tournament has a new version. tournament.js reads it.
type change struct {
	Tournament string `json:"tournament"`
	Version    int64  `json:"version,string"`
}

// ownNews says that a player's games or inbox have changed, and how many games now wait for them.
type ownNews struct {
	Player  string `json:"player"` // "" for a visitor
	Waiting int    `json:"waiting"`
	inbox
}

// inbox is what waits for a player beside their games.
type inbox struct {
	Challenges string `json:"challenges"` // their version
	Unread     string `json:"unread"`
}

// subscription is all that the tabs of one browser follow. They share one connection,
// since a browser opens only six to a server.
type subscription struct {
	site   *Site
	player domain.Player
	own    *domain.Stream // nil for a visitor
	games  []*domain.Stream
	// tournaments holds the version that was last told of each. Its stream keeps the player present in an arena.
	tournaments map[*tournament.Stream]int64
	waiting     map[string]bool
	inbox       inbox
	// inboxRead is when the inbox was last read, and zero once a game's news may have changed it.
	inboxRead time.Time
}

// updates streams the visitor's news, the rows of each game=ID.SEQ after that row, and the changes of each tournament=ID.
func (s *Site) updates(v *visit) error {
	sub := subscription{site: s, player: v.Me(), waiting: map[string]bool{}, tournaments: map[*tournament.Stream]int64{}}
	defer sub.close()
	if err := sub.open(v); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(v.ctx)
	defer cancel()
	defer context.AfterFunc(s.stopping, cancel)()
	wake := sub.wakes(ctx)
	v.c.Header("Content-Type", "text/event-stream")
	v.c.Header("Cache-Control", "no-store")
	v.c.Header("X-Accel-Buffering", "no") // Or nginx holds events back.
	control := http.NewResponseController(v.c.Writer)
	for first := true; ; first = false {
		events := append(sub.read(ctx, first), ":\n\n"...)
		_ = control.SetWriteDeadline(time.Now().Add(stallLimit)) // A writer without deadlines needs none renewed.
		if _, err := v.c.Writer.Write(events); err != nil || control.Flush() != nil || sub.done() {
			return nil // The browser is gone, or will come back.
		}
		select {
		case <-wake:
		case <-time.After(heartbeat):
		case <-ctx.Done():
			return nil
		}
	}
}

func (sub *subscription) open(v *visit) (err error) {
	if v.LoggedIn() {
		if sub.own, err = v.site.service.WatchPlayer(v.ctx, domain.Viewer{Login: v.pass.Login, Address: v.pass.Address}, time.Time{}); err != nil {
			return err
		}
	}
	asked := v.query().All("game")
	for _, position := range asked[:min(len(asked), maxWatchedGames)] {
		if err := limit.NextTurn(v.ctx); err != nil {
			return err
		}
		id, seq, _ := strings.Cut(position, ".")
		after, _ := strconv.Atoi(seq) // Without it, the whole log is sent.
		stream, err := v.site.service.WatchGame(v.ctx, domain.Viewer{Address: v.pass.Address}, id, after)
		if err == nil {
			sub.games = append(sub.games, stream)
		} else if worthRetrying(err) {
			return err
		}
	}
	return sub.openTournaments(v)
}

func (sub *subscription) openTournaments(v *visit) error {
	asked := v.query().All("tournament")
	for _, id := range asked[:min(len(asked), maxWatchedTournaments)] {
		if err := limit.NextTurn(v.ctx); err != nil {
			return err
		}
		stream, err := v.site.cfg.Parts.Tournaments.Watch(v.ctx, domain.Viewer{Login: v.pass.Login, Address: v.pass.Address}, id)
		if err == nil {
			sub.tournaments[stream] = -1
		} else if worthRetrying(err) {
			return err
		}
	}
	return nil
}

// worthRetrying reports whether the browser should connect again. Anything else that cannot be followed leaves the rest be.
func worthRetrying(err error) bool {
	return domain.CodeOf(err) == domain.CodeRateLimited || domain.CodeOf(err) == domain.CodeUnavailable
}

// source is a stream of a game, a player or a tournament.
type source interface {
	Wake() <-chan struct{}
	Done() bool
	Close()
}

func (sub *subscription) streams() (all []source) {
	for _, stream := range sub.games {
		all = append(all, stream)
	}
	for stream := range sub.tournaments {
		all = append(all, stream)
	}
	if sub.own != nil {
		all = append(all, sub.own)
	}
	return all
}

func (sub *subscription) close() {
	for _, stream := range sub.streams() {
		stream.Close()
	}
}

// done reports whether the log-in has ended, or all that a visitor follows has.
func (sub *subscription) done() bool {
	if sub.own != nil {
		return sub.own.Done()
	}
	return !slices.ContainsFunc(sub.streams(), func(stream source) bool { return !stream.Done() })
}

// wakes returns a channel that delivers whenever any of the streams may have news.
func (sub *subscription) wakes(ctx context.Context) <-chan struct{} {
	merged := make(chan struct{}, 1)
	for _, stream := range sub.streams() {
		go func() {
			for {
				select {
				case <-stream.Wake():
				case <-ctx.Done():
					return
				}
				select {
				case merged <- struct{}{}:
				default:
				}
			}
		}()
	}
	return merged
}

// read returns all waiting events. Of a game it sends only the latest few rows: a page that
// has missed more loads itself again.
func (sub *subscription) read(ctx context.Context, first bool) (events []byte) {
	for _, stream := range sub.games {
		var latest []update
		var now *domain.Game
		for event, ok := stream.Next(); ok; event, ok = stream.Next() {
			latest, now = append(latest[max(0, len(latest)-3):], newUpdate(event.Entry, event.Game)), event.Game
		}
		for _, u := range withForbidden(latest, now) {
			events = appendEvent(events, u)
		}
	}
	for stream, told := range sub.tournaments {
		if view := stream.View(); view != nil && view.Version != told {
			events, sub.tournaments[stream] = appendEvent(events, change{view.ID, view.Version}), view.Version
		}
	}
	changed := 0
	for sub.own != nil && (changed < promptGames || limit.NextTurn(ctx) == nil) {
		event, ok := sub.own.Next()
		if !ok {
			break
		}
		g := event.Game
		if g.Status != domain.Active || g.Board.Ply() == 0 || g.DrawOffer != "" {
			sub.inboxRead = time.Time{}
		}
		if changed++; g.Status == domain.Active && g.NextTurn() == g.MarkOf(sub.player) {
			sub.waiting[g.ID] = true
		} else {
			delete(sub.waiting, g.ID)
		}
	}
	if sub.readInbox(ctx) || first || changed > 0 {
		events = appendEvent(events, ownNews{sub.player.ID, len(sub.waiting), sub.inbox})
	}
	return events
}

// readInbox reads the inbox if that is due, and reports whether it has changed. A read that fails changes nothing.
func (sub *subscription) readInbox(ctx context.Context) bool {
	if sub.own == nil || time.Since(sub.inboxRead) < heartbeat || limit.NextTurn(ctx) != nil {
		return false
	}
	waiting, unread, err := sub.site.inboxOf(ctx, sub.player)
	if err != nil {
		return false
	}
	before := sub.inbox
	sub.inbox, sub.inboxRead = inbox{waiting.Version(), unread}, time.Now()
	return sub.inbox != before
}

func appendEvent[T update | change | ownNews](events []byte, event T) []byte {
	data, _ := json.Marshal(event) // None of these types can fail.
	return fmt.Appendf(events, "data: %s\n\n", data)
}

// replyUpdates answers a script's move with the last rows of its game: the move, and any reply.
func (s *Site) replyUpdates(v *visit, id string) error {
	record, game, err := s.service.Record(v.ctx, id)
	if err != nil {
		return err
	}
	var updates []update
	for seq := max(1, len(record.Log)-1); seq <= len(record.Log); seq++ {
		g, err := domain.ReplayTo(record, seq)
		if err != nil {
			return err
		}
		updates = append(updates, newUpdate(record.Log[seq-1], g))
	}
	v.c.JSON(http.StatusOK, withForbidden(updates, game))
	return nil
}
