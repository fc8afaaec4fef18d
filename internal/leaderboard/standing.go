package leaderboard

import (
	"math"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// idlePeriod is the time without a game that counts as one empty rating period.
const idlePeriod = 7 * 24 * time.Hour

// Standing is a player's Glicko-2 rating and record in one variant. Its zero
// value is a newcomer's.
type Standing struct {
	Rating, Deviation, Volatility float64
	game.Tally
	// Streak counts the wins since the last game that was not one.
	Streak, BestStreak int
	LastGame           time.Time
}

// VariantStanding is a Standing and the variant that it is held in.
type VariantStanding struct {
	Variant game.Variant
	Standing
}

// Score is what the rating table is ordered by: rating − 2 × deviation, rounded.
func (s Standing) Score() int { return int(math.Round(s.Rating - 2*s.Deviation)) }

// Rate returns both sides' standings after a game that ended at the given time.
// The winner is "" for a draw.
func Rate(x, o Standing, winner game.Mark, at time.Time) (newX, newO Standing) {
	score := 0.5
	switch winner {
	case game.X:
		score = 1
	case game.O:
		score = 0
	}
	return x.after(o, score, at), o.after(x, 1-score, at)
}

func (s Standing) after(opponent Standing, score float64, at time.Time) Standing {
	r := s.ratingAt(at).After(rating.Game{Opponent: opponent.ratingAt(at), Score: score}).Capped()
	s.Rating, s.Deviation, s.Volatility, s.LastGame = r.Value, r.Deviation, r.Volatility, at
	switch score {
	case 1:
		s.Wins++
		s.Streak++
	case 0:
		s.Losses++
		s.Streak = 0
	default:
		s.Draws++
		s.Streak = 0
	}
	s.BestStreak = max(s.BestStreak, s.Streak)
	return s
}

func (s Standing) ratingAt(at time.Time) rating.Rating {
	if s.Games() == 0 {
		return rating.New()
	}
	r := rating.Rating{Value: s.Rating, Deviation: s.Deviation, Volatility: s.Volatility}
	return r.Idle(int(at.Sub(s.LastGame) / idlePeriod))
}
