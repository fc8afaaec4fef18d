package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// result is one game of a match.
type result struct {
	record  *domain.Record
	game    *domain.Game
	opening int
	ours    domain.Mark
	fault   error // why the loser forfeited, if it did
	times   [2][]time.Duration
}

func (r result) outcome() domain.Result { return domain.ResultOf(r.ours, r.game.Winner) }

func (r result) points() float64 {
	return map[domain.Result]float64{domain.Win: 1, domain.Draw: 0.5}[r.outcome()]
}

func (r result) String() string {
	text := fmt.Sprintf("%s as %s from opening %d, in %d moves", r.outcome(), r.ours, r.opening+1, r.game.Board.Ply())
	if r.fault != nil {
		text += fmt.Sprintf(", by forfeit: %v", r.fault)
	}
	return text
}

type results []result

// score returns our share of the points, and its Wilson interval at 95%.
func (all results) score() (share, low, high float64) {
	const z = 1.96
	for _, r := range all {
		share += r.points()
	}
	share /= float64(len(all))
	n := all.worth(share)
	middle, half := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return share, max((middle-half)/(1+z*z/n), 0), (middle + half) / (1 + z*z/n)
}

// worth is how many independent games these count as. A repeated game tells nothing
// new, and the more the opening decides, the less another game from it tells.
func (all results) worth(share float64) float64 {
	excess := map[int]float64{}
	for _, r := range all {
		excess[r.opening] += r.points() - share
	}
	var squares float64
	for _, e := range excess {
		squares += e * e
	}
	worth, games, openings := float64(all.different()), float64(len(all)), float64(len(excess))
	if squares == 0 || openings == 1 {
		return worth
	}
	variance := squares * openings / (openings - 1) / (games * games)
	return min(worth, share*(1-share)/variance)
}

func (all results) different() int {
	seen := map[string]bool{}
	for _, r := range all {
		seen[fmt.Sprint(r.ours, r.record.Moves())] = true
	}
	return len(seen)
}

func (all results) String() string {
	var tally domain.Tally
	var times [2][]time.Duration
	forfeits := 0
	for _, r := range all {
		tally = tally.Plus(domain.TallyOf(r.outcome(), 1))
		times = [2][]time.Duration{append(times[0], r.times[0]...), append(times[1], r.times[1]...)}
		if r.fault != nil {
			forfeits++
		}
	}
	share, low, high := all.score()
	return fmt.Sprintf("%.1f%%, likely %.1f to %.1f (%d wins, %d draws, %d losses; %d different games, %d forfeits)\nOur moves: %s. Theirs: %s.",
		100*share, 100*low, 100*high, tally.Wins, tally.Draws, tally.Losses, all.different(), forfeits, describe(times[0]), describe(times[1]))
}

func describe(times []time.Duration) string {
	if len(times) == 0 {
		return "none"
	}
	slices.Sort(times)
	return fmt.Sprintf("median %d ms, slowest %d ms", times[len(times)/2].Milliseconds(), times[len(times)-1].Milliseconds())
}
