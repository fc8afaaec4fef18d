package rating

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Game{Rating{Value: 1400, Deviation: 30}, 1},
		Game{Rating{Value: 1550, Deviation: 100}, 0},
		Game{Rating{Value: 1700, Deviation: 300}, 0},
	)
	assert.InDelta(t, 1464.05, got.Value, 0.01)
	assert.InDelta(t, 151.52, got.Deviation, 0.01)
	assert.InDelta(t, 0.05999, got.Volatility, 0.00001)
}

func TestTwoNewcomers(t *testing.T) {
	winner, loser := New().After(Game{New(), 1}), New().After(Game{New(), 0})
	assert.InDelta(t, 1662.3, winner.Value, 0.05)
	assert.InDelta(t, 1337.7, loser.Value, 0.05)
	assert.InDelta(t, 290.3, winner.Deviation, 0.05)
	assert.InDelta(t, 290.3, loser.Deviation, 0.05)
}

func TestIdlePeriodsWidenTheDeviationUpToANewcomers(t *testing.T) {
	r := Rating{1600, 50, 0.06}
	assert.Equal(t, r, r.Idle(0))
	assert.InDelta(t, 51.075, r.Idle(1).Deviation, 0.001)
	assert.InDelta(t, r.Idle(1).Idle(1).Deviation, r.Idle(2).Deviation, 1e-9)
	assert.Equal(t, Rating{1600, 350, 0.06}, r.Idle(5000))
}

func TestAnUpsetAcrossAHugeGapStaysFinite(t *testing.T) {
	got := Rating{20000, 60, 0.06}.After(Game{Rating{100, 60, 0.06}, 0})
	assert.False(t, math.IsNaN(got.Value+got.Deviation+got.Volatility))
	assert.Less(t, got.Value, 20000.0)
	assert.Greater(t, got.Value, 19000.0)
}
