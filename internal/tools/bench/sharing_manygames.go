package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// byteCounter counts what is written to it.
type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(p []byte) (int, error) {
	c.Add(int64(len(p)))
	return len(p), nil
}

// idleStreams reads the streams until they have told of their player's games and fall
// silent. What they then cost is measured with the bystanders at rest.
func (t *trial) idleStreams() {
	const streams = 50
	token := t.playerWithGames("collector", 10_000)
	ctx, leave := context.WithCancel(t.ctx)
	defer leave()
	var received byteCounter
	ended := make(chan answers, 1)
	t.beside(func() {
		go func() {
			ended <- t.crowd.sendAll(ctx, streams, func(int) call { return call{path: "/v1/me/events", token: token, into: &received} })
		}()
		for before, end := int64(0), time.Now().Add(patience/2); time.Now().Before(end); before = received.Load() {
			if time.Sleep(time.Second); before > 0 && received.Load() == before {
				break
			}
		}
		time.Sleep(t.span / 2)
	})
	if runtime.GOOS == "linux" {
		before, began := t.processorTime(t.server), time.Now()
		time.Sleep(t.span)
		used := t.processorTime(t.server) - before
		t.ratioAtMost(t.name+": share of a core, server and PostgreSQL", used, time.Since(began), 0.25)
	} else {
		log.Print("not measured: the share of a core needs Linux")
	}
	leave()
	t.expectServed(streams, <-ended)
}

// processorTime is what the server and all of PostgreSQL's processes, living or ended, have used so far.
func (b *bench) processorTime(s *server) (sum time.Duration) {
	const tick = 10 * time.Millisecond
	pids := queryValue[[]int](b, s.database,
		`SELECT array_agg(pid) || split_part(pg_read_file('postmaster.pid'), E'\n', 1)::int FROM pg_stat_activity`)
	for _, pid := range append(pids, s.cmd.Process.Pid) {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			continue // It has ended, and counts with its parent.
		}
		// After the name come eleven other fields, then the user and system time of the process and of its ended children.
		for _, ticks := range strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))[11:15] {
			sum += time.Duration(must(strconv.Atoi(ticks))) * tick
		}
	}
	return sum
}

// deletion lasts until the account's games have ended. Other players' games time out one to five seconds into it.
func (t *trial) deletion() {
	token := t.playerWithGames("deleted", 2000)
	const unfinished = `SELECT count(*) FROM open_games WHERE x_id = (SELECT x_id FROM games JOIN players AS p ON p.id = o_id WHERE name = 'leaver1' LIMIT 1)`
	var timed []timedGame
	c := t.server.dial()
	defer c.close()
	for seconds := 5; seconds > 0; seconds-- {
		timed = append(timed, c.startTimed(t.others, seconds))
	}
	t.beside(func() {
		began := time.Now()
		lateness := together(t.server, len(timed)+1, func(i int, _ *client) []time.Duration {
			if i < len(timed) {
				return timings{t.server.awaitTimeout(timed[i])}
			}
			t.expectServed(1, answers{t.crowd.send(t.ctx, call{method: "DELETE", path: "/v1/me", token: token})})
			return nil
		})
		t.atMost(t.name+": the latest of others' timeouts, seconds", timings(lateness).percentile(100).Seconds(), 1.5, "after its deadline, of 5")
		left := queryValue[int](t.bench, t.server.database, unfinished)
		for ; left > 0 && time.Since(began) < patience; left = queryValue[int](t.bench, t.server.database, unfinished) {
			time.Sleep(200 * time.Millisecond)
		}
		t.atMost(t.name+": its games left unfinished", float64(left), 0, "after "+ms(time.Since(began)))
	})
}

// timedGame is a game in which nobody will move again.
type timedGame struct {
	id       string
	deadline time.Time
}

func (c *client) startTimed(p pair, seconds int) timedGame {
	game := c.create(p, fmt.Sprintf(`,"move_time_limit_seconds":%d`, seconds))
	c.move(p, game, 0, domain.Cell{})
	moved := c.post("/v1/games/"+game+"/moves", p.tokens[1], moveBody(1, domain.Cell{Row: 1, Col: 1}))
	return timedGame{game, must(time.Parse(time.RFC3339, field(moved, "deadline")))}
}

// awaitTimeout returns how long after its deadline a game's result was stored. It asks
// the database, since reading the game through the server would itself end it.
func (s *server) awaitTimeout(game timedGame) time.Duration {
	conn := must(pgx.Connect(s.ctx, s.database))
	defer conn.Close(s.ctx)
	time.Sleep(time.Until(game.deadline))
	for ended := false; !ended && time.Since(game.deadline) < patience; time.Sleep(20 * time.Millisecond) {
		check(conn.QueryRow(s.ctx, `SELECT EXISTS (SELECT FROM results JOIN games ON id = game_id WHERE public_id = $1 AND ending = 'timeout')`,
			game.id).Scan(&ended))
	}
	return time.Since(game.deadline)
}
