package client

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

func serve(t *testing.T, handle http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func open(t *testing.T, cfg Config) *Client {
	t.Helper()
	c, err := New(cfg)
	require.NoError(t, err)
	return c
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:8080": "http://localhost:8080", ":8080": "http://127.0.0.1:8080", " HTTP://Club:80/ ": "http://club",
		"club.example": "https://club.example", "192.0.2.1": "http://192.0.2.1", "[::1]:8080/v1/": "http://[::1]:8080",
		"https://club.example:443/games/?a=b": "https://club.example/games", "": "", "ftp://club": "", "ann:secret@club": "", "a b": "",
	} {
		got, err := ServerURL(typed)
		assert.Equal(t, want, got, typed)
		assert.Equal(t, want == "", err != nil, typed)
	}
}

func TestABusyServerIsAskedAgainWithTheSameBody(t *testing.T) {
	var calls atomic.Int32
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", "1")
		w.WriteHeader([]int{429, 503, 200}[calls.Add(1)-1])
		_, _ = io.Copy(w, r.Body)
	})
	var waited time.Duration
	c := open(t, Config{Server: url, Token: "t", Waiting: func(_ string, pause time.Duration) { waited += pause }})
	answer, err := Call[int](t.Context(), c, Request{Method: http.MethodPost, Body: []byte("7")})
	require.NoError(t, err)
	assert.Equal(t, 7, answer)
	assert.Equal(t, 2*time.Second, waited)
}

func TestRefusalsAreErrorsWithTheirDetail(t *testing.T) {
	c := open(t, Config{Token: "t", Server: serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
			return
		}
		w.Header().Set("Retry-After", "3600")
		http.Error(w, `{"code":"rate_limited","detail":"Slow\u001b down."}`, http.StatusTooManyRequests)
	})})
	_, err := Call[int](t.Context(), c, Request{})
	require.EqualError(t, err, "Slow\ufffd down.")
	assert.Equal(t, domain.CodeRateLimited, domain.CodeOf(err))
	_, err = Call[int](t.Context(), c, Request{Path: "/moved"})
	assert.ErrorContains(t, err, "302 Found. It points to "+c.URL()+"/elsewhere")
}

func TestATokenIsRememberedForItsServerAlone(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"name":"Ann","token":"t1"}`) })
	name, file, err := open(t, Config{Server: url}).LogIn(t.Context(), "ann", "password")
	require.NoError(t, err)
	assert.Equal(t, "Ann", name)
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	assert.Equal(t, "t1", open(t, Config{Server: url + "/"}).cfg.Token)
	assert.Equal(t, "t2", open(t, Config{Server: url, Token: "t2"}).cfg.Token)
	assert.False(t, open(t, Config{Server: url + "/other"}).HasToken())
}
