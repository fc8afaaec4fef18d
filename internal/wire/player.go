package wire

import (
	"math"

	"github.com/tictactoe/tictactoe/domain"
)

// Player is an account.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// NewPlayer returns an account's public fields.
func NewPlayer(p domain.Player) Player { return Player{ID: p.ID, Name: p.Name} }

// Login is an account and a new token.
type Login struct {
	Player
	Token string `json:"token"`
}

// Tally counts results.
type Tally struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// NewTally adds the number of games.
func NewTally(t domain.Tally) Tally { return Tally{t.Games(), t.Wins, t.Draws, t.Losses} }

// Rating is a Glicko-2 rating and its deviation, to two decimals.
type Rating struct {
	Rating    float64 `json:"rating"`
	Deviation float64 `json:"deviation"`
}

func newRating(rating, deviation float64) Rating {
	return Rating{math.Round(rating*100) / 100, math.Round(deviation*100) / 100}
}

// Standing is a player's rating and record in one variant.
type Standing struct {
	Variant string `json:"variant"`
	Rating
	Tally
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
}

// Profile is a player and their standings.
type Profile struct {
	Player
	Variants []Standing `json:"variants"`
}

// NewProfile converts a profile.
func NewProfile(p domain.Profile) Profile {
	return Profile{NewPlayer(p.Player), Map(p.Variants, func(s domain.VariantStanding) Standing {
		return Standing{s.Variant.String(), newRating(s.Rating, s.Deviation), NewTally(s.Tally), s.Streak, s.BestStreak}
	})}
}

// TableRow is a line of a leaderboard.
type TableRow struct {
	Rank int `json:"rank"`
	Player
	Score float64 `json:"score"`
	Rating
	Tally
}

// NewTableRow converts a line of a leaderboard.
func NewTableRow(r domain.TableRow) TableRow {
	return TableRow{r.Rank, NewPlayer(r.Player), r.Score, newRating(r.Rating, r.Deviation), NewTally(r.Tally)}
}

// RatingPoint is a player's rating just after a game.
type RatingPoint struct {
	GameID   string        `json:"game_id"`
	At       Time          `json:"at"`
	Opponent string        `json:"opponent"`
	Result   domain.Result `json:"result"`
	Rating
}

// NewRatingPoint converts a point of a rating history.
func NewRatingPoint(p domain.RatingPoint) RatingPoint {
	return RatingPoint{p.GameID, Time{p.LastGame}, p.Opponent.Name, p.Result, newRating(p.Rating, p.Deviation)}
}

// OwnAccount is an account as its owner sees it.
type OwnAccount struct {
	Player
	Challenges string  `json:"challenges"`
	TimeZone   string  `json:"time_zone"`
	Holiday    Holiday `json:"holiday"`
	Admin      bool    `json:"admin"`
	Managed    bool    `json:"managed"`
}

// Holiday is the end of a player's present holiday, and the days that they have left.
type Holiday struct {
	Until    Time `json:"until"`
	DaysLeft int  `json:"days_left"`
}
