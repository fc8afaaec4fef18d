//go:build faults

package faults

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	// tables is the number of games at once. As many players sit in a ring, so each is in two of them.
	tables     = 6
	pace       = 50 * time.Millisecond
	retryPause = 100 * time.Millisecond
)

// plans are whole 3x3 games, as cells in reading order: X wins, O wins, and a tie.
var plans = [][]int{{0, 3, 1, 4, 2}, {0, 1, 2, 4, 3, 7}, {0, 1, 2, 3, 5, 4, 6, 8, 7}}

// logRow is a row of a game's log.
type logRow struct {
	Seq, Row, Col int
	Kind, At      string
}

// game is what clients know of one game.
type game struct {
	id           string
	acknowledged []int
	streamed     []logRow
}

// load is clients that play rated games and follow them, and repeat whatever gets no answer.
type load struct {
	t        *testing.T
	ctx      context.Context
	urls     []string
	tokens   [tables]string
	games    [tables][]*game
	clients  sync.WaitGroup
	stopping atomic.Bool

	moves [tables]atomic.Int64
	// failed counts the writes that had to be sent again, and resumed the streams that went on from an event.
	failed, resumed atomic.Int64
	// These count the repeats that found their write already stored.
	foundGames, foundMoves, foundEndings atomic.Int64
}

// startLoad sends each request to any one of the servers. It returns once every table is playing.
func startLoad(t *testing.T, urls ...string) *load {
	t.Helper()
	l := signUp(t, urls...)
	l.start()
	return l
}

// signUp returns a load whose players exist and do not play yet.
func signUp(t *testing.T, urls ...string) *load {
	t.Helper()
	l := &load{t: t, ctx: t.Context(), urls: urls}
	t.Cleanup(l.clients.Wait)
	for i := range tables {
		var login struct{ Token string }
		l.read(request{path: "/v1/players", body: fmt.Sprintf(`{"name":"p%d"}`, i)}, &login)
		l.tokens[i] = login.Token
	}
	return l
}

func (l *load) start() {
	l.t.Helper()
	for table := range tables {
		l.clients.Go(func() {
			for !l.stopping.Load() && l.play(table) {
				time.Sleep(pace)
			}
		})
	}
	l.progress()
}

func (l *load) anyServer() string { return l.urls[rand.IntN(len(l.urls))] }

func (l *load) read(r request, into any) {
	l.t.Helper()
	var a answer
	await(l.t, r.path, func() bool { a = r.send(l.ctx, l.anyServer()); return !a.unavailable() })
	require.Equal(l.t, 2, a.status/100, "%s: %s", r.path, a.body)
	require.NoError(l.t, json.Unmarshal(a.body, into))
}

// write repeats a request until it is acknowledged. Any refusal but a 503 with Retry-After fails the test.
func (l *load) write(r request, found *atomic.Int64) (body []byte, ok bool) {
	for repeat := false; l.ctx.Err() == nil; repeat = true {
		switch a := r.send(l.ctx, l.anyServer()); {
		case a.status == http.StatusCreated:
			return a.body, true
		case a.status == http.StatusOK && (repeat || len(l.urls) == 1): // A load balancer repeats too.
			found.Add(1)
			return a.body, true
		case a.status != 0 && !a.unavailable():
			l.t.Errorf("%s %s: %d %s", r.path, r.body, a.status, a.body)
			return nil, false
		}
		l.failed.Add(1)
		time.Sleep(retryPause)
	}
	return nil, false
}

