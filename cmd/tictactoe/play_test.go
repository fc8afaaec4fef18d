package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// sitting is a running play command, with its keyboard and what is unread on its screen.
type sitting struct {
	t        *testing.T
	cmd      *exec.Cmd
	keyboard io.WriteCloser
	mu       sync.Mutex
	screen   []byte
}

func sit(t *testing.T, args ...string) *sitting {
	t.Helper()
	s := &sitting{t: t, cmd: program(t, append([]string{"play"}, args...)...)}
	s.cmd.Stdout, s.cmd.Stderr = s, s
	var err error
	s.keyboard, err = s.cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, s.cmd.Start())
	return s
}

func (s *sitting) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.screen = append(s.screen, p...)
	return len(p), nil
}

// enter types the input, and waits for each text in turn.
func (s *sitting) enter(input string, texts ...string) {
	s.t.Helper()
	_, err := io.WriteString(s.keyboard, input)
	require.NoError(s.t, err)
	for _, text := range texts {
		require.EventuallyWithT(s.t, func(c *assert.CollectT) {
			s.mu.Lock()
			defer s.mu.Unlock()
			require.Contains(c, string(s.screen), text)
			_, s.screen, _ = bytes.Cut(s.screen, []byte(text))
		}, apitest.Patience, 5*time.Millisecond)
	}
}

func (s *sitting) leave() {
	s.t.Helper()
	require.NoError(s.t, s.keyboard.Close())
	require.NoError(s.t, s.cmd.Wait())
}

func TestPlayEndsWithInputOrAnInterrupt(t *testing.T) {
	t.Parallel()
	cmd := program(t, "play")
	cmd.Env = append(cmd.Env, "TICTACTOE_SERVER=not an address")
	assert.Contains(t, succeed(t, cmd), "Board size")
	s := sit(t)
	s.enter("\n\n\n", "X to move")
	require.NoError(t, s.cmd.Process.Signal(os.Interrupt))
	assert.NoError(t, s.cmd.Wait())
}

func TestPlaySignsUpLogsInAndRemembers(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, func(c *app.Config) { c.InviteCode = "sesame" })
	typed := func(home, input string) string {
		cmd := program(t, "play", "--server", server.URL())
		cmd.Env, cmd.Stdin = append(cmd.Env, "HOME="+home), strings.NewReader(input)
		return succeed(t, cmd)
	}
	home := t.TempDir()
	assert.Regexp(t, `(?s)passwords differ.*Invite code:.*You are Zoë on`, typed(home, "s\nZoë\na\nb\nSign up\nZoë\nlong enough\nlong enough\nsesame\n"))
	assert.Regexp(t, `^You are Zoë on`, typed(home, ""))
	assert.Regexp(t, `(?s)Password:.*password.*Password:.*You are Zoë on`, typed(t.TempDir(), "\r\nzoë\r\nwrong one\r\n\r\nzoë\r\nlong enough\r\n"))
}

func TestPlayFollowsAGameThroughARestart(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann, bob := server.Register("ann"), server.Register("bob")
	server.Create(bob, ann)
	server.Post(bob, "/v1/games", `{"rows":4}`).Game(http.StatusCreated)
	game := server.Create(bob, ann)
	server.Play(game.ID, bob, ann, apitest.Cell{1, 1})

	s := sit(t, "--server", server.URL(), "--token", ann.Token)
	s.enter("", "Waiting for your move:\n  1  O against bob on 3x3", "Your other games:\n  2", "Open games to join:\n  3  O against bob on 4x4")
	s.enter("\n1 1\nhint\n0 0\n", "Last move: X at b2", "Position already taken.", "only for games against the computer", "Waiting for bob")
	require.NoError(t, server.Down())
	s.enter("b3\n", "does not answer")
	server.Restart()
	server.Play(game.ID, bob, ann, apitest.Cell{2, 2})
	s.enter("", "Last move: X at c1", "Last move: O at b3")
	server.Post(bob, game.Path()+"/draw", "").Game(http.StatusOK)
	s.enter("", "bob offers a draw")
	s.enter("decline\ndraw\n", "The draw is declined.", "You have offered a draw.")
	server.Post(bob, game.Path()+"/draw", "").Game(http.StatusOK)
	s.enter("", "\nGame is tied!\nPlay again?")
	s.enter("y\nresign\ngames\n", "O to move", "aborted", "Open games to join:\n  2")
	s.enter("2\n", "Waiting for bob")
	s.enter("games\nchallenge nobody\nchallenge\nBOB\n5\n4\no\n", "no player of that name", "O against bob on 5x5, 4 in a line")
	s.enter("games\nopen\n\n\n\nresign\n", "Waiting for someone to join", "aborted", "Which game?")
	s.leave()
}

func TestPlayRepeatsRequestsWhoseAnswersAreLost(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann := server.Register("ann")
	target, err := url.Parse(server.URL())
	require.NoError(t, err)
	var seen sync.Map
	proxy := httputil.NewSingleHostReverseProxy(target)
	lossy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, again := seen.LoadOrStore(r.Method+r.URL.Path, true); again || r.Method != http.MethodPost {
			proxy.ServeHTTP(w, r)
			return
		}
		proxy.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusBadGateway)
	}))
	t.Cleanup(lossy.Close)

	s := sit(t, "--server", lossy.URL, "--token", ann.Token, "--first", "me", "--level", "hard")
	s.enter("\n\n\n\n0 0\n", "does not answer", "against computer (hard)", "does not answer", "Last move: O at b2")
	games := apitest.All[apitest.Game](server, "/v1/games")
	require.Len(t, games, 1)
	assert.Equal(t, 2, games[0].Ply)
	s.enter("0 1\nundo\nhint\n", "O at c3", "move 3", "Last move: O at b2", "Hint: ")
	s.enter("0 1\n1 0\n", "\n\"O\" wins!\nPlay again?")
	s.enter("review\n", "X at a2 (blunder): allows a forced win in 1; a1 forces a draw.\nPlay again?")
	assert.Equal(t, "void", server.Game(games[0].ID).Ending)
	s.leave()
}

func TestPlayListsTheMostUrgentGameFirst(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann, bob := server.Register("ann"), server.Register("bob")
	server.Create(ann, bob, `"move_time_limit_seconds":7200`)
	server.Create(ann, bob, `"rows":4`)
	server.Create(ann, bob, `"move_time_limit_seconds":1209600`)
	for i := range 10 { // These games push the others off the first page of the list.
		opponent := server.Register(fmt.Sprint("opponent", i))
		for range 20 {
			server.Create(ann, opponent)
		}
	}
	s := sit(t, "--server", server.URL(), "--token", ann.Token)
	s.enter("", "  1  X", "2 hours a move, 1 hour 5", "minutes left\n  2  X", "14 days a move, 13 days 23 hours left\n  3  X against bob on 4x4")
	s.enter("help\n\n", "Resumes or joins", "You have 1 hour 5", "X to move:")
	s.enter("help\n5\n", "Offers a draw", "Last move: X at b2")
	s.leave()
}

func TestPlayKeepsTheRuleThatTheSizeNames(t *testing.T) {
	t.Parallel()
	assert.Contains(t, succeed(t, program(t, "play", "--size", "9x9x5-exact", "--mark", "X", "--two-players")), "exactly 5 in a line")
}
