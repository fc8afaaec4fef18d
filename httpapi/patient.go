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

// patientWriter writes an answer of any length and duration: in place of the
// server's one deadline, each write has its own.
type patientWriter struct {
	out     io.Writer
	control *http.ResponseController

	mu        sync.Mutex
	abandoned bool
}

func newPatientWriter(r *request) *patientWriter {
	return &patientWriter{out: r.c.Writer, control: http.NewResponseController(r.c.Writer)}
}

func (w *patientWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	if !w.abandoned {
		_ = w.control.SetWriteDeadline(time.Now().Add(stallLimit)) // A writer without deadlines needs none renewed.
	}
	w.mu.Unlock()
	return w.out.Write(p)
}

// abandonWhen gives a stalled reader one more second once ctx ends, so that it
// does not hold up a shutdown. Call the returned function before the handler ends.
func (w *patientWriter) abandonWhen(ctx context.Context) (release func()) {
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
