package matching

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// bruteForce returns the least cost of any complete matching, or barred. It pairs off every
// subset of the vertices in every way.
func bruteForce(costs Costs) int64 {
	least := make([]int64, 1<<len(costs))
	for set := 1; set < len(least); set++ {
		least[set] = barred
		a := bits.TrailingZeros(uint(set))
		for b, cost := range costs[a] {
			if set>>b&1 == 0 || cost == barred {
				continue
			}
			if rest := least[set&^(1<<a|1<<b)]; rest != barred && (least[set] == barred || rest+cost < least[set]) {
				least[set] = rest + cost
			}
		}
	}
	return least[len(least)-1]
}

func randomCosts(random *rand.Rand, n int) Costs {
	costs, density, most := NewCosts(n), 0.2+random.Float64(), []int64{2, 10, 1000, 1 << 50}[random.IntN(4)]
	for a := range n {
		for b := range a {
			if random.Float64() < density {
				costs.Allow(a, b, random.Int64N(most))
			}
		}
	}
	return costs
}

// cheapest returns the cost of the matching that Cheapest finds, or barred.
func cheapest(t *testing.T, costs Costs) (total int64) {
	mates, ok := Cheapest(costs)
	if !ok {
		return barred
	}
	for a, b := range mates {
		if mates[b] != a || costs[a][b] == barred {
			t.Fatalf("%v is no matching of %v", mates, costs)
		}
		total += costs[a][b]
	}
	return total / 2
}

func TestAgreesWithBruteForce(t *testing.T) {
	random, impossible := rand.New(rand.NewPCG(1, 1)), 0
	for range 5000 {
		costs := randomCosts(random, []int{0, 5, 6, 8, 10, 12, 12, 14}[random.IntN(8)])
		want := bruteForce(costs)
		require.Equal(t, want, cheapest(t, costs), "%v", costs)
		if want == barred && len(costs)%2 == 0 {
			impossible++
		}
	}
	require.Positive(t, impossible)
}

// Graphs too large for brute force nest their blossoms deeper.
func TestTheOrderOfVerticesDoesNotChangeTheCost(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		costs := randomCosts(random, 80)
		order, shuffled := random.Perm(len(costs)), NewCosts(len(costs))
		for a := range costs {
			for b, cost := range costs[a] {
				shuffled[order[a]][order[b]] = cost
			}
		}
		require.Equal(t, cheapest(t, costs), cheapest(t, shuffled))
	}
}
