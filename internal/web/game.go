package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
	"github.com/tictactoe/tictactoe/internal/practice"
)

type gamePage struct {
	Game  *domain.Game
	Board board
	// Top and Bottom are the players' bars. The visitor, or else whoever moved first, sits below.
	Top, Bottom playerBar
	Moves       []listedMove
	// Ply is how many of the moves are on the board that is shown.
	Ply int
	// Mine is the visitor's mark, if they play.
	Mine domain.Mark
	// Invited says that the game is a challenge which waits for the visitor's answer.
	Invited bool
	// Banks holds the clocks after each ply, in the replay of a game that has them.
	Banks []banks
	// Replay says that the board is for stepping through, and not for playing.
	Replay bool
	// Verdict is set once the game is over.
	Verdict verdict
	// Contest is the tournament that paired the players, or nil.
	Contest *contest
	// Guide is nil unless the page shows a Swap2 opening that is under way.
	Guide *guide
	// Review is nil unless the game is over, and has moves.
	Review *review

	CanUndo, HasRematch, OfferPassword bool

	shown turnedGame
}

// playerBar is one side of a game, for the template of that name.
type playerBar struct {
	Game   *domain.Game
	Mark   domain.Mark
	Player domain.Player
	// Piece is the class of the side's stone or letter, and Side its name.
	Piece, Side string
	Rating      directory.Rating
	Mine        bool
	visit       *visit
	replayed    *time.Duration
}

// ToMove reports whether the game waits for this side.
func (b playerBar) ToMove() bool {
	return b.Game.Status == domain.Active && b.Game.NextTurn() == b.Mark
}

// Clock is this side's clock, or nil. A replay shows it as it stood after the move on the board.
func (b playerBar) Clock() *clockFace {
	if b.replayed != nil {
		return &clockFace{Shown: *b.replayed, Bank: *b.replayed, Full: b.Game.Clock.Initial}
	}
	return b.visit.face(b.Game, b.Mark)
}

// Turn is what the page says while it is this side's turn.
func (b playerBar) Turn() string {
	if b.Mine {
		return "Your turn"
	}
	return nameOf(b.Game, b.Mark) + " to move"
}

type listedMove struct {
	Ply  int
	Name string
	// Note tells what was done in a Swap2 opening once this stone stood.
	Note string
}

// NextPly is the number of the move that the page may send.
func (p gamePage) NextPly() int { return len(p.Moves) + 1 }

// Step returns the ply so many steps from the one shown, within the game.
func (p gamePage) Step(steps int) int { return min(max(p.Ply+steps, 0), len(p.Moves)) }

// BanksByPly lists a side's time after each ply in milliseconds, for replay.js.
func (p gamePage) BanksByPly(side domain.Mark) string {
	times := make([]string, len(p.Banks))
	for ply, b := range p.Banks {
		times[ply] = strconv.FormatInt(b.of(side).Milliseconds(), 10)
	}
	return strings.Join(times, " ")
}

// Note is that of the move on the board.
func (p gamePage) Note() string {
	if p.Ply == 0 {
		return ""
	}
	return p.Moves[p.Ply-1].Note
}

// Settled tells how the sides were chosen, until both have moved since.
func (p gamePage) Settled() string {
	if p.Guide != nil || p.Replay {
		return ""
	}
	for i := len(p.Moves) - 1; i >= max(0, len(p.Moves)-2); i-- {
		if note := p.Moves[i].Note; note != "" && p.Mine != "" {
			return note + " You play " + p.Bottom.Side + "."
		} else if note != "" {
			return note
		}
	}
	return ""
}

// Placing reports whether the board collects the stones of a Swap2 opening.
func (p gamePage) Placing() bool { return p.Guide != nil && p.Guide.Placing }

// MyTurn reports whether the game waits for the visitor.
func (p gamePage) MyTurn() bool { return p.Bottom.Mine && p.Bottom.ToMove() }

// OthersWait reports whether any but this one is among the games that wait for the visitor.
func (p gamePage) OthersWait(waiting int) bool { return waiting > 1 || waiting == 1 && !p.MyTurn() }

// Toggles is the form that changes how the board is shown.
func (p gamePage) Toggles() toggles {
	if p.Replay && (p.Ply < len(p.Moves) || !p.Game.Over() || p.Turn() != 0) {
		return p.Board.toggles(p.At(p.Ply))
	}
	if p.Placing() {
		return p.Board.toggles(placingPath(p.Game, p.Guide.Stones))
	}
	return p.Board.toggles(gamePath(p.Game.ID))
}

// Follows reports whether the page holds its tournament's events open. That keeps a player
// present in an arena, and brings their next game.
func (p gamePage) Follows() bool {
	return p.Contest != nil && p.Contest.Own.Plays() && !p.Contest.Over()
}

// Next is the player's next game in the tournament, once this one is over.
func (p gamePage) Next() nextGame {
	if !p.Follows() || !p.Game.Over() || p.Contest.OwnGame().ID == p.Game.ID {
		return nextGame{}
	}
	return p.Contest.OwnGame()
}

// Version changes when a page at the same row of the log must be replaced.
func (p gamePage) Version() string { return fmt.Sprint(p.HasRematch, p.Follows(), p.Next().ID) }

// CanRematch reports whether the visitor has someone to play again.
func (p gamePage) CanRematch() bool {
	return p.Mine != "" && p.Game.Over() && playerPath(p.Top.Player) != "" && !p.Follows()
}

