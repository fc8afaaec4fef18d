package upload

import (
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	// A file may take uploadTime to arrive, so long as it never stops for uploadStall.
	uploadTime  = 10 * time.Minute
	uploadStall = 30 * time.Second
	// answerTime is for that and all the rest of its request.
	answerTime = 30 * time.Minute

	discardTime  = 30 * time.Second
	discardStall = 2 * time.Second
	discardBytes = 256 << 20
	// smallBody is what net/http reads and drops by itself before it answers.
	smallBody = 256 << 10
)

// Body returns a request's body with a file's time limits in place of the server's usual ones.
func Body(w http.ResponseWriter, r *http.Request) io.Reader {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(answerTime)) // A writer without deadlines needs none lengthened.
	return timedBody{r, control, uploadStall, time.Now().Add(uploadTime)}
}

// Discard drops what is left of a large body. Call it before answering: most clients send
// the whole body before they read, and would see a broken pipe in place of a refusal.
func Discard(w http.ResponseWriter, r *http.Request) {
	if large := r.ContentLength < 0 || r.ContentLength > smallBody; large && r.Header.Get("Expect") == "" {
		body := timedBody{r, http.NewResponseController(w), discardStall, time.Now().Add(discardTime)}
		_, _ = io.CopyN(io.Discard, body, discardBytes) // The answer goes out either way.
	}
}

// timedBody may take until its end to arrive, so long as it never stalls.
type timedBody struct {
	request *http.Request
	control *http.ResponseController
	stall   time.Duration
	end     time.Time
}

func (b timedBody) Read(p []byte) (int, error) {
	b.request.Header.Del("Expect") // The first read tells a client that waits for it to go ahead.
	_ = b.control.SetReadDeadline(time.Now().Add(min(b.stall, time.Until(b.end))))
	n, err := b.request.Body.Read(p)
	if errors.Is(err, io.EOF) {
		_ = b.control.SetReadDeadline(time.Time{}) // Or its passing would cancel the request.
	}
	return n, err
}
