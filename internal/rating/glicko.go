// Package rating implements Mark Glickman's Glicko-2 rating system.
//
// It imports nothing else of this project.
package rating

import "math"

const (
	startValue      = 1500
	startDeviation  = 350
	startVolatility = 0.06

	maxValue      = 10_000
	maxVolatility = 0.1

	tau       = 0.5      // how fast volatility may change
	scale     = 173.7178 // rating points in one unit of the system's own scale
	tolerance = 1e-6     // of the search for the new volatility
)

// Rating is a player's strength, and how sure and how steady it is.
type Rating struct{ Value, Deviation, Volatility float64 }

// Game is one result: Score is 1 for a win, 0.5 for a draw and 0 for a loss.
type Game struct {
	Opponent Rating
	Score    float64
}

// New returns the rating of someone who has not played.
func New() Rating { return Rating{startValue, startDeviation, startVolatility} }

// Idle returns the rating after some periods without a game. Its deviation grows
// up to a newcomer's.
func (r Rating) Idle(periods int) Rating {
	if periods > 0 {
		drift := r.Volatility * scale
		r.Deviation = min(startDeviation, math.Sqrt(r.Deviation*r.Deviation+float64(periods)*drift*drift))
	}
	return r
}

// After returns the rating after one period with at least one game.
func (r Rating) After(games ...Game) Rating {
	var information, surprise float64
	for _, game := range games {
		spread := game.Opponent.Deviation / scale
		weight := 1 / math.Sqrt(1+3*spread*spread/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-game.Opponent.Value)/scale))
		// A certain outcome would make the variance infinite.
		expected = min(max(expected, 1e-12), 1-1e-12)
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (game.Score - expected)
	}
	phi := r.Deviation / scale
	volatility := nextVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+volatility*volatility)+information)
	return Rating{Value: r.Value + scale*phi*phi*surprise, Deviation: scale * phi, Volatility: volatility}
}

// Capped returns the rating within its bounds. Without them, a long run of games
// between two players feeds the volatility until the values grow without limit.
func (r Rating) Capped() Rating {
	return Rating{min(max(r.Value, -maxValue), maxValue), min(r.Deviation, startDeviation), min(r.Volatility, maxVolatility)}
}

// nextVolatility finds the root of the system's volatility equation by the
// Illinois method, over the logarithm of the squared volatility.
func nextVolatility(volatility, phi, variance, delta float64) float64 {
	origin := math.Log(volatility * volatility)
	known := phi*phi + variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-known-e)/(2*(known+e)*(known+e)) - (x-origin)/(tau*tau)
	}
	a, b := origin, origin-tau
	if delta*delta > known {
		b = math.Log(delta*delta - known)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
