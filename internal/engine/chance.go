package engine

import (
	"math"

	"github.com/tictactoe/tictactoe/domain"
)

// An estimate is given in thousandths, and keeps leastDoubt away from certainty.
const (
	chanceSteps = 1000
	leastDoubt  = 0.01
)

// estimate turns a search's score into an expected score, which is never that of a proved result.
func estimate(score int) float64 {
	chance := math.Round(fitted.at(score)*chanceSteps) / chanceSteps
	if chance == 0.5 {
		return 0.5 + math.Copysign(1.0/chanceSteps, float64(score))
	}
	return chance
}

// curve is a logistic curve over scores.
type curve struct {
	// scale is the score that makes one logit.
	scale float64
}

func (c curve) at(score int) float64 {
	return min(max(1/(1+math.Exp(-float64(score)/c.scale)), leastDoubt), 1-leastDoubt)
}

// chanceOf returns the expected score of a proved value, or else the estimate.
func chanceOf(value domain.Result, score int) float64 {
	switch value {
	case domain.Win:
		return 1
	case domain.Draw:
		return 0.5
	case domain.Loss:
		return 0
	}
	return estimate(score)
}
