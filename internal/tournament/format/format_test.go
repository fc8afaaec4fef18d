package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func start(kind Kind, players, games int) Tournament {
	return Tournament{Kind: kind, GamesPerPairing: games, SwissRounds: DefaultSwissRounds(players), Entrants: make([]Entrant, players)}
}

// boards writes pairings by seeds from 1, with 0 for a bye.
func boards(round []Pairing) string {
	var texts []string
	for _, p := range round {
		texts = append(texts, fmt.Sprint(p.First+1, "-", p.Second+1))
	}
	return strings.Join(texts, " ")
}

// play adds pairings, and gives the open ones these points for First, in order.
func (t *Tournament) play(round []Pairing, points ...float64) {
	for _, p := range round {
		if p.Result == nil && len(points) > 0 {
			p.Result, points = Ruled([2]float64{points[0], float64(t.GamesPerPairing) - points[0]}, NoForfeit, t.GamesPerPairing), points[1:]
		}
		t.Pairings = append(t.Pairings, p)
	}
}

// ranks writes the table as rank:seed.
func ranks(tour Tournament) string {
	var texts []string
	for _, s := range tour.Standings() {
		texts = append(texts, fmt.Sprint(s.Rank, ":", s.Player+1))
	}
	return strings.Join(texts, " ")
}

func TestBergerTables(t *testing.T) {
	for players, want := range map[int]string{
		3: "2-3 1-0 | 1-2 3-0 | 3-1 2-0",
		4: "1-4 2-3 | 4-3 1-2 | 2-4 3-1",
		6: "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1",
		8: "1-8 2-7 3-6 4-5 | 8-5 6-4 7-3 1-2 | 2-8 3-1 4-7 5-6 | 8-6 7-5 1-4 2-3 | 3-8 4-2 5-1 6-7 | 8-7 1-6 2-5 3-4 | 4-8 5-3 6-2 7-1",
	} {
		tour := start(RoundRobin, players, 1)
		var got []string
		for round := tour.NextRound(); round != nil; round = tour.NextRound() {
			got = append(got, boards(round))
			tour.play(round)
		}
		require.Equal(t, want, strings.Join(got, " | "))
	}
}

func TestScore(t *testing.T) {
	both, first, second := [2]bool{true, true}, [2]bool{true, false}, [2]bool{false, true}
	for name, c := range map[string]struct {
		games []Game
		want  *Result
	}{
		"one to come":       {[]Game{{FirstWon, both}}, nil},
		"one open":          {[]Game{{FirstWon, both}, {Open, both}}, nil},
		"a win and a draw":  {[]Game{{SecondWon, both}, {Drawn, both}}, &Result{Points: [2]float64{0.5, 1.5}, Games: [2]Tally{{0, 1, 1}, {1, 1, 0}}}},
		"late for one":      {[]Game{{Outcome: FirstForfeited}, {FirstWon, both}}, &Result{Points: [2]float64{1, 1}, Games: [2]Tally{{1, 0, 1}, {1, 0, 1}}}},
		"a no-show":         {[]Game{{Outcome: FirstForfeited}, {FirstForfeited, second}}, &Result{[2]float64{0, 2}, [2]Tally{{0, 0, 2}, {2, 0, 0}}, FirstForfeit, true}},
		"two no-shows":      {[]Game{{Outcome: FirstForfeited}, {Outcome: SecondForfeited}}, &Result{[2]float64{}, [2]Tally{{0, 0, 2}, {0, 0, 2}}, BothForfeit, true}},
		"missed each other": {[]Game{{SecondForfeited, first}, {FirstForfeited, second}}, &Result{[2]float64{1, 1}, [2]Tally{{1, 0, 1}, {1, 0, 1}}, NoForfeit, true}},
		"a void":            {[]Game{{Annulled, both}, {FirstWon, both}}, &Result{Points: [2]float64{1, 0}, Games: [2]Tally{{1, 0, 0}, {0, 0, 1}}}},
		"cut short":         {[]Game{{Outcome: Annulled}, {Outcome: Annulled}}, &Result{}},
	} {
		require.Equal(t, c.want, Score(c.games, 2), name)
	}
}

