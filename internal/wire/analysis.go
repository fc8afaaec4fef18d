package wire

import (
	"cmp"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
)

const unknown domain.Result = "unknown"

// Analysis is what the computer makes of a position, for the side to move.
type Analysis struct {
	Value      domain.Result `json:"value"`
	Best       *Cell         `json:"best"`
	Chance     float64       `json:"chance"`
	WinIn      *int          `json:"win_in"`
	Line       [][2]int      `json:"line"`
	Candidates []Candidate   `json:"candidates"`
}

// Candidate is a move, with its value and chance for the side that plays it.
type Candidate struct {
	Cell
	Value  domain.Result `json:"value"`
	Chance float64       `json:"chance"`
}

// NewAnalysis converts the study of a position.
func NewAnalysis(found study.Insight) Analysis {
	a := Analysis{
		Value: cmp.Or(found.Value, unknown), Best: (*Cell)(found.Best), Chance: found.Chance, Line: Map(found.Line, Pair),
		Candidates: Map(found.Candidates, func(c study.Candidate) Candidate {
			return Candidate{Cell(c.Cell), cmp.Or(c.Value, unknown), c.Chance}
		}),
	}
	if alreadyLost := found.Value == domain.Loss && found.Best == nil; alreadyLost || found.WinIn > 0 {
		a.WinIn = &found.WinIn
	}
	return a
}

// Change is something of a move's player, before and after the move.
type Change[T domain.Result | float64] struct {
	Before T `json:"before"`
	After  T `json:"after"`
}

// ReviewedMove is a move of a game, judged.
type ReviewedMove struct {
	Ply    int         `json:"ply"`
	Player domain.Mark `json:"player"`
	Cell
	Value     Change[domain.Result] `json:"value"`
	Best      Cell                  `json:"best"`
	Mistake   bool                  `json:"mistake"`
	Chance    Change[float64]       `json:"chance"`
	Line      [][2]int              `json:"line"`
	Judgement Text                  `json:"judgement"`
	Comment   Text                  `json:"comment"`
}

// NewReview converts the review of a game.
func NewReview(moves []study.JudgedMove, v domain.Variant) List[ReviewedMove] {
	ply := 0
	return List[ReviewedMove]{Items: Map(moves, func(m study.JudgedMove) ReviewedMove {
		ply++
		return ReviewedMove{
			Ply: ply, Player: m.Mark, Cell: Cell(m.Cell), Best: Cell(m.Best), Line: Map(m.Line, Pair),
			Value:   Change[domain.Result]{cmp.Or(m.Before, unknown), cmp.Or(m.After, unknown)},
			Chance:  Change[float64]{m.ChanceBefore, m.ChanceAfter},
			Mistake: m.Mistake(), Judgement: Text(m.Judgement), Comment: Text(m.Sentence(params.CellName(m.Best, v))),
		}
	})}
}
