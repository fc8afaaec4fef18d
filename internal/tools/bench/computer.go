package main

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"time"
)

func (b *bench) computer() {
	s := b.serveFresh("computer")
	defer s.stop()
	pairs, c := s.signUp(atOnce), s.dial()
	defer c.close()
	token := pairs[0].tokens[0]

	var slowest time.Duration
	var where string
	for _, board := range [][2]int{{4, 4}, {8, 5}, {15, 5}, {50, 5}, {50, 6}, {50, 50}} {
		began := time.Now()
		c.post("/v1/games", token, fmt.Sprintf(`{"opponent":"computer","level":"hard","rows":%d,"win_length":%d,"opening":[[%d,%[3]d]]}`,
			board[0], board[1], board[0]/2))
		if took := time.Since(began); took > slowest {
			slowest, where = took, fmt.Sprintf("%dx%[1]dx%d", board[0], board[1])
		}
	}
	b.atMost("Hard's slowest answer on six boards from 4x4 to 50x50, seconds", slowest.Seconds(), 1, "on "+where)

	var usual, beside []played
	for range rounds {
		usual = append(usual, s.play(pairs, false, b.span/2)...)
		beside = append(beside, s.playBesideSearches(pairs, b.span/2)...)
	}
	b.ratioAtMost("A move with the search pool full ÷ usual, p99", timingsOf(beside, nil).percentile(99), timingsOf(usual, nil).percentile(99), 3)
}

// playBesideSearches plays while more searches are asked for than the server takes.
func (s *server) playBesideSearches(pairs []pair, span time.Duration) []played {
	const askers = 400
	var refused atomic.Bool
	var waiting []*client
	for !refused.Load() && len(waiting) < askers {
		c := s.dial()
		waiting = append(waiting, c)
		go func() {
			defer func() { _ = recover() }() // Its connection is closed under it.
			for {
				status, _ := c.try("POST", "/v1/analysis", pairs[0].tokens[0], `{"rows":15,"win_length":5,"moves":[[7,7],[6,8]]}`)
				if status == http.StatusServiceUnavailable {
					refused.Store(true)
					time.Sleep(100 * time.Millisecond)
				}
			}
		}()
		time.Sleep(5 * time.Millisecond)
	}
	defer func() {
		for _, c := range waiting {
			c.close()
		}
		time.Sleep(100 * time.Millisecond)
	}()
	if !refused.Load() {
		panic("the search pool did not fill")
	}
	return s.play(pairs, false, span)
}