// play plays one game to its end.
func (l *load) play(table int) bool {
	number, opponent := len(l.games[table]), (table+1)%tables
	body, ok := l.write(request{
		path: "/v1/games", body: fmt.Sprintf(`{"opponent":"p%d"}`, opponent), token: l.tokens[table], key: "game-" + strconv.Itoa(number),
	}, &l.foundGames)
	var created struct {
		ID    string
		Rated bool
	}
	if !ok || !assert.NoError(l.t, json.Unmarshal(body, &created)) || !assert.True(l.t, created.Rated) {
		return false
	}
	g, plan := &game{id: created.ID}, plans[(table+number)%len(plans)]
	l.games[table] = append(l.games[table], g)
	l.clients.Go(func() {
		for l.ctx.Err() == nil && l.follow(g) {
			time.Sleep(retryPause)
		}
	})
	for i, cell := range plan {
		time.Sleep(rand.N(2 * pace))
		found := &l.foundMoves
		if i == len(plan)-1 {
			found = &l.foundEndings
		}
		if _, ok := l.write(request{
			path: "/v1/games/" + g.id + "/moves", token: l.tokens[(table+i%2)%tables],
			body: fmt.Sprintf(`{"row":%d,"col":%d,"ply":%d}`, cell/3, cell%3, i+1),
		}, found); !ok {
			return false
		}
		g.acknowledged = append(g.acknowledged, cell)
		l.moves[table].Add(1)
	}
	return true
}

// follow reads a game's stream as a browser does, and reports whether to connect again.
func (l *load) follow(g *game) bool {
	r := request{path: "/v1/games/" + g.id + "/events"}
	if len(g.streamed) > 0 {
		r.lastEvent = strconv.Itoa(g.streamed[len(g.streamed)-1].Seq)
	}
	response, err := r.open(l.ctx, l.anyServer())
	if err != nil {
		return true
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusServiceUnavailable:
		return true
	default:
		assert.Equal(l.t, http.StatusNoContent, response.StatusCode, "%s after %q", r.path, r.lastEvent)
		return false
	}
	if r.lastEvent != "" {
		l.resumed.Add(1)
	}
	for lines := bufio.NewReader(response.Body); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return true
		}
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			var event struct{ Move logRow }
			assert.NoError(l.t, json.Unmarshal([]byte(data), &event))
			g.streamed = append(g.streamed, event.Move)
		}
	}
}

func (l *load) acknowledged() (moves int64) {
	for i := range l.moves {
		moves += l.moves[i].Load()
	}
	return moves
}

// progress waits until every table has made a move that was sent after the call, and returns how long that took.
func (l *load) progress() time.Duration {
	l.t.Helper()
	var before [tables]int64
	for i := range before {
		before[i] = l.moves[i].Load()
	}
	return await(l.t, "every table to move", func() bool {
		require.False(l.t, l.t.Failed())
		for i := range before {
			if l.moves[i].Load() < before[i]+2 {
				return false
			}
		}
		return true
	})
}

// finish lets the games end. Then each log must be exactly the acknowledged moves, each stream
// exactly its log, and verify must find these games and no other, with all derived data right.
func (l *load) finish(verify func() string) {
	l.t.Helper()
	l.progress()
	l.stopping.Store(true)
	var done atomic.Bool
	go func() { l.clients.Wait(); done.Store(true) }()
	await(l.t, "games and streams to end", done.Load)
	games := 0
	for _, table := range l.games {
		for _, g := range table {
			games++
			var log struct{ Items []logRow }
			l.read(request{path: "/v1/games/" + g.id + "/moves"}, &log)
			var cells []int
			for i, row := range log.Items {
				require.Equal(l.t, i+1, row.Seq)
				cells = append(cells, row.Row*3+row.Col)
			}
			require.Equal(l.t, g.acknowledged, cells, "the log of %s", g.id)
			require.Equal(l.t, log.Items, g.streamed, "the stream of %s", g.id)
		}
	}
	require.Contains(l.t, verify(), fmt.Sprintf("All derived data agrees with the log. Games: %d.", games))
	l.t.Logf("%d games, %d moves; %d writes sent again; found stored: %d games, %d moves, %d endings; %d streams resumed",
		games, l.acknowledged(), l.failed.Load(), l.foundGames.Load(), l.foundMoves.Load(), l.foundEndings.Load(), l.resumed.Load())
}
