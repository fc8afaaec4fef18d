package web

import (
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
)

// learnPage is one of a side's marked moves, as an exercise. Its address holds how far the learner is.
type learnPage struct {
	Board board
	// Exercises are the side's marked moves, and Index is this one's place among them.
	Exercises []markedMove
	Index     int
	Lesson    study.Lesson
	// Feedback answers the learner's last move, and Why leads to what refutes a wrong one.
	Feedback, Why string
	Wrong         bool
	Solution      []lineStep

	shown turnedGame
}

// Move is the marked move.
func (p learnPage) Move() markedMove { return p.Exercises[p.Index] }

// Turn is the symmetry by which the game is turned, or 0.
func (p learnPage) Turn() int { return p.shown.symmetry }

// Played is the lesson's moves so far, as the form sends them.
func (p learnPage) Played() string { return line(p.Lesson.Played).spelt(p.Board.Variant) }

// Path is where the form goes.
func (p learnPage) Path() string { return gamePath(p.shown.game.ID) + "/learn" }

// Start is the address of the exercise at a ply.
func (p learnPage) Start(ply int) string { return p.shown.link("/learn", "ply", strconv.Itoa(ply)) }

// Here is the address of this position.
func (p learnPage) Here() string {
	return p.shown.link("/learn", "ply", strconv.Itoa(p.Move().Ply), "moves", p.Played())
}

// Next leads to the next exercise, and is "" at the last.
func (p learnPage) Next() string {
	if p.Index+1 == len(p.Exercises) {
		return ""
	}
	return p.Start(p.Exercises[p.Index+1].Ply)
}

// Analyse leads to this position on the analysis board.
func (p learnPage) Analyse() string { return p.analyse(p.Lesson.Played, len(p.Lesson.Played)) }

func (p learnPage) analyse(then line, step int) string {
	return p.shown.link("/analyse", "ply", strconv.Itoa(p.Move().Ply-1), "then", then.spelt(p.Board.Variant), "step", strconv.Itoa(step))
}

func (s *Site) learn(v *visit) error {
	shown, err := s.turnedGame(v)
	if err != nil {
		return err
	}
	judged, err := s.finishedReview(v, shown.game.ID)
	if err != nil {
		return err
	}
	query := v.query()
	wanted := upTo(query, "ply", len(judged)) - 1
	if wanted < 0 || judged[wanted].Judgement == "" { // A hasty review may have been made anew.
		return v.redirect(shown.link("", "ply", strconv.Itoa(wanted+1)))
	}
	g, page := shown.game, learnPage{shown: shown}
	before := line(shown.record.Moves()[:wanted:wanted])
	played, err := parseLine(query.Text("moves"), g.Variant)
	if err != nil {
		return err
	}
	if len(played)%2 == 1 && !endsGame(g, slices.Concat(before, played)) { // The computer would be to move.
		played = played[:len(played)-1]
	}
	page.Lesson = study.Lesson{Move: shown.turnMove(judged[wanted]), Played: played}
	if page.Lesson.Board, err = slices.Concat(before, played).playOut(g.Variant, g.First); err != nil {
		return err
	}
	tried, err := s.attempt(v, &page.Lesson, query.Text("cell"))
	if err != nil {
		return err
	}
	page.Board = v.Display().openBoard(page.Lesson.Board, slices.Concat(before, page.Lesson.Played))
	for i, m := range judged {
		if i == wanted {
			page.Index = len(page.Exercises)
		}
		if m.Judgement != "" && m.Mark == judged[wanted].Mark {
			page.Exercises = append(page.Exercises, shown.mark(page.Board, i+1, shown.turnMove(m), false))
		}
	}
	page.answer(tried)
	if query.Text("show") == "solution" && !page.Lesson.Solved() {
		solution, err := s.cfg.Parts.Computer.Solution(v.ctx, page.Lesson)
		if err != nil {
			return err
		}
		page.show(solution)
	}
	return render(v, "learn", "Learn from your mistakes", page)
}

func endsGame(g *domain.Game, moves line) bool {
	position, _ := moves.playOut(g.Variant, g.First) // An illegal move ends nothing.
	return position.Over()
}

// finishedReview waits for a review only if the game has none.
func (s *Site) finishedReview(v *visit, id string) ([]study.JudgedMove, error) {
	found, err := s.cfg.Parts.Reviews.Stored(v.ctx, id)
	if err == nil && !found.Finished {
		found, err = s.cfg.Parts.Reviews.Await(v.ctx, id)
	}
	return found.Moves, err
}

// attempt judges the chosen cell, and plays it with the computer's reply if it is good. It
// returns nil if there is no such cell, or it is taken or forbidden.
func (s *Site) attempt(v *visit, l *study.Lesson, chosen string) (*study.Attempt, error) {
	cell, ok := params.ParseCell(chosen)
	after := l.Board.Clone()
	if playable := ok && !l.Solved() && after.Place(after.Next(), cell) == nil; !playable {
		return nil, nil
	}
	tried, err := s.cfg.Parts.Computer.Try(v.ctx, *l, cell)
	if err != nil || !tried.Good {
		return &tried, err
	}
	l.Board, l.Played = after, append(l.Played, cell)
	if tried.Reply != nil {
		l.Played, err = append(l.Played, *tried.Reply), after.Place(after.Next(), *tried.Reply)
	}
	return &tried, err
}
