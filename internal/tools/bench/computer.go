package main

import (
	"context"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// settleTime lets the search pool fill or empty.
const settleTime = 100 * time.Millisecond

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

// playBesideSearches plays while the players ask for 32 searches for each that the server runs at once.
func (s *server) playBesideSearches(pairs []pair, span time.Duration) []played {
	ctx, leave := context.WithCancel(s.ctx)
	defer leave()
	moves := together(s, 1+atOnce*domain.DefaultSearches(), func(i int, c *client) []played {
		if i == 0 {
			defer leave()
			time.Sleep(settleTime)
			return s.play(pairs, false, span)
		}
		// Closing the connection ends the search, and the request then fails.
		context.AfterFunc(ctx, c.close)
		defer func() {
			if ctx.Err() != nil {
				_ = recover()
			}
		}()
		for {
			c.insist("POST", "/v1/analysis", pairs[i%len(pairs)].tokens[0], `{"rows":15,"win_length":5,"moves":[[7,7],[6,8]]}`)
		}
	})
	time.Sleep(settleTime)
	return moves
}
