package apitest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"
	"github.com/tmaxmax/go-sse"
)

// Event is the data of an event in a game's stream.
type Event struct {
	Move LogRow `json:"move"`
	Game Game   `json:"game"`
}

// Stream is an open stream of server-sent events whose data are of type T. It
// never reconnects, and the end of the test closes it.
type Stream[T any] struct {
	// LastID is the id of the event that was read last.
	LastID string

	server *Server
	schema *openapi3.Schema
	events chan sse.Event
	err    error // why events was closed; nil if the server ended the stream
	cancel context.CancelFunc
}

// Via returns a view that sends its requests to another address, such as a proxy's.
func (s *Server) Via(url string) *Server {
	other := *s.process
	other.url = url
	return &Server{t: s.t, process: &other}
}

// Watch opens a game's stream from its start, with no token.
func (s *Server) Watch(id string) *Stream[Event] {
	s.t.Helper()
	return s.WatchWith(Request{Path: "/v1/games/" + id + "/events"})
}

// WatchWith opens a game's stream with a request of the caller's making.
func (s *Server) WatchWith(r Request) *Stream[Event] {
	s.t.Helper()
	return openStream[Event](s, r, "Event")
}

// WatchMine opens a player's stream. The query is empty or starts with "?".
func (s *Server) WatchMine(as Player, query string) *Stream[Game] {
	s.t.Helper()
	return openStream[Game](s, Request{Path: "/v1/me/events" + query, Token: as.Token}, "Game")
}

// Open sends a GET and returns once the headers have come, with the body unread.
func (s *Server) Open(ctx context.Context, r Request) *http.Response {
	s.t.Helper()
	r.Method = http.MethodGet
	req, err := s.build(r)
	require.NoError(s.t, err)
	transport := &http.Transport{DisableKeepAlives: true, ResponseHeaderTimeout: Patience}
	res, err := transport.RoundTrip(req.WithContext(ctx))
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = res.Body.Close() })
	return res
}

func openStream[T any](s *Server, r Request, schema string) *Stream[T] {
	s.t.Helper()
	contract, err := s.contract()
	require.NoError(s.t, err)
	require.Contains(s.t, contract.doc.Components.Schemas, schema)
	ctx, cancel := context.WithCancel(s.t.Context()) //nolint:gosec // Close or the end of the test cancels it.
	stream := &Stream[T]{server: s, schema: contract.doc.Components.Schemas[schema].Value, events: make(chan sse.Event), cancel: cancel}

	res := s.Open(ctx, r) //nolint:bodyclose // Open closes it when the test ends.
	require.NoError(s.t, contract.checkRequest(res.Request))
	require.Equal(s.t, http.StatusOK, res.StatusCode)
	require.Equal(s.t, "text/event-stream", res.Header.Get("Content-Type"))
	go stream.read(ctx, res.Body)
	return stream
}

func (st *Stream[T]) read(ctx context.Context, body io.Reader) {
	defer close(st.events)
	for event, err := range sse.Read(body, nil) {
		if st.err = err; err != nil {
			return
		}
		select {
		case st.events <- event:
		case <-ctx.Done():
			return
		}
	}
}

// receive waits for an event and checks it against the document. It reports
// false once the server has ended the stream in good order.
func (st *Stream[T]) receive() (value T, ok bool) {
	t := st.server.t
	t.Helper()
	var event sse.Event
	select {
	case event, ok = <-st.events:
	case <-time.After(Patience):
		require.FailNow(t, "the stream sends nothing and does not end")
	}
	if !ok {
		require.NoError(t, st.err)
		return value, false
	}
	var document any
	require.NoError(t, json.Unmarshal([]byte(event.Data), &document))
	require.NoError(t, st.schema.VisitJSON(document), "the event %.500s breaks the document", event.Data)
	require.NoError(t, json.Unmarshal([]byte(event.Data), &value))
	require.Empty(t, event.Type, "a browser's onmessage gets only events with no type")
	if row, isRow := any(value).(Event); isRow {
		require.Equal(t, fmt.Sprint(row.Move.Seq), event.LastEventID)
		require.Equal(t, row.Move.Seq, row.Game.Seq)
	}
	st.LastID = event.LastEventID
	return value, true
}

// Next requires another event and returns its data.
func (st *Stream[T]) Next() T {
	st.server.t.Helper()
	value, ok := st.receive()
	require.True(st.server.t, ok, "the stream has ended")
	return value
}

// Rest requires the server to end the stream, and returns the events until then.
func (st *Stream[T]) Rest() []T {
	st.server.t.Helper()
	var rest []T
	for value, ok := st.receive(); ok; value, ok = st.receive() {
		rest = append(rest, value)
	}
	return rest
}

// Close hangs up.
func (st *Stream[T]) Close() { st.cancel() }
