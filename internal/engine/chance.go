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
func estimate(score int, room float64) float64 {
	chance := math.Round(fitted.at(score, room)*chanceSteps) / chanceSteps
	if chance == 0.5 {
		return 0.5 + math.Copysign(1.0/chanceSteps, float64(score))
	}
	return chance
}

// curve is a logistic curve over scores.
type curve struct {
	// scale is the score that makes one logit on an empty board.
	scale float64
	// fading says how fast a lead loses its worth as the board fills, and a draw comes nearer.
	fading float64
}

// at takes a score and the part of the board that is free. A win that the search saw does not fade.
func (c curve) at(score int, room float64) float64 {
	logit := float64(score) / c.scale
	if max(score, -score) < proved {
		logit *= math.Pow(room, c.fading)
	}
	return min(max(1/(1+math.Exp(-logit)), leastDoubt), 1-leastDoubt)
}

// chanceOf returns the expected score of a proved value, or else the estimate.
func (p *position) chanceOf(f finding) float64 {
	switch f.value {
	case domain.Win:
		return 1
	case domain.Draw:
		return 0.5
	case domain.Loss:
		return 0
	}
	return estimate(f.score, p.room())
}

func (p *position) room() float64 { return float64(p.free) / float64(p.cells) }
