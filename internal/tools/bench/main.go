// Command bench measures the real binary on a real PostgreSQL, both started by it
// and reached only on this machine, and compares each figure with its target.
//
// It may import any package, and no part of the product imports it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/localpg"
)

// bench is one run.
type bench struct {
	ctx    context.Context
	binary string
	// against is another binary to compare the rates of moves with, or "".
	against string
	// load is a part of the names of the sharing loads to run.
	load string
	db   *localpg.DB
	// span is how long each load runs.
	span  time.Duration
	games int
	// searched is how many games of gomoku the larger database of the positions section has.
	searched int
	players  int
	buffers  string
	rows     []row
}

var sections = []struct {
	name string
	run  func(*bench)
}{
	{"moves", (*bench).moves}, {"lone", (*bench).lone}, {"streams", (*bench).streams}, {"computer", (*bench).computer},
	{"sharing", (*bench).sharing}, {"proofs", (*bench).proofs}, {"import", (*bench).importing}, {"reads", (*bench).reads}, {"bulk", (*bench).bulk},
	{"positions", (*bench).positions}, {"tournaments", (*bench).tournaments}, {"reviews", (*bench).reviews},
	{"upgrade", (*bench).upgrade}, {"soak", (*bench).soak},
}

func main() {
	b := &bench{}
	flag.StringVar(&b.binary, "binary", "bin/tictactoe", "the program to measure")
	flag.StringVar(&b.against, "against", "", "another `binary`, such as a release, whose rates of moves are the measure for ours")
	flag.StringVar(&b.load, "load", "", "run only the sharing loads whose name has this `text`")
	flag.DurationVar(&b.span, "span", 5*time.Second, "how long each load runs")
	flag.IntVar(&b.games, "games", 1_000_000, "games in the larger database; the smaller has a tenth")
	flag.IntVar(&b.searched, "searched", 200_000, "games of gomoku in the larger database that is searched by position; the smaller has a tenth")
	flag.IntVar(&b.players, "players", 1000, "players of the Swiss that is paired, and viewers of a tournament; an arena has half as many")
	flag.StringVar(&b.buffers, "buffers", "3GB", "PostgreSQL's shared_buffers; the default holds both databases")
	only := flag.String("only", "", "sections to run, with commas between: moves, lone, streams, computer, sharing, proofs, import, reads, bulk, positions, tournaments, reviews, upgrade, and soak, which runs only if named")
	keep := flag.String("keep", "", "a data dir to keep, so that the next run need not fill its databases again")
	flag.Parse()
	log.SetFlags(log.Ltime)
	if !b.run(*keep, strings.FieldsFunc(*only, func(r rune) bool { return r == ',' })) {
		os.Exit(1)
	}
}

// run reports whether every figure met its target. A failure panics, which stops
// all that was started on its way out.
func (b *bench) run(dir string, only []string) bool {
	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if dir == "" {
		dir = must(os.MkdirTemp("", "tictactoe-bench"))
		defer os.RemoveAll(dir)
	}
	b.db = must(localpg.Start(b.ctx, localpg.Config{DataDir: dir, Exclusive: true, Settings: map[string]string{"shared_buffers": b.buffers}}))
	defer b.db.Close()
	for _, setting := range []string{"fsync", "synchronous_commit"} {
		if queryValue[string](b, b.db.URL(), "SHOW "+setting) != "on" {
			panic(setting + " is not on")
		}
	}
	for _, section := range sections {
		if len(only) == 0 && section.name != "soak" || slices.Contains(only, section.name) {
			log.Print("== ", section.name)
			section.run(b)
		}
	}
	fmt.Print("\n| Measure | Result | Target | From |\n| --- | --- | --- | --- |\n")
	for _, r := range b.rows {
		fmt.Println(r)
	}
	return !slices.ContainsFunc(b.rows, func(r row) bool { return !r.met })
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
