package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/record"
)

var errStillPlayed = domain.Errorf(domain.CodeForbidden, "This game is still being played. It can be analysed once it is over.")

// robotRules keep crawlers out of the pages that have no end, or that put the computer to work.
const robotRules = "User-agent: *\nDisallow: /analysis?\nDisallow: /explorer?\nDisallow: /*move=\nDisallow: /*review=\n" +
	"Disallow: /games/*/analyse\nDisallow: /games/*/learn\nDisallow: /games/*/review\n"

func serveRobotRules(c *gin.Context) {
	send(c, http.StatusOK, "text/plain; charset=utf-8", []byte(robotRules))
}

type analysisPage struct {
	Board  board
	Status string
	Over   bool
	Tree   []treeMove
	// Evaluation is nil until the computer has been asked.
	Evaluation *evaluation
	Explored   explorerTable
	Boards     []option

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
	page.Status = page.Board.status(position)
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

// analysisBoards offers the presets' boards, the present one, and any other.
func analysisBoards(chosen string, present domain.Variant) (choices []option) {
	var boards []domain.Variant
	for _, p := range append(slices.Clip(presets), preset{Variant: present}) {
		if !slices.Contains(boards, p.Variant) {
			boards = append(boards, p.Variant)
			choices = append(choices, option{p.Variant.String(), variantName(p.Variant), p.Variant.String() == chosen})
		}
	}
	return append(choices, option{"other", "Another board", chosen == "other"})
}

// setUpAnalysis opens the analysis board on the chosen board, with the moves that were pasted.
func (s *Site) setUpAnalysis(v *visit) error {
	form := v.form()
	variant, err := readBoard(form).Variant.Resolve()
	if err := cmp.Or(form.Failure(), err); err != nil {
		return err
	}
	pasted, err := record.ReadPasted(v.Field("pasted"), variant)
	if err != nil {
		return err
	}
	a := analysis{variant: pasted.Variant, first: pasted.First}
	err = a.goTo(pasted.Moves)
	return v.goTo(a.address(a.path), err)
}

// mayAnalyse reports whether the pages offer the computer's and the explorer's help with a game.
func mayAnalyse(g *domain.Game) bool { return g.Over() || g.Level != "" }

// analyseGame opens the analysis board with a game as its main line, at a ply. The line "then"
// branches off there, and "step" of its moves are on the board.
func (s *Site) analyseGame(v *visit) error {
	shown, err := s.turnedGame(v)
	if err != nil {
		return err
	}
	if !mayAnalyse(shown.game) {
		return errStillPlayed
	}
	query, moves := v.query(), line(shown.record.Moves())
	a := analysis{variant: shown.game.Variant, first: shown.game.First, gameID: shown.game.ID}
	start := moves[:upTo(query, "ply", len(moves))]
	then, err := parseLine(query.Text("then"), a.variant)
	query.Fail(err)
	for _, l := range []line{moves, slices.Concat(start, then), slices.Concat(start, then[:upTo(query, "step", len(then))])} {
		query.Fail(a.goTo(l))
	}
	return v.goTo(a.address(a.path), query.Failure())
}

// upTo reads a number from 0 to most, which is also its default.
func upTo(query *params.Reader, name string, most int) int {
	if n := query.Int(name); n != nil {
		return min(max(*n, 0), most)
	}
	return most
}
