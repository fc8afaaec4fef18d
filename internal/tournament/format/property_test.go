package format

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// history is what the rules of a Swiss need, worked out from the pairings alone.
type history struct {
	met  map[[2]int]bool // a bye is a meeting with Nobody
	went map[int][]int   // 1 for each first move, and -1 for each second
}

func historyOf(tour Tournament) history {
	h := history{map[[2]int]bool{}, map[int][]int{}}
	for _, p := range tour.Pairings {
		if p.Result != nil && p.Result.Forfeit != NoForfeit {
			continue
		}
		h.met[[2]int{p.First, p.Second}], h.met[[2]int{p.Second, p.First}] = true, true
		if p.Second != Nobody {
			h.went[p.First], h.went[p.Second] = append(h.went[p.First], 1), append(h.went[p.Second], -1)
		}
	}
	return h
}

// unfair counts the players of a pairing who would go beyond a limit on first or second moves.
func (h history) unfair(first, second int) (count int) {
	for player, turn := range map[int]int{first: 1, second: -1} {
		went, balance := h.went[player], turn
		for _, w := range went {
			balance += w
		}
		if second != Nobody && (balance*turn > 2 || slices.Equal(went[max(0, len(went)-2):], []int{turn, turn})) {
			count++
		}
	}
	return count
}

func unfairTurns(tour Tournament, round []Pairing) (count int) {
	h := historyOf(tour)
	for _, p := range round {
		count += h.unfair(p.First, p.Second)
	}
	return count
}

// leastUnfair tries every round of the players. It returns more than 100 if none is legal.
func (h history) leastUnfair(players []int) int {
	if len(players) == 0 {
		return 0
	}
	least, a := 1000, players[0]
	for i, b := range players[1:] {
		if h.met[[2]int{a, b}] {
			continue
		}
		unfair := h.unfair(a, b)
		if b != Nobody {
			unfair = min(unfair, h.unfair(b, a))
		}
		least = min(least, unfair+h.leastUnfair(slices.Concat(players[1:i+1], players[i+2:])))
	}
	return least
}

// toSeat returns those who are not away, and Nobody if they are an odd number.
func toSeat(tour Tournament) (players []int) {
	for player, e := range tour.Entrants {
		if !e.Away {
			players = append(players, player)
		}
	}
	if len(players)%2 == 1 {
		players = append(players, Nobody)
	}
	return players
}

func seated(round []Pairing) (players []int) {
	for _, p := range round {
		players = append(players, p.First, p.Second)
	}
	return players
}

func requireLegalSwiss(t *testing.T, tour Tournament, round []Pairing) {
	t.Helper()
	require.ElementsMatch(t, toSeat(tour), seated(round))
	h := historyOf(tour)
	for _, p := range round {
		require.False(t, h.met[[2]int{p.First, p.Second}], "%d and %d meet again", p.First, p.Second)
	}
}

// chance plays a tournament in which everything goes wrong now and then.
type chance struct {
	*rand.Rand
	Tournament
}

// each runs a property on many seeded tournaments.
func each(t *testing.T, kind Kind, property func(c *chance)) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		c := &chance{random, start(kind, 2+random.IntN([]int{8, 24}[seed%2]), 1+random.IntN(2))}
		property(c)
		requireSoundTable(t, c.Tournament)
	}
}

func (c *chance) result() *Result {
	games := make([]Game, c.GamesPerPairing)
	for i := range games {
		games[i] = Game{FirstWon + Outcome(c.IntN(3)), [2]bool{true, true}}
		if c.IntN(6) == 0 {
			games[i] = Game{Outcome: FirstForfeited + Outcome(c.IntN(3))}
		}
	}
	return Score(games, c.GamesPerPairing)
}

// decide plays pairings. Then someone may leave, return or enter, and a result may be corrected.
func (c *chance) decide(round []Pairing) {
	for _, p := range round {
		if p.Result == nil {
			p.Result = c.result()
		}
		c.Pairings = append(c.Pairings, p)
	}
	c.Entrants[c.IntN(len(c.Entrants))].Away = c.IntN(3) == 0
	if c.IntN(4) == 0 && (c.Kind == Swiss || c.Kind == Arena) {
		c.Entrants = append(c.Entrants, Entrant{})
	}
	if i := c.IntN(3*len(c.Pairings) + 1); i < len(c.Pairings) && c.Pairings[i].Second != Nobody {
		c.Pairings[i].Result = c.result()
	}
}

