package httpapi

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/upload"
)

// stallLimit is how long a streamed answer waits for a reader who takes nothing.
const stallLimit = 30 * time.Second

// open takes each request through the gate, for routes and pages alike.
func (a *API) open(c *gin.Context) {
	ctx, pass := a.parts.Gate.Open(c.Request.Context(), c.ClientIP())
	defer pass.Close()
	c.Request = c.Request.WithContext(ctx)
	answer := &answerWriter{ResponseWriter: c.Writer, request: c.Request}
	c.Writer = answer
	c.Next()
	answer.begin()
}

// answerWriter does what must come before anything is sent to a client, who may be slow.
type answerWriter struct {
	gin.ResponseWriter
	request *http.Request
}

func (w *answerWriter) begin() {
	limit.EndTurn(w.request.Context())
	if !w.Written() {
		upload.Discard(w.ResponseWriter, w.request)
		w.WriteHeaderNow()
	}
}

func (w *answerWriter) Write(p []byte) (int, error) {
	w.begin()
	return w.ResponseWriter.Write(p)
}

func (w *answerWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// streamWriter writes an answer of any length and duration: in place of the
// server's one deadline, each write has its own.
type streamWriter struct {
	out     io.Writer
	control *http.ResponseController

	mu        sync.Mutex
	abandoned bool
}

func newStreamWriter(r *request) *streamWriter {
	return &streamWriter{out: r.c.Writer, control: http.NewResponseController(r.c.Writer)}
}

func (w *streamWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	if !w.abandoned {
		_ = w.control.SetWriteDeadline(time.Now().Add(stallLimit)) // A writer without deadlines needs none renewed.
	}
	w.mu.Unlock()
	return w.out.Write(p)
}

// abandonWhen gives a stalled reader one more second once ctx ends, so that it
// does not hold up a shutdown. Call the returned function before the handler ends.
func (w *streamWriter) abandonWhen(ctx context.Context) (release func()) {
	released := false
	stop := context.AfterFunc(ctx, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.abandoned = true; !released {
			_ = w.control.SetWriteDeadline(time.Now().Add(time.Second))
		}
	})
	return func() {
		stop()
		w.mu.Lock()
		defer w.mu.Unlock()
		released = true
	}
}
