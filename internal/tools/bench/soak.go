package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

var soakLength = flag.Duration("soak", 20*time.Minute, "how long the soak runs")

// lag is a delay that must not grow. Its floor stands in for an early reading that is
// lower, since below that the delay follows the phase of a worker's timer, or chance.
type lag struct {
	name  string
	floor time.Duration
}

var (
	moveLag     = lag{"a move", 5 * time.Millisecond}
	eventLag    = lag{"the delivery of an event", 5 * time.Millisecond}
	noticeLag   = lag{"the delivery of a notice", 50 * time.Millisecond}
	timeoutLag  = lag{"a timeout after its deadline", 500 * time.Millisecond}
	indexLag    = lag{"the oldest game in the index's queue", time.Second}
	explorerLag = lag{"the oldest game in the explorer's queue", time.Second}
)

// soak is a server under a steady, mixed load, and what is read from it in each quarter of the time.
type soak struct {
	*bench
	server   *server
	began    time.Time
	actors   sync.WaitGroup
	failures atomic.Int64
	// lastSmall and lastLarge are the games that ended last, for the readers.
	lastSmall, lastLarge atomic.Pointer[soakedGame]
	moves, tournaments   atomic.Int64

	mu       sync.Mutex
	quarters [4]quarter
}

type quarter struct {
	lags     map[lag]timings
	memoryMB []float64
}

// soak compares the last quarter of a long run with the second. In the first, caches fill.
func (b *bench) soak() {
	server := b.start(b.binary, b.database("soak", true), "--notice-networks=127.0.0.1")
	defer server.stop()
	s := &soak{bench: b, server: server}
	for i := range s.quarters {
		s.quarters[i].lags = map[lag]timings{}
	}
	s.began = time.Now()
	receiver := s.receiveNotices()
	defer receiver.Close()
	s.startPlayers(receiver.URL)
	s.startTournaments()
	s.startReaders()
	s.repeat(time.Second/3, s.inspect)
	s.actors.Wait()
	check(b.ctx.Err())
	s.judge()
}

func (s *soak) over() bool { return time.Since(s.began) >= *soakLength || s.ctx.Err() != nil }

// repeat runs a step again and again on a connection of its own, with a pause after each.
func (s *soak) repeat(pause time.Duration, step func(c *client, random *rand.Rand)) {
	random := seeded(rand.Int())
	once := func() {
		defer func() {
			if cause := recover(); cause != nil && s.failures.Add(1) <= 20 {
				log.Print("failed: ", cause)
			}
		}()
		c := s.server.dial()
		defer c.close()
		check(c.conn.SetDeadline(time.Now().Add(5 * patience)))
		step(c, random)
	}
	s.actors.Go(func() {
		for !s.over() {
			once()
			time.Sleep(min(pause, *soakLength-time.Since(s.began)))
		}
	})
}

// note adds to the present quarter's readings.
func (s *soak) note(add func(*quarter)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := int(4 * time.Since(s.began) / *soakLength); i < len(s.quarters) {
		add(&s.quarters[i])
	}
}

func (s *soak) noteLag(l lag, took time.Duration) {
	s.note(func(q *quarter) { q.lags[l] = append(q.lags[l], took) })
}

// inspect reads the server's memory, and how long games have waited in the queues.
func (s *soak) inspect(*client, *rand.Rand) {
	memory := memoryMB(s.server.cmd.Process.Pid, "VmRSS")
	s.note(func(q *quarter) { q.memoryMB = append(q.memoryMB, memory) })
	waits := queryValue[[]time.Duration](s.bench, s.server.database, `SELECT ARRAY[
		(SELECT coalesce(clock() - min(finished_at), '0') FROM position_queue),
		(SELECT coalesce(clock() - min(finished_at), '0') FROM explorer_queue JOIN results USING (game_id))]`)
	s.noteLag(indexLag, waits[0])
	s.noteLag(explorerLag, waits[1])
}

func (s *soak) judge() {
	s.mu.Lock()
	defer s.mu.Unlock()
	early, late := s.quarters[1], s.quarters[3]
	s.atMost(fmt.Sprintf("In a soak of %v, requests that failed", *soakLength), float64(s.failures.Load()), 0,
		fmt.Sprintf("%d moves, %d whole tournaments", s.moves.Load(), s.tournaments.Load()))
	if runtime.GOOS == "linux" {
		s.atMost("Mean memory, last quarter ÷ second", mean(late.memoryMB)/mean(early.memoryMB), 1.2, fmt.Sprintf("%.0f, %.0f, %.0f and %.0f MB by quarter",
			mean(s.quarters[0].memoryMB), mean(early.memoryMB), mean(s.quarters[2].memoryMB), mean(late.memoryMB)))
		log.Printf("the server and PostgreSQL used %.2f of a core", s.processorTime(s.server).Seconds()/time.Since(s.began).Seconds())
	} else {
		log.Print("not measured: memory needs Linux")
	}
	for _, l := range []lag{moveLag, eventLag, noticeLag, timeoutLag, indexLag, explorerLag} {
		measure := "Last quarter ÷ second, p95: " + l.name
		if len(early.lags[l]) == 0 || len(late.lags[l]) == 0 {
			s.add(row{measure: measure, target: "≤ 2", from: "a quarter has no readings"})
			continue
		}
		before, after := early.lags[l].percentile(95), late.lags[l].percentile(95)
		s.atMost(measure, float64(after)/float64(max(before, l.floor)), 2,
			fmt.Sprintf("%s, then %s; the floor is %s; %d readings", ms(before), ms(after), ms(l.floor), len(late.lags[l])))
	}
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
