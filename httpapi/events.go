package httpapi

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	heartbeatInterval = 15 * time.Second
	// promptEvents is how many events in a row are sent without waiting for a turn.
	promptEvents = 4
)

func (a *API) gameEvents(r *request) error {
	after := r.query.Int("after")
	if err := r.query.Err(); err != nil {
		return err
	}
	// A browser that reconnects keeps its URL, so the header is the later word.
	if header := strings.TrimSpace(r.c.GetHeader("Last-Event-ID")); header != "" {
		seq, err := strconv.Atoi(header)
		if err != nil {
			return malformed("Last-Event-ID must be a whole number.")
		}
		after = &seq
	} else if after == nil {
		after = new(0)
	}
	viewer := r.viewer()
	if !a.cfg.Private {
		viewer.Login = domain.Login{} // A public stream counts for its address alone, and outlives a log-in.
	}
	stream, err := a.service.WatchGame(r.ctx, viewer, r.c.Param("id"), *after)
	if err != nil {
		return err
	}
	return a.stream(r, stream, func(e domain.Event) ([]byte, error) {
		data, err := json.Marshal(wire.Event{Move: wire.NewMove(e.Entry, e.Game.Seq, e.Game.Board.Ply()), Game: wire.NewGame(e.Game)})
		return fmt.Appendf(nil, "id: %d\ndata: %s\n\n", e.Game.Seq, data), err
	})
}

func (a *API) myEvents(r *request) error {
	since := r.query.Time("since")
	if err := r.query.Err(); err != nil {
		return err
	}
	stream, err := a.service.WatchPlayer(r.ctx, r.viewer(), since)
	if err != nil {
		return err
	}
	return a.stream(r, stream, func(e domain.Event) ([]byte, error) {
		data, err := json.Marshal(wire.NewGame(e.Game))
		return fmt.Appendf(nil, "data: %s\n\n", data), err
	})
}

func (r *request) viewer() domain.Viewer {
	return domain.Viewer{Login: r.login, Address: r.c.ClientIP()}
}

// beginEvents makes the answer one of server-sent events.
func beginEvents(r *request) *streamWriter {
	r.c.Header("Content-Type", "text/event-stream")
	r.c.Header("Cache-Control", "no-store")
	r.c.Header("X-Accel-Buffering", "no") // Or nginx holds events back.
	return newStreamWriter(r)
}

// stream sends server-sent events until the stream is done, the client leaves or
// the server stops.
func (a *API) stream(r *request, stream *domain.Stream, encode func(domain.Event) ([]byte, error)) error {
	defer stream.Close()
	if stream.Done() {
		r.c.Status(http.StatusNoContent)
		return nil
	}
	out := beginEvents(r)
	defer out.abandonWhen(a.stopping)()
	heartbeat := time.NewTicker(a.heartbeat)
	defer heartbeat.Stop()
	for comment := ": open\n\n"; ; {
		if !sendEvents(r.ctx, out, comment, stream, encode) || stream.Done() {
			return nil
		}
		select {
		case <-stream.Wake():
			comment = ""
		case <-heartbeat.C:
			comment = ": alive\n\n"
		case <-r.ctx.Done():
			return nil
		case <-a.stopping.Done():
			return nil
		}
	}
}

// sendEvents sends a comment, if any, and all waiting events. It reports false if
// the stream cannot go on, which its client mends by reconnecting. News goes out at
// once, but a backlog is read like any other history, in turns.
func sendEvents(ctx context.Context, out *streamWriter, comment string, stream *domain.Stream, encode func(domain.Event) ([]byte, error)) bool {
	_, err := out.Write([]byte(comment))
	for sent := 0; err == nil; sent++ {
		if sent >= promptEvents && limit.NextTurn(ctx) != nil {
			return false
		}
		event, ok := stream.Next()
		if !ok {
			limit.EndTurn(ctx)
			return out.control.Flush() == nil
		}
		var text []byte
		if text, err = encode(event); err == nil {
			_, err = out.Write(text)
		}
	}
	return false
}