func requireSoundTable(t *testing.T, tour Tournament) {
	t.Helper()
	table, owed := tour.Standings(), 0.0
	require.Len(t, table, len(tour.Entrants))
	for _, p := range tour.Pairings {
		if p.Result != nil {
			owed += p.Result.Points[0] + p.Result.Points[1]
		}
	}
	for i, s := range table {
		owed -= s.Points
		require.True(t, s.Rank == i+1 || s.Rank == table[i-1].Rank && s.Points == table[i-1].Points)
		require.True(t, i == 0 || tour.Kind == Knockout || s.Points <= table[i-1].Points)
		require.True(t, tour.Kind == Arena || s.Points == float64(s.Wins)+float64(s.Draws)/2)
	}
	require.True(t, tour.Kind == Arena || owed == 0)
}

func TestInARoundRobinEveryPairMeetsOnce(t *testing.T) {
	each(t, RoundRobin, func(c *chance) {
		pairs, n := map[[2]int]bool{}, len(c.Entrants)
		for round := c.NextRound(); round != nil; round = c.NextRound() {
			require.Len(t, slices.Compact(slices.Sorted(slices.Values(seated(round)))), n+n%2)
			for _, p := range round {
				pairs[[2]int{min(p.First, p.Second), max(p.First, p.Second)}] = true
				require.Equal(t, p.Second == Nobody || c.Entrants[p.First].Away || c.Entrants[p.Second].Away, p.Result != nil)
			}
			c.decide(round)
		}
		require.Len(t, pairs, n*(n-1)/2+n%2*n)
		require.Len(t, c.Pairings, len(pairs))
	})
}

func TestASwissIsLegalAndEndsEarlyOnlyIfItMust(t *testing.T) {
	endedEarly := 0
	each(t, Swiss, func(c *chance) {
		for c.SwissRounds += c.IntN(5); c.Round() < c.SwissRounds; {
			round, players := c.NextRound(), toSeat(c.Tournament)
			if round == nil {
				endedEarly++
				require.True(t, len(players) == 0 || historyOf(c.Tournament).leastUnfair(players) > 100)
				return
			}
			requireLegalSwiss(t, c.Tournament, round)
			if unfair := unfairTurns(c.Tournament, round); c.GamesPerPairing == 1 && unfair > 0 {
				require.Equal(t, historyOf(c.Tournament).leastUnfair(players), unfair)
			}
			c.decide(round)
		}
		require.Empty(t, c.NextRound())
	})
	require.Positive(t, endedEarly)
}

func TestAKnockoutEndsWithOneChampion(t *testing.T) {
	each(t, Knockout, func(c *chance) {
		for round := c.NextRound(); round != nil; round = c.NextRound() {
			require.Len(t, round, 1<<(c.Rounds()-c.Round()-1))
			if c.Round() > 0 {
				require.NotContains(t, seated(round), Nobody)
				for i, m := range c.Bracket()[c.Round()-1] {
					require.True(t, m.Winner == Nobody || slices.Contains(seated(round[i/2:i/2+1]), m.Winner))
				}
			}
			forced := len(round) > 1 && c.IntN(5) == 0
			for c.decide(round); !forced && !c.Decided(); {
				c.decide(c.Replays())
			}
		}
		table := c.Standings()
		require.Equal(t, c.Bracket()[c.Rounds()-1][0].Winner, table[0].Player)
		require.Equal(t, 2, table[1].Rank)
	})
}

func TestAnArenaPairsAllWhoAreFree(t *testing.T) {
	each(t, Arena, func(c *chance) {
		c.GamesPerPairing = 1
		for range 15 {
			present := c.Perm(len(c.Entrants))[c.IntN(len(c.Entrants)):]
			free := slices.DeleteFunc(slices.Clone(present), func(player int) bool { return c.Entrants[player].Away })
			round, rows := c.PairArena(present), c.crosstable()
			require.Len(t, slices.Compact(slices.Sorted(slices.Values(seated(round)))), len(free)/2*2)
			require.Subset(t, free, seated(round))
			for _, p := range round {
				require.False(t, len(free) > 2 && rows[p.First].lastOpponent() == p.Second && rows[p.Second].lastOpponent() == p.First)
			}
			c.decide(round)
		}
	})
}
