package httpapi

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const briefStall = time.Second

// overHTTP2 asks a server with brief time limits for what produce writes, and returns the body and how produce ended.
func overHTTP2(t *testing.T, produce func(io.Writer) error) (io.Reader, <-chan error) {
	t.Helper()
	ended := make(chan error, 1)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		out := &streamWriter{out: w, control: http.NewResponseController(w), stall: briefStall}
		out.setDeadline(time.Now().Add(briefStall)) // As the server's WriteTimeout does.
		ended <- out.withPauses(produce)
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	require.NoError(t, err)
	answer, err := server.Client().Do(request)
	require.NoError(t, err)
	t.Cleanup(func() { _ = answer.Body.Close() })
	require.Equal(t, 2, answer.ProtoMajor)
	return answer.Body, ended
}

func TestAnExportMayPauseOverHTTP2(t *testing.T) {
	t.Parallel()
	body, _ := overHTTP2(t, func(out io.Writer) error {
		for _, part := range []string{"first", " second"} {
			time.Sleep(briefStall * 3 / 2)
			if _, err := io.WriteString(out, part); err != nil {
				return err
			}
		}
		return nil
	})
	text, err := io.ReadAll(body)
	require.NoError(t, err)
	assert.Equal(t, "first second", string(text))
}

func TestAnExportEndsWhenItsReaderStallsOverHTTP2(t *testing.T) {
	t.Parallel()
	_, ended := overHTTP2(t, func(out io.Writer) (err error) {
		for part := make([]byte, 64<<10); err == nil; {
			_, err = out.Write(part)
		}
		return err
	})
	select {
	case err := <-ended:
		require.Error(t, err)
	case <-time.After(time.Minute):
		t.Fatal("the export still waits for its reader")
	}
}
