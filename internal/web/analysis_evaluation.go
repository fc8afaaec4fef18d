package web

import (
	"crypto/sha256"
	"fmt"
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
)

const (
	// Insights are remembered so that going back over a line costs no search, and only for a
	// while, since a busy server makes them in haste.
	rememberedInsights = 1024
	insightLife        = 5 * time.Minute

	// maxShownLine is how many moves of an expected line a page lists.
	maxShownLine = 60
)

type datedInsight struct {
	study.Insight
	at time.Time
}

type insightCache = lru.Cache[[sha256.Size]byte, datedInsight]

func newInsightCache() *insightCache {
	cache, _ := lru.New[[sha256.Size]byte, datedInsight](rememberedInsights) // Fails only for a size below 1.
	return cache
}

// insight returns what is known of the position on the analysis board, or nil. It searches only
// if the request asks for that, which no link does, so that a crawler never starts the engine.
func (s *Site) insight(v *visit, a *analysis, position *domain.Board) (*study.Insight, error) {
	key := sha256.Sum256([]byte(a.variant.String() + " " + a.path.spelt(a.variant)))
	if known, ok := s.insights.Get(key); ok && time.Since(known.at) < insightLife {
		return &known.Insight, nil
	}
	if v.Field("evaluate") != "on" {
		return nil, nil
	}
	found, err := s.cfg.Parts.Computer.StudyBoard(v.ctx, position)
	if err != nil {
		return nil, err
	}
	s.insights.Add(key, datedInsight{found, time.Now()})
	return &found, nil
}

// evaluation is an Insight in words.
type evaluation struct {
	Headline string
	Proved   bool
	// Share is the first player's expected score in percent.
	Share      int
	Candidates []candidate
	Line       []lineStep
}

type candidate struct {
	Name, Worth string
	Proved      bool
}

// lineStep is a move of a line. To is what its button sends, or where its link leads.
type lineStep struct {
	Ply      int
	Name, To string
}

// percent rounds a chance. Only a proved one becomes 0 or 100.
func percent(chance float64, proved bool) int {
	n := int(math.Round(100 * chance))
	if proved {
		return n
	}
	return min(max(n, 1), 99)
}

// standing says how a position stands, given its value and chance for one side.
func (b board) standing(side domain.Mark, value domain.Result, chance float64) string {
	switch value {
	case domain.Win:
		return b.Side(side) + " wins"
	case domain.Loss:
		return b.Side(side.Other()) + " wins"
	case domain.Draw:
		return "A draw"
	}
	if side != b.First {
		chance = 1 - chance
	}
	share := percent(chance, false)
	return fmt.Sprintf("%s %d%%, %s %d%%", b.Side(b.First), share, b.Side(b.First.Other()), 100-share)
}

// evaluate words an insight into the position on the board, and numbers its candidates there.
func (b *board) evaluate(position *domain.Board, found study.Insight) *evaluation {
	side, proved := position.Next(), found.Value != ""
	e := &evaluation{Headline: b.standing(side, found.Value, found.Chance), Proved: proved, Share: percent(found.Chance, proved)}
	if found.WinIn > 0 {
		e.Headline += " in " + count(study.WinMoves(found.WinIn), "move")
	}
	if side != b.First {
		e.Share = 100 - e.Share
	}
	for i, c := range found.Candidates {
		worth := map[domain.Result]string{domain.Win: "wins", domain.Draw: "draws", domain.Loss: "loses"}[c.Value]
		if c.Value == "" {
			worth = fmt.Sprintf("about %d%%", percent(c.Chance, false))
		}
		at := &b.Rows[c.Cell.Row][c.Cell.Col]
		at.Note, at.Label = fmt.Sprint(i+1), fmt.Sprintf("%s, candidate %d", at.Label, i+1)
		e.Candidates = append(e.Candidates, candidate{at.Name, worth, c.Value != ""})
	}
	e.Line = line(found.Line).steps(b.Variant, position.Ply(), func(n int) string { return line(found.Line[:n]).spelt(b.Variant) })
	return e
}

// steps lists a line that starts after so many plies. to is given how many of its moves a step plays.
func (l line) steps(v domain.Variant, after int, to func(n int) string) (steps []lineStep) {
	for i, cell := range l[:min(len(l), maxShownLine)] {
		steps = append(steps, lineStep{after + i + 1, params.CellName(cell, v), to(i + 1)})
	}
	return steps
}
