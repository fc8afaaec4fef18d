package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

type analysisPage struct {
	Board  board
	Status string
	Over   bool
	Tree   []treeMove
	// Evaluation is nil until the computer has been asked.
	Evaluation *evaluation
	Explored   explorerTable
	Boards     []option
	// Pasted says that the page answers the form that sets up a board, which was refused.
	Pasted bool

	state *analysis
}

// Here is the address of this position, with all lines.
func (p analysisPage) Here() string { return p.state.address(p.state.path) }

// Bare is the address of this position alone.
func (p analysisPage) Bare() string {
	return link("/analysis", only(p.state.query(p.state.path), "variant", "first", "moves"))
}

// Fields are what the board's form sends with each button.
func (p analysisPage) Fields() url.Values {
	fields := p.state.query(p.state.path)
	fields.Del("line")
	for _, l := range p.state.lines {
		fields.Add("line", l.spelt(p.state.variant))
	}
	if p.state.gameID == "" {
		fields.Del("game")
	}
	return fields
}

// Played lists the moves on the board.
func (p analysisPage) Played() string {
	return strings.Join(cellNames(p.state.variant, p.state.path), " ")
}

// Step is what the button sends that goes so many moves along the line on the board.
func (p analysisPage) Step(steps int) string {
	return place(max(p.state.through(p.state.path), 0), max(len(p.state.path)+steps, 0))
}

// OnSideLine reports whether the position is off the main line.
func (p analysisPage) OnSideLine() bool { return p.state.through(p.state.path) > 0 }

// Crowded reports whether a line had to be dropped.
func (p analysisPage) Crowded() bool { return p.state.crowded }

// Game is the page of the game that the analysis began with, or "".
func (p analysisPage) Game() string {
	if p.state.gameID == "" {
		return ""
	}
	return gamePath(p.state.gameID)
}

// Search lists the games that reached this position.
func (p analysisPage) Search() string {
	return link("/games", positionQuery(p.state.variant, p.state.path))
}

// Empty offers the empty boards that have a name.
func (p analysisPage) Empty() (choices []option) {
	for _, named := range []preset{ticTacToe, fourByFour, {Name: gomoku.Name, Variant: casualGomoku.Variant}, renju, caro} {
		choices = append(choices, option{"/analysis?variant=" + named.Variant.String(), named.Name, named.Variant == p.state.variant})
	}
	return choices
}

// Toggles is the form that changes how the board is shown.
func (p analysisPage) Toggles() toggles { return p.Board.toggles(p.Here()) }

// Announcement is the last move and the state of the board, for a screen reader.
func (p analysisPage) Announcement() string {
	said := "The empty board."
	if n := len(p.state.path); n > 0 {
		last := p.Board.Rows[p.state.path[n-1].Row][p.state.path[n-1].Col]
		said = "Move " + strconv.Itoa(n) + ": " + p.Board.Side(last.Mark) + " at " + last.Name + "."
	}
	return strings.TrimSpace(said + " " + p.Status + ". " + p.Board.ForbiddenNote)
}

func (s *Site) analysisBoard(v *visit) error {
	a, err := readAnalysis(v.query())
	if err := v.explain(err); err != nil {
		return err
	}
	position, err := a.path.playOut(a.variant, a.first)
	if err != nil {
		return err
	}
	page := analysisPage{Board: v.Display().openBoard(position, a.path), Over: position.Over(), Tree: a.tree(), state: a}
	page.Status, page.Pasted = page.Board.status(position), v.c.Request.Method == http.MethodPost
	page.Boards = analysisBoards(cmp.Or(v.Field("board"), a.variant.String()), a.variant)
	page.Explored, err = s.exploreTable(v, domain.ExplorerFilter{Variant: a.variant, Moves: a.path}, func(cell domain.Cell) string {
		return a.address(append(slices.Clip(a.path), cell))
	})
	if err != nil {
		return err
	}
	page.Explored.First, page.Explored.Second = page.Board.Side(a.first), page.Board.Side(a.first.Other())
	if !page.Over {
		page.Explored.Next = page.Board.Side(position.Next())
		// A busy computer leaves the board as it is, with the reason and the button that asks again.
		if found, err := s.insight(v, a, position); err != nil {
			v.refuse(err)
		} else if found != nil {
			page.Evaluation = page.Board.evaluate(position, *found)
		}
	}
	if v.scripted() {
		return renderPart(v, "analysis", "content", page)
	}
	return render(v, "analysis", "Analysis board", page)
}

// openBoard lays out a position of no stored game, for the visitor to move in.
func (d display) openBoard(position *domain.Board, moves line) board {
	b := d.newBoard(position, position.First(), moves, len(moves))
	if b.Use = toPlay; !position.Over() {
		b.Turn = position.Next()
		b.forbid(position)
	}
	return b
}

// status says whose turn it is in a position, or how it ended.
func (b board) status(position *domain.Board) string {
	switch {
	case position.Winner() != "":
		return b.Side(position.Winner()) + " won"
	case position.Over():
		return "A draw"
	}
	return b.Side(position.Next()) + " to move"
}
