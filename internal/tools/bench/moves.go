package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	atOnce = 32
	// rounds is how often a load and its yardstick take turns, so that a machine
	// whose speed drifts treats both alike.
	rounds    = 3
	bigFields = `,"rows":15,"win_length":5`
)

// randomGame returns the moves of a game that is played at random to its end.
func randomGame(v domain.Variant, random *rand.Rand) (moves []domain.Cell) {
	board := domain.NewBoard(v, domain.X)
	for _, i := range random.Perm(v.Rows * v.Cols) {
		if cell := (domain.Cell{Row: i / v.Cols, Col: i % v.Cols}); board.Place(board.Next(), cell) == nil {
			moves = append(moves, cell)
		}
	}
	return moves
}

func seeded(seed int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(seed), 1))
}

var smallGames = sync.OnceValue(func() (games [][]domain.Cell) {
	for random := seeded(0); len(games) < 5000; {
		games = append(games, randomGame(domain.DefaultVariant(), random))
	}
	return games
})

// fullBoard returns the moves that fill a square board with no line longer than two.
func fullBoard(side int) []domain.Cell {
	moves, next := make([]domain.Cell, side*side), [2]int{0, 1}
	for i := range moves {
		mark := (i%side + 2*(i/side)) % 4 / 2
		moves[next[mark]] = domain.Cell{Row: i / side, Col: i % side}
		next[mark] += 2
	}
	return moves
}

var fullGame = sync.OnceValue(func() []domain.Cell { return fullBoard(15) })

// played is an acknowledged move.
type played struct {
	ply  int
	took time.Duration
}

func timingsOf(moves []played, keep func(ply int) bool) (t timings) {
	for _, m := range moves {
		if keep == nil || keep(m.ply) {
			t = append(t, m.took)
		}
	}
	return t
}

func (s *server) signUp(pairs int) []pair {
	return together(s, min(pairs, atOnce), func(first int, c *client) (made []pair) {
		for i := first; i < pairs; i += atOnce {
			made = append(made, c.signUp(fmt.Sprint("p", i)))
		}
		return made
	})
}

// play has each pair create and play one game after another, for a span. Large
// games start at different times, so that all plies are under way at once.
func (s *server) play(pairs []pair, large bool, span time.Duration) []played {
	end := time.Now().Add(span)
	return together(s, len(pairs), func(i int, c *client) (moves []played) {
		random := seeded(int(end.UnixNano()) + i)
		for first := true; time.Now().Before(end); first = false {
			fields, cells := "", smallGames()[random.IntN(len(smallGames()))]
			if large {
				fields, cells = bigFields, fullGame()
			}
			if large && first {
				cells = cells[:len(cells)*i/len(pairs)]
			}
			game := c.create(pairs[i], fields)
			for ply := 0; ply < len(cells) && time.Now().Before(end); ply++ {
				moves = append(moves, played{ply + 1, c.move(pairs[i], game, ply, cells[ply])})
			}
		}
		return moves
	})
}

// yardstick returns pgbench's transactions a second, each of which inserts one row.
func (b *bench) yardstick(database string, clients int) float64 {
	b.exec(database, `CREATE TABLE IF NOT EXISTS yardstick (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n integer)`)
	cmd := exec.CommandContext(b.ctx, must(b.db.Tool("pgbench")), "-n", "-M", "prepared", "-f", "-", "-c", strconv.Itoa(clients),
		"-j", strconv.Itoa(min(clients, runtime.NumCPU())), "-T", fmt.Sprint(max(1, int(b.span.Seconds()))), database)
	cmd.Stdin = strings.NewReader(`INSERT INTO yardstick (n) VALUES (1);`)
	return must(strconv.ParseFloat(string(regexp.MustCompile(`tps = ([\d.]+)`).FindSubmatch(must(cmd.Output()))[1]), 64))
}

// contender is a server under the two move loads, and the moves that it has acknowledged.
type contender struct {
	*server
	pairs        []pair
	small, large []played
}

func warmUp(s *server) *contender {
	c := &contender{server: s, pairs: s.signUp(atOnce)}
	s.play(c.pairs, false, time.Second)
	return c
}

// moves compares the rates of moves with the yardstick, or with those of another binary if one is given.
func (b *bench) moves() {
	s := b.serveFresh("moves")
	defer s.stop()
	contenders := []*contender{warmUp(s)}
	if b.against != "" {
		other := b.start(b.against, b.database("moves_against", true), raisedLimit)
		defer other.stop()
		contenders = append(contenders, warmUp(other))
	}
	ours := contenders[0]
	var inserts float64
	for range rounds {
		if b.against == "" {
			inserts += b.yardstick(s.database, atOnce) / rounds
		}
		for _, c := range contenders {
			c.small = append(c.small, c.play(c.pairs, false, b.span)...)
		}
		for _, c := range contenders {
			c.large = append(c.large, c.play(c.pairs, true, b.span)...)
		}
	}
	rate := func(moves []played) float64 { return float64(len(moves)) / (rounds * b.span.Seconds()) }
	share := func(measure string, moves []played, base, target float64) {
		b.atLeast(measure, rate(moves)/base, target, fmt.Sprintf("%.0f ÷ %.0f a second", rate(moves), base))
	}
	if b.against == "" {
		share("Moves in 32 rated 3x3 games at once ÷ yardstick", ours.small, inserts, 0.35)
		share("Moves in 32 games of 225 moves ÷ yardstick", ours.large, inserts, 0.45)
	} else {
		share("Moves in 32 rated 3x3 games at once ÷ the other binary's", ours.small, rate(contenders[1].small), 0.75)
		share("Moves in 32 games of 225 moves ÷ the other binary's", ours.large, rate(contenders[1].large), 0.75)
	}
	median := func(ply int) time.Duration {
		return timingsOf(ours.large, func(p int) bool { return p == ply }).percentile(50)
	}
	b.ratioAtMost("Ply 200 ÷ ply 10, medians", median(200), median(10), 1.2)
}

func (b *bench) lone() {
	s := b.serveFresh("lone")
	defer s.stop()
	pairs := s.signUp(1)
	s.play(pairs, false, time.Second)
	var lone []played
	var loneInserts float64
	for range rounds {
		loneInserts += b.yardstick(s.database, 1) / rounds
		lone = append(lone, s.play(pairs, false, b.span)...)
	}
	all, insert := timingsOf(lone, nil), time.Duration(float64(time.Second)/loneInserts)
	b.atMost("A lone player's median move ÷ a lone INSERT", float64(all.percentile(50))/float64(insert), 4,
		fmt.Sprintf("%s ÷ %s; the mean, in which endings weigh more, is %s", ms(all.percentile(50)), ms(insert), ms(all.mean())))
}