func TestSwissStartsWithTopHalfAgainstBottomHalf(t *testing.T) {
	require.Equal(t, "1-5 6-2 3-7 8-4", boards(start(Swiss, 8, 1).NextRound()))
	round := start(Swiss, 5, 2).NextRound()
	require.Equal(t, "1-3 4-2 5-0", boards(round))
	require.Equal(t, [2]float64{2, 0}, round[2].Result.Points)
	require.Equal(t, []int{1, 2, 3, 6}, []int{DefaultSwissRounds(2), DefaultSwissRounds(3), DefaultSwissRounds(4), DefaultSwissRounds(24)})
}

func TestTermsOfAnUnplayedRound(t *testing.T) {
	tour := start(Swiss, 3, 2)
	tour.play(tour.NextRound(), 2) // 1 beats 2, and 3 has the bye.
	tour.Entrants[1].Away = true
	tour.play([]Pairing{tour.pair(2, 0, 2)}, 0.5)
	table := byPlayer(tour)
	require.Equal(t, TieBreak{Name: BuchholzCut1, Value: 3.5, Terms: []Term{
		{Round: 1, Opponent: 1, Score: 1, Points: 2, Value: 1, Cut: true}, // The round that 2 missed is worth a draw.
		{Round: 2, Opponent: 2, Score: 3.5, Points: 0.5, Value: 3.5},
	}}, table[0].TieBreaks[0])
	require.Equal(t, Term{Round: 1, Opponent: Nobody, Score: 2, Points: 2, Value: 4, Unplayed: true}, table[2].TieBreaks[2].Terms[0])
}

func TestKnockout(t *testing.T) {
	tour := start(Knockout, 6, 1)
	require.Equal(t, "1-0 4-5 2-0 3-6", boards(tour.NextRound()))
	tour.play(tour.NextRound(), 0.5, 0.5)
	require.False(t, tour.Decided())
	require.Equal(t, "5-4 6-3", boards(tour.Replays()))
	tour.play(tour.Replays(), 0.5, 1)
	require.True(t, tour.Decided())
	require.Equal(t, "4-1 2-6", boards(tour.NextRound()))
	tour.play(tour.NextRound(), 0, 0)

	tour.Pairings[1].Result = Ruled([2]float64{0, 1}, NoForfeit, 1) // Too late for seed 5 to go on.
	require.Equal(t, [2]int{0, 3}, tour.Bracket()[1][0].Players)
	tour.play(tour.NextRound(), 0)
	require.Empty(t, tour.NextRound())
	require.Equal(t, "1:6 2:1 3:4 4:2 5:5 6:3", ranks(tour))
}

func TestArenaPoints(t *testing.T) {
	tour := start(Arena, 2, 1)
	var got []float64
	for _, outcome := range []Outcome{FirstWon, SecondForfeited, FirstWon, FirstWon, SecondForfeited, Annulled, Drawn, FirstWon, FirstWon, SecondWon, FirstWon} {
		tour.play([]Pairing{{Round: 1, Second: 1, Result: Score([]Game{{Outcome: outcome}}, 1)}})
	}
	for _, c := range byPlayer(tour)[0].Cells {
		got = append(got, c.Points)
	}
	require.Equal(t, []float64{2, 1, 2, 4, 1, 0, 2, 2, 2, 0, 2}, got)
}

func TestArenaPairing(t *testing.T) {
	tour := start(Arena, 5, 1)
	everyone := []int{0, 1, 2, 3, 4}
	require.Equal(t, "1-2 3-4", boards(tour.PairArena(everyone)))
	tour.play(tour.PairArena(everyone), 1)
	require.Equal(t, "2-1", boards(tour.PairArena([]int{0, 1, 2})), "nobody else is free")
	require.Equal(t, "5-1", boards(tour.PairArena(everyone)))
	tour.Entrants[0].Away = true
	require.Equal(t, "2-5", boards(tour.PairArena(everyone)))
}
