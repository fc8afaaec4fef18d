package httpapi

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"
)

// stallLimit is how long a streamed answer waits for a reader who takes nothing.
const stallLimit = 30 * time.Second

// streamWriter writes an answer of any length and duration: in place of the
// server's one deadline, each write has its own.
type streamWriter struct {
	out     io.Writer
	control *http.ResponseController
	stall   time.Duration

	mu        sync.Mutex
	abandoned bool
}

func newStreamWriter(r *request) *streamWriter {
	return &streamWriter{out: r.c.Writer, control: http.NewResponseController(r.c.Writer), stall: stallLimit}
}

// Write leaves its deadline running, so the next write must come before it: HTTP/2 cuts an
// answer off at its deadline even if nothing is being written. See withPauses.
func (w *streamWriter) Write(p []byte) (int, error) {
	w.setDeadline(time.Now().Add(w.stall))
	return w.out.Write(p)
}

func (w *streamWriter) setDeadline(deadline time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.abandoned {
		_ = w.control.SetWriteDeadline(deadline) // A writer without deadlines needs none renewed.
	}
}

// withPauses lets produce take any time before and between its writes.
func (w *streamWriter) withPauses(produce func(io.Writer) error) error {
	w.setDeadline(time.Time{})
	err := produce(pausingWriter{w})
	w.setDeadline(time.Now().Add(w.stall)) // For what is still in the server's buffer.
	return err
}

// pausingWriter has a deadline only while it writes.
type pausingWriter struct{ stream *streamWriter }

func (w pausingWriter) Write(p []byte) (int, error) {
	defer w.stream.setDeadline(time.Time{})
	return w.stream.Write(p)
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
