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

// score returns our share of the points, and its margin at 95%. Games from one
// opening are alike, so the margin is the wider of the one over games and the one
// over openings.
func (all results) score() (share, margin float64) {
	n := float64(len(all))
	for _, r := range all {
		share += r.points() / n
	}
	var overGames, overOpenings float64
	excess := map[int]float64{}
	for _, r := range all {
		overGames += math.Pow(r.points()-share, 2)
		excess[r.opening] += r.points() - share
	}
	for _, e := range excess {
		overOpenings += e * e
	}
	groups := float64(len(excess))
	return share, 1.96 * math.Sqrt(max(overGames*n/max(n-1, 1), overOpenings*groups/max(groups-1, 1))) / n
}

func (all results) String() string {
	var tally domain.Tally
	var times [2][]time.Duration
	forfeits, distinct := 0, map[string]bool{}
	for _, r := range all {
		tally = tally.Plus(domain.TallyOf(r.outcome(), 1))
		distinct[fmt.Sprint(r.ours, r.record.Moves())] = true
		times = [2][]time.Duration{append(times[0], r.times[0]...), append(times[1], r.times[1]...)}
		if r.fault != nil {
			forfeits++
		}
	}
	share, margin := all.score()
	return fmt.Sprintf("%.1f%% ± %.1f (%d wins, %d draws, %d losses; %d different games, %d forfeits)\nOur moves: %s. Theirs: %s.",
		100*share, 100*margin, tally.Wins, tally.Draws, tally.Losses, len(distinct), forfeits, describe(times[0]), describe(times[1]))
}

func describe(times []time.Duration) string {
	if len(times) == 0 {
		return "none"
	}
	slices.Sort(times)
	return fmt.Sprintf("median %d ms, slowest %d ms", times[len(times)/2].Milliseconds(), times[len(times)-1].Milliseconds())
}
