package wire

import (
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// Terms are a game's board, time and rating, in the fields of a request for one.
type Terms struct {
	Rows        int         `json:"rows"`
	Cols        int         `json:"cols"`
	WinLength   int         `json:"win_length"`
	Rule        domain.Rule `json:"rule"`
	Rated       bool        `json:"rated"`
	TimeLimit   *int        `json:"move_time_limit_seconds"`
	Clock       *ClockTerms `json:"clock"`
	OpeningRule Text        `json:"opening_rule"`
}

// ClockTerms are how a clock is set.
type ClockTerms struct {
	Initial   int  `json:"initial_seconds"`
	Increment int  `json:"increment_seconds"`
	Max       *int `json:"max_seconds"`
}

// NewTerms returns the terms of a game.
func NewTerms(s domain.Setup) Terms {
	v := s.Variant
	terms := Terms{Rows: v.Rows, Cols: v.Cols, WinLength: v.WinLength, Rule: v.Rule, Rated: s.Rated, TimeLimit: secondsOrNull(s.TimeLimit)}
	terms.OpeningRule = Text(s.OpeningRule)
	if c := s.Clock; c.Initial != 0 {
		terms.Clock = &ClockTerms{int(c.Initial / time.Second), int(c.Increment / time.Second), secondsOrNull(c.Max)}
	}
	return terms
}
