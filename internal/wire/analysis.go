package wire

import (
	"cmp"

	"github.com/tictactoe/tictactoe/domain"
)

const unknown domain.Result = "unknown"

// Verdict is a position's value for the side to move, and its best move.
type Verdict struct {
	Value domain.Result `json:"value"`
	Best  *Cell         `json:"best"`
}

// NewVerdict converts a verdict.
func NewVerdict(v domain.Verdict) Verdict { return Verdict{cmp.Or(v.Value, unknown), (*Cell)(v.Best)} }

// Values are a position's value for a move's player, before and after the move.
type Values struct {
	Before domain.Result `json:"before"`
	After  domain.Result `json:"after"`
}

// ReviewedMove is a move of a game, judged.
type ReviewedMove struct {
	Ply    int         `json:"ply"`
	Player domain.Mark `json:"player"`
	Cell
	Value   Values `json:"value"`
	Best    Cell   `json:"best"`
	Mistake bool   `json:"mistake"`
}

// NewReview converts the review of a game.
func NewReview(moves []domain.ReviewedMove) List[ReviewedMove] {
	ply := 0
	return List[ReviewedMove]{Items: Map(moves, func(m domain.ReviewedMove) ReviewedMove {
		ply++
		return ReviewedMove{ply, m.Mark, Cell(m.Cell), Values{cmp.Or(m.Before, unknown), cmp.Or(m.After, unknown)}, Cell(m.Best), m.Mistake()}
	})}
}
