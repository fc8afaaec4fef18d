package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// loads are the ways in which one address could take a server from everyone else.
// Those that add many games come last, so that the others do not meet them.
var loads = []struct {
	name string
	run  func(*trial)
}{
	{"30 slow exports", (*trial).slowExports},
	{"32 readers of a list of 200, cold", (*trial).coldLists},
	{"32 readers of a list of 200", (*trial).warmLists},
	{"32 readers of a game's page", func(t *trial) { t.readers("/games/" + t.huge[0]) }},
	{"32 readers of the history page", func(t *trial) { t.readers("/games") }},
	{"32 readers of a game's moves", func(t *trial) { t.readers("/v1/games/" + t.huge[0] + "/moves") }},
	{"200 streams that replay a game", (*trial).replays},
	{"60 log-ins", (*trial).logIns},
	{"60 moves against hard", (*trial).movesAgainstHard},
	{"60 reviews", (*trial).reviews},
	{"60 uploads of 8 MiB", (*trial).uploads},
	{"2 trickling uploads", (*trial).tricklingUploads},
	{"50 idle streams of a player with 10,000 games", (*trial).idleStreams},
	{"Deleting an account with 2,000 games", (*trial).deletion},
}

// trial is one load, on a new server with default flags. The load comes from one
// address, and the bystanders from another.
type trial struct {
	*bench
	*school
	name             string
	server           *server
	crowd, bystander caller
	// usual is the bystanders' 99th percentile with no load.
	usual time.Duration
}

func (b *bench) sharing() {
	sc := b.buildSchool()
	var usual time.Duration
	run := func(name string, load func(*trial)) (memory float64) {
		s := b.start(b.binary, sc.database)
		defer s.stop()
		t := &trial{bench: b, school: sc, name: name, server: s, crowd: s.caller(2), bystander: s.caller(1), usual: usual}
		t.playFor(time.Second, func() {}) // A new server's first requests wait for its database connections.
		load(t)
		check(b.ctx.Err())
		return s.stop()
	}
	run("No load", func(t *trial) {
		usual = time.Hour
		for range rounds { // The best round counts, so that a hiccup does not loosen every target.
			moves := t.playDuring(func() {})
			if moves.served() < len(moves) {
				panic(fmt.Sprint("with no load, the bystanders were answered ", moves))
			}
			usual = min(usual, moves.timings().percentile(99))
		}
	})
	for _, load := range loads {
		if strings.Contains(load.name, b.load) {
			b.atMost(load.name+": the server's peak memory, MB", run(load.name, load.run), 400, "")
		}
	}
}

// beside runs a load while the bystanders play, and reports how they fared.
func (t *trial) beside(load func()) {
	moves := t.playDuring(load)
	p99, limit := moves.timings().percentile(99), max(5*t.usual, 100*time.Millisecond)
	t.add(row{
		measure: t.name + ": a bystander's move, p99, ms", value: p99.Seconds() * 1000,
		target: "≤ " + ms(limit) + ", none failed", met: p99 <= limit && moves.served() == len(moves),
		from: fmt.Sprintf("%v; usually %s", moves, ms(t.usual)),
	})
}

// expectServed reports how a load's own requests were answered.
func (t *trial) expectServed(want int, all answers) {
	t.atLeast(t.name+": requests served", float64(all.served()), float64(want),
		fmt.Sprintf("%v; the longest took %s", all, ms(all.timings().percentile(100))))
}

// burst sends one call for each pupil, all at once, and wants so many of them served.
func (t *trial) burst(want int, callOf func(pupil) call) {
	t.beside(func() {
		t.expectServed(want, t.crowd.sendAll(t.ctx, pupils, func(i int) call { return callOf(t.pupils[i]) }))
	})
}

// sustain runs a load whose context ends after a while. The server may refuse most of it, but not all.
func (t *trial) sustain(while time.Duration, load func(context.Context) answers) {
	t.beside(func() {
		ctx, cancel := context.WithTimeout(t.ctx, while)
		defer cancel()
		t.expectServed(1, load(ctx))
	})
}
