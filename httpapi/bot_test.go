package httpapi_test

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// buildDocumentedBot compiles the n-th program on the page, outside any module.
func buildDocumentedBot(t *testing.T, n int) string {
	t.Helper()
	page, err := os.ReadFile("../docs/bots.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```go\n(package main\n.*?)```").FindAllSubmatch(page, -1)
	require.Greater(t, len(blocks), n, "the page shows no such program")
	block := blocks[n]
	formatted, err := format.Source(block[1])
	require.NoError(t, err)
	assert.Equal(t, string(formatted), string(block[1]))

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bot.go"), formatted, 0o600))
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "bot", "bot.go")
	build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return filepath.Join(dir, "bot")
}

func runDocumentedBot(t *testing.T, address string, as apitest.Player) {
	t.Helper()
	bot := exec.CommandContext(t.Context(), buildDocumentedBot(t, 0))
	bot.Env, bot.Stderr = []string{"URL=" + address, "TOKEN=" + as.Token, "NAME=" + as.Name}, t.Output()
	require.NoError(t, bot.Start())
	t.Cleanup(func() { _ = bot.Wait() })
}

func TestDocumentedBotPlaysThroughARestart(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	game := s.Create(ann, bob, `"first":"opponent"`)
	runDocumentedBot(t, s.URL(), bob)

	stream := other.Watch(game.ID)
	assert.Equal(t, "O", stream.Next().Move.Player)
	other.Move(ann, game.ID, cell{2, 0}).Game(201)
	stream.Next()
	assert.Equal(t, "O", stream.Next().Move.Player)

	require.NoError(t, s.Down())
	other.Move(ann, game.ID, cell{2, 1}).Game(201) // The bot's server is down, so it misses this event.
	s.Restart()

	rest := stream.Rest()
	assert.Equal(t, []int{4, 5}, seqsOf(rest))
	assert.Equal(t, `"O" wins!`, s.Game(game.ID).Message)

	again := other.Post(ann, game.Path()+"/rematch", "").Game(201)
	other.Move(ann, again.ID, cell{1, 1}).Game(201)
	assert.Equal(t, "O", other.WatchWith(resumeAt(again, "1")).Next().Move.Player, "the bot takes up new games")
}

// answer is what the server said to one of the bot's requests, and when.
type answer struct {
	path, retryAfter string
	status           int
	at               time.Time
}

// overhear starts a proxy that reports the server's answers. Before the first move, it sends
// bad ones in the bot's name until the server refuses one, and the bot gets that refusal.
func overhear(t *testing.T, server string) (address string, answers <-chan answer) {
	t.Helper()
	target, err := url.Parse(server)
	require.NoError(t, err)
	heard := make(chan answer, 1000)
	proxy := httputil.NewSingleHostReverseProxy(target)
	var spent atomic.Bool
	proxy.ModifyResponse = func(res *http.Response) error {
		if spent.Load() || res.StatusCode != http.StatusBadRequest {
			heard <- answer{res.Request.URL.Path, res.Header.Get("Retry-After"), res.StatusCode, time.Now()}
		}
		return nil
	}
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet || spent.Load() {
			proxy.ServeHTTP(w, r)
			return
		}
		r = r.Clone(r.Context()) // The server still needs its own request, to drop the unread body in time.
		r.Body, r.ContentLength = http.NoBody, 0
		reply := &httptest.ResponseRecorder{Code: http.StatusBadRequest}
		for reply.Code == http.StatusBadRequest {
			reply = httptest.NewRecorder()
			proxy.ServeHTTP(reply, r)
		}
		spent.Store(true)
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w)
	}))
	var complaints bytes.Buffer
	front.Config.ErrorLog = log.New(&complaints, "", 0)
	front.Start()
	t.Cleanup(func() {
		front.Close()
		assert.NotContains(t, complaints.String(), "invalid concurrent Body.Read call")
	})
	return front.URL, heard
}

func TestDocumentedBotWaitsOutTheRateLimitAndServesTheMostUrgentFirst(t *testing.T) {
	s := startLimited(t, 120)
	ann, bob := s.Register("ann"), s.Register("bob")
	byUrgency := make([]string, 5)
	byUrgency[4] = s.Create(ann, bob, `"first":"opponent"`).Path() + "/moves"
	for _, rank := range []int{2, 0, 3, 1} {
		limit := fmt.Sprintf(`"move_time_limit_seconds":%d`, (rank+1)*1000)
		byUrgency[rank] = s.Create(ann, bob, `"first":"opponent"`, limit).Path() + "/moves"
	}
	address, answers := overhear(t, s.URL())
	runDocumentedBot(t, address, bob)

	var played []string
	var streams, refusals int
	var allowedFrom time.Time
	for len(played) < len(byUrgency) {
		var a answer
		select {
		case a = <-answers:
		case <-time.After(apitest.Patience):
			t.Fatalf("the bot stopped after %d moves", len(played))
		}
		require.False(t, a.at.Before(allowedFrom), "the bot did not wait for Retry-After")
		switch {
		case a.path == "/v1/me/events":
			streams++
		case a.status == 429:
			wait, err := time.ParseDuration(a.retryAfter + "s")
			require.NoError(t, err)
			refusals, allowedFrom = refusals+1, a.at.Add(wait)
		default:
			require.Equal(t, 201, a.status)
			played = append(played, a.path)
		}
	}
	assert.Equal(t, byUrgency, played)
	assert.Positive(t, refusals)
	assert.Equal(t, 1, streams)
}
