package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Each watched game has two streams of its own, and each of its players one.
const (
	watchedGames = 2000
	watchedPairs = 500
	openStreams  = 2*watchedGames + 2*watchedPairs
	// streamsPerAddress stays below the server's cap of 1,200.
	streamsPerAddress = 1000
)

// watched is a game, and when each of its moves was sent.
type watched struct {
	id   string
	pair pair
	ply  int
	sent [226]atomic.Int64
}

func (b *bench) streams() {
	s := b.serveFresh("streams")
	defer s.stop()
	pairs, setup := s.signUp(watchedPairs), s.dial()
	defer setup.close()
	games, byID := make([]*watched, watchedGames), map[string]*watched{}
	for i := range games {
		games[i] = &watched{pair: pairs[i%len(pairs)]}
		games[i].id = setup.create(games[i].pair, bigFields)
		byID[games[i].id] = games[i]
	}
	audience := audience{games: byID}
	for _, game := range games {
		audience.follow(s, "/v1/games/"+game.id+"/events", "")
		audience.follow(s, "/v1/games/"+game.id+"/events", "")
	}
	for _, p := range pairs {
		audience.follow(s, "/v1/me/events", p.tokens[0])
		audience.follow(s, "/v1/me/events", p.tokens[1])
	}
	end := time.Now().Add(2 * b.span)
	moves := timings(together(s, atOnce, func(first int, c *client) (took []time.Duration) {
		for i := first; time.Now().Before(end) && games[i].ply < len(fullGame()); {
			game := games[i]
			game.sent[game.ply+1].Store(time.Now().UnixNano())
			took = append(took, c.move(game.pair, game.id, game.ply, fullGame()[game.ply]))
			game.ply++
			if i += atOnce; i >= len(games) {
				i = first
			}
		}
		return took
	}))
	time.Sleep(time.Second)
	memory := s.stop()
	audience.readers.Wait()
	if len(audience.delays) != 4*len(moves) {
		panic(fmt.Sprintf("%d moves gave %d events, not four each", len(moves), len(audience.delays)))
	}
	b.ratioAtMost(fmt.Sprintf("With %d open streams: delivery ÷ a move, p99", openStreams), audience.delays.percentile(99), moves.percentile(99), 5)
	b.atMost("The server's peak memory meanwhile, MB", memory, 450, fmt.Sprintf("%d events", len(audience.delays)))
}

// audience reads streams, and times each event from when its move was sent.
type audience struct {
	games   map[string]*watched
	opened  int
	readers sync.WaitGroup
	mu      sync.Mutex
	delays  timings
}

func (a *audience) follow(s *server, path, token string) {
	c := s.dialFrom(1 + a.opened/streamsPerAddress)
	a.opened++
	answer := c.open("GET", path, token, "")
	if answer.StatusCode != http.StatusOK {
		panic(path + ": " + answer.Status)
	}
	a.readers.Go(func() {
		defer c.close()
		var delays timings
		for lines := bufio.NewScanner(answer.Body); lines.Scan(); {
			_, rest, _ := bytes.Cut(lines.Bytes(), []byte(`"ply":`))
			digits, _, _ := bytes.Cut(rest, []byte(","))
			if ply, _ := strconv.Atoi(string(digits)); ply > 0 {
				delays = append(delays, time.Since(time.Unix(0, a.games[field(lines.Bytes(), "id")].sent[ply].Load())))
			}
		}
		a.mu.Lock()
		defer a.mu.Unlock()
		a.delays = append(a.delays, delays...)
	})
}
