package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// maxExplained is how many marked moves a page lists with their lines. The rest have only their sentence.
const maxExplained = 40

// signs are the judgements as a list of moves writes them.
var signs = map[study.Judgement]string{study.Inaccuracy: "?!", study.Mistake: "?", study.Blunder: "??"}

// review is a game's review as its page shows it, whether it is done or not.
type review struct {
	// Asked says that it is being made, and Percent how far that is.
	Asked, Finished, Hasty bool
	Percent                int
	// Refusal is why it cannot be made now.
	Refusal string
	// Poll is where the script asks for it.
	Poll string

	Graph  reviewGraph
	Sides  [2]reviewedSide
	Marked []markedMove
}

// reviewedSide counts one player's marked moves.
type reviewedSide struct {
	Side, Name                       string
	Inaccuracies, Mistakes, Blunders int
	// Learn leads to the exercises, if there are any.
	Learn string
	Mine  bool
}

// markedMove is an inaccuracy, a mistake or a blunder.
type markedMove struct {
	Ply                              int
	Mark                             domain.Mark
	Judgement                        study.Judgement
	Side, Name, Sign, Sentence, Link string
	Proved                           bool
	Best                             domain.Cell
	// Better starts with Best, and Refutation with the move that was played.
	Better, Refutation []lineStep
}

// At returns the marked move at a ply, or nil.
func (r *review) At(ply int) *markedMove {
	if r == nil {
		return nil
	}
	if i, ok := slices.BinarySearchFunc(r.Marked, ply, func(m markedMove, ply int) int { return m.Ply - ply }); ok {
		return &r.Marked[i]
	}
	return nil
}

// addReview shows the review of a game that is over. Opening a game starts none, since crawlers
// open them all: the script asks for it, or else a button does.
func (s *Site) addReview(v *visit, page *gamePage, asked bool) error {
	if !page.Game.Over() || len(page.Moves) == 0 {
		return nil
	}
	find := s.cfg.Parts.Reviews.Stored
	if asked {
		find = s.cfg.Parts.Reviews.Progress
	}
	found, err := find(v.ctx, page.Game.ID)
	r := &review{Asked: asked && err == nil, Finished: found.Finished, Hasty: found.Hasty, Percent: found.Percent, Poll: page.shown.link("/review")}
	if page.Review = r; err != nil {
		if problem := wire.NewProblem(err); problem.Status != http.StatusInternalServerError {
			r.Refusal, err = problem.Detail, nil
		}
		return err
	}
	if !found.Finished {
		return nil
	}
	for i, m := range found.Moves {
		if m.Judgement != "" {
			r.Marked = append(r.Marked, page.shown.mark(page.Board, i+1, page.shown.turnMove(m), len(r.Marked) < maxExplained))
		}
	}
	r.Graph = newReviewGraph(page, found.Moves)
	r.Sides = [2]reviewedSide{page.tally(page.Game.First), page.tally(page.Game.First.Other())}
	if m := r.At(page.Ply); m != nil {
		page.Board.pointAt(m.Best, m.Mark, "the better move")
	}
	return nil
}

// turnMove returns a move of the stored game as it is shown.
func (t turnedGame) turnMove(m study.JudgedMove) study.JudgedMove {
	m.Cell, m.Best, m.Line, m.Refutation = t.turn(m.Cell)[0], t.turn(m.Best)[0], t.turn(m.Line...), t.turn(m.Refutation...)
	return m
}

func (t turnedGame) mark(b board, ply int, m study.JudgedMove, withLines bool) markedMove {
	marked := markedMove{
		Ply: ply, Mark: m.Mark, Judgement: m.Judgement, Side: b.Side(m.Mark), Name: params.CellName(m.Cell, b.Variant), Sign: signs[m.Judgement],
		Sentence: m.Sentence(params.CellName(m.Best, b.Variant)), Link: t.link("", "ply", strconv.Itoa(ply)), Proved: m.Proved(), Best: m.Best,
	}
	if withLines {
		marked.Better = t.lineFrom(ply-1, m.Line)
		if len(m.Refutation) > 0 {
			marked.Refutation = t.lineFrom(ply-1, append(line{m.Cell}, m.Refutation...))
		}
	}
	return marked
}

// pointAt outlines an empty cell, with a faint mark in it.
func (b *board) pointAt(at domain.Cell, mark domain.Mark, why string) {
	c := &b.Rows[at.Row][at.Col]
	c.Class, c.Label = c.Class+" better for-"+string(mark), c.Label+", "+why
}

func (p *gamePage) tally(mark domain.Mark) reviewedSide {
	side := reviewedSide{Side: p.Board.Side(mark), Name: nameOf(p.Game, mark), Mine: mark == p.Mine}
	counts := map[study.Judgement]int{}
	for _, m := range p.Review.Marked {
		if m.Mark == mark {
			counts[m.Judgement]++
			side.Learn = cmp.Or(side.Learn, p.shown.link("/learn", "ply", strconv.Itoa(m.Ply)))
		}
	}
	side.Inaccuracies, side.Mistakes, side.Blunders = counts[study.Inaccuracy], counts[study.Mistake], counts[study.Blunder]
	return side
}

// reviewProgress starts a game's review, and answers the script with the parts of the page that show it.
func (s *Site) reviewProgress(v *visit) error {
	shown, err := s.turnedGame(v)
	if err != nil {
		return err
	}
	if !v.scripted() {
		return v.redirect(shown.link("", "review", "on"))
	}
	page := newGamePage(v, shown)
	if err := page.addBoard(v, shown.record); err != nil {
		return err
	}
	if err := s.addReview(v, &page, true); err != nil {
		return err
	}
	return renderPart(v, "game", "reviewParts", page)
}
