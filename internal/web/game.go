package web

import (
	"fmt"

	"github.com/tictactoe/tictactoe/domain"
)

type gamePage struct {
	Game  *domain.Game
	Board board
	Seats [2]seat
	Moves []listedMove
	// Ply is how many of the moves are on the board that is shown.
	Ply int
	// Mine is the visitor's mark, if they play.
	Mine domain.Mark
	// Replay says that the board is for stepping through, and not for playing.
	Replay bool
	// Status is the game's state in a few words, and Announcement that for a screen reader.
	Status, Announcement string

	CanUndo, HasNext, HasRematch, OfferPassword bool
}

type seat struct {
	Mark   domain.Mark
	Player domain.Player
	ToMove bool
}

type listedMove struct {
	domain.Cell
	Ply  int
	Mark domain.Mark
}

// Stream is the address of the events after which the page looks again.
func (p gamePage) Stream() string {
	switch {
	case !p.Game.Over():
		return fmt.Sprintf("/v1/games/%s/events?after=%d", p.Game.ID, p.Game.Seq)
	case p.Mine != "":
		return "/v1/me/events" // For a rematch.
	}
	return ""
}

// NextPly is the number of the move that the page may send.
func (p gamePage) NextPly() int { return len(p.Moves) + 1 }

// Step returns the ply so many steps from the one shown, within the game.
func (p gamePage) Step(steps int) int { return min(max(p.Ply+steps, 0), len(p.Moves)) }

// MyTurn reports whether the game waits for the visitor.
func (p gamePage) MyTurn() bool { return p.Game.Status == domain.Active && p.Game.NextTurn() == p.Mine }

// CanRematch reports whether the visitor has someone to play again.
func (p gamePage) CanRematch() bool {
	return p.Mine != "" && p.Game.Over() && playerPath(p.Game.Seat(p.Mine.Other())) != ""
}

func (s *Site) game(v *visit) error {
	record, game, err := s.service.Record(v.ctx, v.c.Param("id"))
	if err != nil {
		return err
	}
	moves := record.Moves()
	page := gamePage{Game: game, Ply: len(moves), Mine: game.MarkOf(v.Me()), Replay: game.Over()}
	asked := v.query()
	if v.c.FullPath() == "/games/:id/from" { // A refused "play on" stays at its position.
		asked = v.form()
	}
	if ply := asked.Int("ply"); ply != nil {
		page.Ply, page.Replay = min(max(*ply, 0), len(moves)), true
	}
	page.Board = newBoard(game.Variant, game.First, moves, page.Ply, game.Board.Line())
	for i, mark := range [2]domain.Mark{game.First, game.First.Other()} {
		page.Seats[i] = seat{mark, game.Seat(mark), game.Status == domain.Active && game.NextTurn() == mark}
	}
	for i, cell := range moves {
		page.Moves = append(page.Moves, listedMove{cell, i + 1, page.Seats[i%2].Mark})
	}
	page.describe()
	if page.Mine != "" {
		if err := s.addActions(v, &page); err != nil {
			return err
		}
	}
	return render(v, "game", fmt.Sprintf("%s · %s vs %s", page.Status, nameOf(game, game.First), nameOf(game, game.First.Other())), page)
}

func (p *gamePage) describe() {
	if p.Status = outcome(p.Game); p.MyTurn() {
		p.Status = "Your turn"
	}
	if n := len(p.Moves); n > 0 {
		last := p.Moves[n-1]
		p.Announcement = fmt.Sprintf("%s played row %d, column %d. ", last.Mark, last.Row, last.Col)
	}
	if p.Announcement += p.Status + "."; p.Game.DrawOffer != "" {
		p.Announcement += " " + nameOf(p.Game, p.Game.DrawOffer) + " offers a draw."
	}
}

func (s *Site) addActions(v *visit, page *gamePage) error {
	_, page.CanUndo = undoPly(page.Game, page.Mine)
	next, err := s.cfg.Parts.Agenda.Next(v.ctx, v.Me(), page.Game.ID)
	if page.HasNext = next != ""; err != nil || !page.Game.Over() {
		return err
	}
	if page.HasRematch, err = s.service.HasRematch(v.ctx, page.Game.ID); err != nil {
		return err
	}
	page.OfferPassword, err = s.lacksPassword(v)
	return err
}

// undoPly returns the ply just before a side's last move against the computer.
func undoPly(g *domain.Game, mine domain.Mark) (int, bool) {
	ply := g.Board.Ply() - 1
	if (ply%2 == 0) != (g.First == mine) {
		ply--
	}
	return ply, g.Level != "" && ply >= 0
}
