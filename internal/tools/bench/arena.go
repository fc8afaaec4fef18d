package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// arena has bots play 3x3 games without pause, and times their waits between games.
func (b *bench) arena() {
	s := b.serveFresh("arena")
	defer s.stop()
	c := s.dial()
	defer c.close()
	duration := 12 * b.span
	t := c.newContest(b.players/2, fmt.Sprintf(`"format":"arena","duration_seconds":%d`, int(max(duration, time.Minute).Seconds())))
	bots := make([]bot, len(t.tokens))
	var moves, refused atomic.Int64
	for i, token := range t.tokens {
		presence, games := s.dialFrom(2+2*i/streamsPerAddress), s.dialFrom(2+2*i/streamsPerAddress)
		defer presence.close()
		defer games.close()
		go func(next func() []byte) {
			for next() != nil { //nolint:revive // Holding the stream open is all that matters.
			}
		}(presence.events(t.path+"/events", token))
		bots[i] = bot{name: entrantName(i), token: token, stream: games, next: games.events("/v1/me/events", token), moves: &moves, refused: &refused}
	}
	began := time.Now()
	c.expect(http.StatusOK, "POST", t.path+"/start", t.organiser, "")
	waits := timings(together(s, len(bots), func(i int, c *client) []time.Duration { return bots[i].play(c, began, began.Add(duration)) }))
	b.atMost(fmt.Sprintf("In an arena of %d bots for %v, the longest wait for a pairing, seconds", len(bots), duration), waits.percentile(100).Seconds(), 3,
		fmt.Sprintf("%d waits, median %s", len(waits), ms(waits.percentile(50))))
	b.atMost("Moves that were refused meanwhile", float64(refused.Load()), 0, fmt.Sprintf("%d moves", moves.Load()))
}

// bot plays the games that its stream tells it of.
type bot struct {
	name, token    string
	stream         *client
	next           func() []byte
	moves, refused *atomic.Int64
}

// botGame is what a bot reads of a game.
type botGame struct {
	ID       string
	Status   domain.Status
	Board    [][]string
	Ply      int
	NextTurn string `json:"next_turn"`
	Players  struct{ X, O string }
}

func (g botGame) freeCell(random *rand.Rand) domain.Cell {
	cells, cols := slices.Concat(g.Board...), len(g.Board[0])
	order := random.Perm(len(cells))
	free := order[slices.IndexFunc(order, func(i int) bool { return cells[i] == "-" })]
	return domain.Cell{Row: free / cols, Col: free % cols}
}

// play returns how long the bot waited for each game, and for the one that the end cut off.
func (b bot) play(c *client, began, end time.Time) (waits []time.Duration) {
	check(b.stream.conn.SetReadDeadline(end))
	random, playing, freeSince, answered := seeded(int(time.Now().UnixNano())), "", began, -1
	for event := b.next(); event != nil && time.Now().Before(end); event = b.next() {
		g := decoded[botGame](event)
		if g.Status != domain.Active {
			if g.ID == playing {
				playing, freeSince = "", time.Now()
			}
			continue
		}
		if g.ID != playing {
			if playing == "" {
				waits = append(waits, time.Since(freeSince))
			}
			playing, answered = g.ID, -1
		}
		if g.Ply == answered || (g.NextTurn == "X") != (g.Players.X == b.name) {
			continue
		}
		answered = g.Ply
		b.moves.Add(1)
		if status, _ := c.try("POST", "/v1/games/"+g.ID+"/moves", b.token, moveBody(g.Ply, g.freeCell(random))); status != http.StatusCreated {
			b.refused.Add(1)
		}
	}
	if time.Now().Before(end) {
		panic("the stream of " + b.name + " ended")
	}
	if playing == "" {
		waits = append(waits, end.Sub(freeSince))
	}
	return waits
}
