package web

import (
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
)

// Task is what the learner has to do, or has done.
func (p learnPage) Task() string {
	switch l, side := p.Lesson, p.Move().Side; {
	case l.Solved() && l.ToWin() && l.Board.Winner() != l.Move.Mark:
		return "The win slipped away"
	case l.Solved():
		return "Solved"
	case l.ToWin() && len(l.Played) > 0:
		return "Finish the win for " + side
	case l.ToWin():
		return "Find the win for " + side
	default:
		return "Find a better move for " + side
	}
}

// answer words what came of an attempt, and marks on the board the move that is not the answer.
func (p *learnPage) answer(tried *study.Attempt) {
	l, b := p.Lesson, &p.Board
	if l.Solved() {
		b.Turn = ""
	}
	if len(l.Played) == 0 {
		b.ruleOut(l.Move.Cell, "played in the game")
	}
	if tried == nil {
		return
	}
	name, reply := params.CellName(tried.Cell, b.Variant), ""
	if tried.Reply != nil {
		reply = " " + b.Side(l.Move.Mark.Other()) + " answers " + params.CellName(*tried.Reply, b.Variant) + "."
	}
	worth := map[domain.Result]string{domain.Win: "wins by force", domain.Draw: "leads to a proved draw", domain.Loss: "allows a forced win"}[tried.Value]
	switch {
	case tried.Good && l.Board.Winner() == l.Move.Mark:
		worth = "wins the game"
	case tried.Value == "" && l.ToWin():
		worth = "leaves no win that the computer can prove"
	case tried.Value == "":
		worth = fmt.Sprintf("has an estimated chance of %d%%", percent(tried.Chance, false))
	}
	if tried.Good {
		p.Feedback = "Yes: " + name + " " + worth + "." + reply
		return
	}
	p.Wrong, p.Feedback = true, "No: "+name+" "+worth+"."+reply+" Try another move."
	p.Why = p.analyse(append(slices.Clip(l.Played), tried.Cell), len(l.Played)+1)
	if len(l.Played) > 0 || tried.Cell != l.Move.Cell {
		b.ruleOut(tried.Cell, "tried")
	}
}

// ruleOut marks an empty cell as one that is not the answer.
func (b *board) ruleOut(at domain.Cell, why string) {
	c := &b.Rows[at.Row][at.Col]
	c.Class, c.Label = c.Class+" tried", c.Label+", "+why
}

// show points at the first move of the solution, and lists the rest.
func (p *learnPage) show(solution line) {
	if len(solution) == 0 {
		return
	}
	played := p.Lesson.Played
	p.Board.pointAt(solution[0], p.Move().Mark, "the solution")
	p.Feedback = "The solution is " + params.CellName(solution[0], p.Board.Variant) + ". Play it to go on."
	p.Solution = solution.steps(p.Board.Variant, p.Lesson.Board.Ply(), func(n int) string {
		return p.analyse(slices.Concat(played, solution), len(played)+n)
	})
}
