package leaderboard

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/domain/game"
)

func TestRatingsStayWithinTheirCapsOverAMillionGames(t *testing.T) {
	random, at := rand.New(rand.NewPCG(1, 2)), time.Unix(0, 0)
	var x, o Standing
	var rating, deviation, volatility float64 // the greatest, or NaN if any was
	for range 1_000_000 {
		at = at.Add(time.Second)
		x, o = Rate(x, o, []game.Mark{game.X, game.O}[random.IntN(2)], at)
		rating = max(rating, math.Abs(x.Rating), math.Abs(o.Rating))
		deviation, volatility = max(deviation, x.Deviation, o.Deviation), max(volatility, x.Volatility, o.Volatility)
	}
	assert.Equal(t, 0.1, volatility, "these games reach the cap")
	assert.Less(t, deviation, 350.0)
	assert.Less(t, rating, 2500.0, "equal players stay near their start")
	assert.Equal(t, 1_000_000, x.Games())
}

func TestAGameBringsAStandingWithinTheCaps(t *testing.T) {
	high := Standing{Rating: 2e8, Deviation: 9000, Volatility: 40, Tally: game.Tally{Wins: 1}}
	low := high
	low.Rating = -2e8
	x, o := Rate(high, low, game.X, time.Time{})
	assert.Equal(t, []float64{10_000, 350, 0.1}, []float64{x.Rating, x.Deviation, x.Volatility})
	assert.Equal(t, []float64{-10_000, 350, 0.1}, []float64{o.Rating, o.Deviation, o.Volatility})
}
