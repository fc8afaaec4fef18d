package terminal

import (
	"context"
	"encoding/json"
	"io"
	"net/url"
	"strconv"
	"time"

	"github.com/tmaxmax/go-sse"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	// answerTime is how long a connection may be silent: three of a stream's heartbeats.
	answerTime = 45 * time.Second
	// outage is how long a request is repeated. A stream is reopened for ever.
	outage     = 5 * time.Minute
	retryPause = time.Second

	lostNotice = "The server does not answer. Trying again; Ctrl-C leaves, and the game is kept."
)

// transient reports whether a failure may be gone on the next try. One with no code
// comes from the network or a proxy.
func transient(err error) bool {
	code := domain.CodeOf(err)
	return code == "" || code == domain.CodeUnavailable || code == wire.CodeInternal
}

// pause reports false if ctx ends first.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(retryPause):
		return true
	case <-ctx.Done():
		return false
	}
}

// call sends a request that is safe to repeat, until the server answers it.
func call[T any](ctx context.Context, o *online, r client.Request) (T, error) {
	for end, told := time.Now().Add(outage), false; ; told = true {
		attempt, cancel := context.WithTimeout(ctx, answerTime)
		answer, err := client.Call[T](attempt, o.server, r)
		cancel()
		if err == nil || !transient(err) || ctx.Err() != nil || time.Now().After(end) {
			return answer, err
		}
		if !told {
			o.sayf(lostNotice)
		}
		if !pause(ctx) {
			return answer, ctx.Err()
		}
	}
}

func gamePath(id string) string { return "/v1/games/" + url.PathEscape(id) }

func over(g wire.Game) bool { return g.Status == domain.Finished || g.Status == domain.Aborted }

// news is one of: a game's next state, a word on the connection, or why no more will come.
type news struct {
	game   wire.Game
	notice string
	err    error
}

// watcher follows one game's stream across lost connections.
type watcher struct {
	server *client.Client
	game   wire.Game
	news   chan news
	lost   bool
}

// watch sends what happens to a game after the given state, until it or ctx ends.
func watch(ctx context.Context, server *client.Client, game wire.Game) <-chan news {
	w := &watcher{server: server, game: game, news: make(chan news)}
	go func() {
		for !over(w.game) {
			switch err := w.follow(ctx); {
			case err != nil && !transient(err) && domain.CodeOf(err) != domain.CodeRateLimited:
				w.send(ctx, news{err: err})
				return
			case err != nil && !w.lost && ctx.Err() == nil:
				w.lost = true
				w.send(ctx, news{notice: lostNotice})
			}
			if !pause(ctx) {
				return
			}
		}
	}()
	return w.news
}

func (w *watcher) send(ctx context.Context, n news) {
	select {
	case w.news <- n:
	case <-ctx.Done():
	}
}

// follow reads one connection to its end.
func (w *watcher) follow(ctx context.Context) error {
	connection, hangUp := context.WithCancel(ctx)
	defer hangUp()
	silence := time.AfterFunc(answerTime, hangUp)
	defer silence.Stop()
	after := url.Values{"after": {strconv.Itoa(w.game.Seq)}}
	body, err := w.server.Open(connection, client.Request{Path: gamePath(w.game.ID) + "/events", Query: after})
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	if w.lost {
		w.lost = false
		w.send(ctx, news{notice: "The server is back."})
	}
	for raw, err := range sse.Read(io.TeeReader(body, watchdog{silence}), nil) {
		var event wire.Event
		if err == nil {
			err = json.Unmarshal([]byte(raw.Data), &event)
		}
		if err != nil {
			return err
		}
		w.game = event.Game
		w.send(ctx, news{game: event.Game})
	}
	return nil
}

// watchdog puts its timer off whenever bytes arrive.
type watchdog struct{ timer *time.Timer }

func (w watchdog) Write(p []byte) (int, error) {
	w.timer.Reset(answerTime)
	return len(p), nil
}
