package main

import (
	"bytes"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// bystanderPace is the time between a table's requests. Its two players take turns, so each
// is far within the rate limit, and their tokens leave the server's cache between their moves.
const bystanderPace = 300 * time.Millisecond

// table is two bystanders, who play one rated 3x3 game after another. A game goes on
// from one load to the next, so that new games, moves and endings are always mixed.
type table struct {
	pair
	games int
	game  string
	cells []domain.Cell
	ply   int
}

// step makes the next move, or starts a game. A game in which a request failed is left.
func (t *table) step(ctx context.Context, c caller) answer {
	var a answer
	if t.ply < len(t.cells) {
		a = c.send(ctx, post("/v1/games/"+t.game+"/moves", t.tokens[t.ply%2], moveBody(t.ply, t.cells[t.ply])))
		t.ply++
	} else {
		var body bytes.Buffer
		create := post("/v1/games", t.tokens[0], `{"opponent":"`+t.opponent+`"}`)
		create.into = &body
		a = c.send(ctx, create)
		t.games++
		t.game, t.cells, t.ply = field(body.Bytes(), "id"), smallGames()[t.games%len(smallGames())], 0
	}
	if !a.served() {
		t.cells = nil
	}
	return a
}

// playDuring has the tables play, evenly spread in time, for as long as a load runs and at least for a span.
func (t *trial) playDuring(load func()) answers { return t.playFor(t.span, load) }

func (t *trial) playFor(least time.Duration, load func()) answers {
	playing, stop := context.WithCancel(t.ctx)
	defer stop()
	played := make(chan answers, 1)
	go func() {
		played <- gather(len(t.tables), func(i int) (all answers) {
			time.Sleep(bystanderPace * time.Duration(i) / time.Duration(len(t.tables)))
			for pace := time.Tick(bystanderPace); playing.Err() == nil; <-pace {
				all = append(all, t.tables[i].step(t.ctx, t.bystander))
			}
			return all
		})
	}()
	span := time.After(least)
	load()
	<-span
	stop()
	return <-played
}