// Status is the game's state in a few words.
func (p gamePage) Status() string {
	switch {
	case p.Game.Over():
		return p.Verdict.Headline
	case p.Guide != nil:
		return p.Guide.Headline()
	case p.MyTurn():
		return p.Bottom.Turn()
	case p.Invited:
		return shownName(host(p.Game)) + " challenges you"
	}
	return outcome(p.Game)
}

// Announcement is the last move and the game's state, for a screen reader.
func (p gamePage) Announcement() string {
	var sentences []string
	if p.Guide != nil {
		sentences = append(sentences, p.Board.marks(), p.Status()+".", p.Guide.spoken())
	} else {
		sentences = append(sentences, p.lastMove(), p.Settled(), p.Status()+".", p.Verdict.Reason, p.Board.ForbiddenNote)
	}
	if p.Game.DrawOffer != "" {
		sentences = append(sentences, nameOf(p.Game, p.Game.DrawOffer)+" offers a draw.")
	}
	if p.HasRematch {
		sentences = append(sentences, "A rematch is offered.")
	}
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}

func (p gamePage) lastMove() string {
	n := len(p.Moves)
	if n == 0 {
		return ""
	}
	return p.Board.Side([2]domain.Mark{p.Game.First.Other(), p.Game.First}[n%2]) + " played " + p.Moves[n-1].Name + "."
}

// Pairing names both players, the first mover first.
func (p gamePage) Pairing() string {
	if !p.Game.Seated() && !p.Game.Imported {
		return "Play " + nameOf(p.Game, p.Game.FreeSeat.Other())
	}
	return nameOf(p.Game, p.Game.First) + " vs " + nameOf(p.Game, p.Game.First.Other())
}

func newGamePage(v *visit, shown turnedGame) gamePage {
	g := shown.game
	return gamePage{Game: g, Ply: g.Board.Ply(), Mine: g.MarkOf(v.Me()), Replay: g.Over(), shown: shown}
}

func (s *Site) game(v *visit) error {
	shown, err := s.turnedGame(v)
	if err != nil {
		return err
	}
	page, record, game := newGamePage(v, shown), shown.record, shown.game
	page.Invited = v.LoggedIn() && !game.Over() && game.Challenged().Key == v.Me().Key
	asked := v.query()
	if v.c.FullPath() == "/games/:id/from" { // A refused "play on" stays at its position.
		asked = v.form()
	}
	if ply := asked.Int("ply"); ply != nil {
		page.Ply, page.Replay = min(max(*ply, 0), page.Ply), true
	}
	if page.Replay {
		if page.Banks, err = banksByPly(record, game); err != nil {
			return err
		}
	}
	if err := page.addBoard(v, record); err != nil {
		return err
	}
	if game.Over() {
		page.Verdict = newVerdict(record, game, page.Mine)
	}
	if game.TournamentID != "" {
		c, err := s.contestByID(v, game.TournamentID)
		if err != nil {
			return err
		}
		page.Contest = &c
	}
	if err := cmp.Or(s.addBars(v, &page), s.addActions(v, &page), s.addReview(v, &page, v.Field("review") == "on")); err != nil {
		return err
	}
	return render(v, "game", page.Status()+" · "+page.Pairing(), page)
}

// addBoard lays out the board and the list of moves. The stones that a player is still choosing are only on the board.
func (p *gamePage) addBoard(v *visit, record *domain.Record) error {
	g, moves := p.Game, record.Moves()
	if !p.Replay {
		p.Guide = v.newGuide(g, p.Mine)
	}
	if p.Placing() {
		p.Board = v.Display().newBoard(p.Guide.position(), g.First, slices.Concat(moves, p.Guide.Stones), p.Ply+len(p.Guide.Stones))
	} else {
		p.Board = v.Display().newBoard(g.Board, g.First, moves, p.Ply)
	}
	if !p.Replay {
		p.Board.forbid(g.Board)
	}
	notes, err := openingNotes(record, p.Board.Side)
	for i, cell := range moves {
		p.Moves = append(p.Moves, listedMove{i + 1, p.Board.Rows[cell.Row][cell.Col].Name, notes[i+1]})
	}
	return err
}

func (s *Site) addBars(v *visit, page *gamePage) error {
	g := page.Game
	x, o, err := s.cfg.Parts.Directory.Ratings(v.ctx, g)
	bar := func(mark domain.Mark) playerBar {
		side := page.Board.Side(mark)
		rating := map[domain.Mark]directory.Rating{domain.X: x, domain.O: o}[mark]
		b := playerBar{Game: g, Mark: mark, Player: g.Seat(mark), Piece: strings.ToLower(side), Side: side, Rating: rating, Mine: mark == page.Mine, visit: v}
		if page.Banks != nil {
			b.replayed = new(page.Banks[page.Ply].of(mark))
		}
		return b
	}
	below := cmp.Or(page.Mine, g.First)
	if page.Invited {
		below = g.FreeSeat
	}
	page.Top, page.Bottom = bar(below.Other()), bar(below)
	return err
}

func (s *Site) addActions(v *visit, page *gamePage) (err error) {
	if page.Mine == "" {
		return nil
	}
	page.CanUndo = practice.CanUndo(page.Game, page.Mine)
	if page.Game.Status == domain.Active && !page.Replay {
		page.Board.Use = toPlay
	}
	if page.Placing() {
		page.Board.Turn = page.Guide.position().Next()
	} else if page.MyTurn() && !page.Replay {
		page.Board.Turn = page.Mine
	}
	if !page.Game.Over() {
		return nil
	}
	if page.HasRematch, err = s.service.HasRematch(v.ctx, page.Game.ID); err != nil {
		return err
	}
	page.OfferPassword, err = s.cannotLogInAgain(v)
	return err
}
