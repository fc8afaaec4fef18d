package upload

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDiscardReadsOnlyALargeBodyThatIsOnItsWay(t *testing.T) {
	for name, c := range map[string]struct {
		size, stated, left int
		expect             string
		begun              bool
	}{
		"small":         {size: smallBody, stated: smallBody, left: smallBody},
		"large":         {size: smallBody + 1, stated: smallBody + 1},
		"of no length":  {size: 10, stated: -1},
		"only offered":  {size: 10, stated: -1, expect: "100-continue", left: 10},
		"offered, read": {size: 10, stated: -1, expect: "100-continue", begun: true},
	} {
		body, w := strings.NewReader(strings.Repeat("x", c.size)), httptest.NewRecorder()
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", body)
		r.ContentLength = int64(c.stated)
		r.Header.Set("Expect", c.expect)
		if c.begun {
			_, err := Body(w, r).Read(make([]byte, 1))
			require.NoError(t, err)
		}
		Discard(w, r)
		assert.Equal(t, c.left, body.Len(), name)
	}
}

// connected is a ResponseWriter whose deadlines are a connection's.
type connected struct {
	http.ResponseWriter
	conn net.Conn
}

func (c connected) SetReadDeadline(at time.Time) error { return c.conn.SetReadDeadline(at) }

func TestASlowSenderIsCutOff(t *testing.T) {
	readAll := func(w http.ResponseWriter, r *http.Request) {
		_, err := io.ReadAll(Body(w, r))
		assert.ErrorIs(t, err, os.ErrDeadlineExceeded)
	}
	for _, c := range []struct {
		read        http.HandlerFunc
		pause, want time.Duration
	}{
		{readAll, time.Minute, 30 * time.Second},
		{readAll, 29 * time.Second, 10 * time.Minute},
		{Discard, time.Minute, 2 * time.Second},
		{Discard, 1900 * time.Millisecond, 30 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, server := net.Pipe()
			go func() {
				for err := error(nil); err == nil; _, err = client.Write([]byte("x")) {
					time.Sleep(c.pause)
				}
			}()
			began := time.Now()
			c.read(connected{httptest.NewRecorder(), server}, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", server))
			assert.Equal(t, c.want, time.Since(began))
			require.NoError(t, server.Close())
			time.Sleep(c.pause)
		})
	}
}
