package wire

import "github.com/tictactoe/tictactoe/domain"

// Outcomes counts games by who won them.
type Outcomes struct {
	Games      int `json:"games"`
	FirstWins  int `json:"first_wins"`
	Draws      int `json:"draws"`
	SecondWins int `json:"second_wins"`
}

func newOutcomes(t domain.Tally) Outcomes { return Outcomes{t.Games(), t.Wins, t.Draws, t.Losses} }

// Cell is a place on a board.
type Cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// ExploredMove is a move and how its games ended.
type ExploredMove struct {
	Cell
	Outcomes
}

// Exploration is what was played from a position.
type Exploration struct {
	Outcomes
	Items []ExploredMove `json:"items"`
}

// NewExploration converts the explorer's answer.
func NewExploration(e domain.Exploration) Exploration {
	return Exploration{newOutcomes(e.Tally), Map(e.Moves, func(m domain.ExploredMove) ExploredMove {
		return ExploredMove{Cell(m.Cell), newOutcomes(m.Tally)}
	})}
}
