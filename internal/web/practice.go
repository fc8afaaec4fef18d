package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// twoPlayers is the opponent of a practice game between two people at one device.
const twoPlayers = "friend"

// practicePage is the front page's board. Its address is all that is kept of the game.
type practicePage struct {
	Board board
	// Versus is the computer's level, or twoPlayers.
	Versus          string
	Moves           []string
	Status, Refusal string
	Over            bool
	// Invite is the code that the visitor's link carried, which they need later to sign up.
	Invite string
}

// Link is the address of a new game on the same board and against the same opponent, but
// for some changes, given as names and values.
func (p practicePage) Link(changes ...string) string {
	return link("/", url.Values{"try": {p.Board.Variant.String()}, "versus": {p.Versus}, "invite_code": {p.Invite}}, changes...)
}

// Played is the moves so far, as the form sends them.
func (p practicePage) Played() string { return strings.Join(p.Moves, "-") }

// Here is the address of this position.
func (p practicePage) Here() string { return p.Link("moves", p.Played()) }

// Toggles is the form that changes how the board is shown.
func (p practicePage) Toggles() toggles { return p.Board.toggles(p.Here()) }

// Announcement is the last move and the game's state, for a screen reader.
func (p practicePage) Announcement() string {
	if n := len(p.Moves); n > 0 {
		return p.Board.Side([2]domain.Mark{domain.O, domain.X}[n%2]) + " played " + p.Moves[n-1] + ". " + strings.TrimSpace(p.Status+". "+p.Board.ForbiddenNote)
	}
	return p.Status + "."
}

// Undo is the address of the position before the last move of a person.
func (p practicePage) Undo() string {
	ply := len(p.Moves) - 1
	if p.Versus != twoPlayers {
		ply -= ply % 2
	}
	return p.Link("moves", strings.Join(p.Moves[:ply], "-"))
}

// practice plays the moves in the address. If it refuses them, it shows an empty board and why.
func (s *Site) practice(v *visit) (practicePage, error) {
	variant, err := domain.ParseVariant(cmp.Or(v.Setting("try"), "3x3"))
	page := practicePage{Versus: cmp.Or(v.Setting("versus"), string(domain.LevelMedium)), Invite: v.GivenInvite()}
	var level domain.Level
	if page.Versus != twoPlayers && err == nil {
		level, err = domain.ParseLevel(page.Versus)
	}
	var position *domain.Board
	var moves []domain.Cell
	if err == nil {
		position, moves, err = s.playPractice(v, variant, level)
	}
	switch {
	case err == nil:
		v.remember(practiceFields)
	case wire.NewProblem(err).Status >= http.StatusInternalServerError:
		return page, err
	default:
		position, moves = domain.NewBoard(domain.DefaultVariant(), domain.X), nil
		page.Versus, page.Refusal = string(domain.LevelMedium), err.Error()
	}
	page.Board, page.Over = v.Display().newBoard(position, domain.X, moves, len(moves)), position.Over()
	if !page.Over {
		page.Board.Use, page.Board.Turn = toPlay, position.Next()
		page.Board.forbid(position)
	}
	for _, cell := range moves {
		page.Moves = append(page.Moves, params.CellName(cell, position.Variant()))
	}
	page.Status = page.status(position)
	return page, nil
}

// playPractice plays the earlier moves and the chosen cell. A click on a mark or a forbidden cell changes nothing.
func (s *Site) playPractice(v *visit, variant domain.Variant, level domain.Level) (*domain.Board, []domain.Cell, error) {
	moves, err := parseLine(v.c.Query("moves"), variant)
	if err != nil {
		return nil, nil, err
	}
	if cell, ok := params.ParseCell(v.c.Query("cell")); ok && !slices.Contains(moves, cell) && !forbiddenAfter(variant, moves, cell) {
		moves = append(moves, cell)
	}
	if len(moves)%2 == 0 { // The person moves first, so it is their turn.
		level = ""
	}
	return s.cfg.Parts.Practice.Play(v.ctx, variant, moves, level)
}

func forbiddenAfter(variant domain.Variant, moves []domain.Cell, cell domain.Cell) bool {
	position, err := study.PlayOut("move", variant, moves)
	return err == nil && variant.Contains(cell) && position.Foul(cell) != ""
}

func (p practicePage) status(position *domain.Board) string {
	switch winner := position.Winner(); {
	case p.Over && winner == "":
		return "A draw"
	case p.Versus == twoPlayers && p.Over:
		return p.Board.Side(winner) + " won"
	case p.Versus == twoPlayers:
		return p.Board.Side(position.Next()) + " to move"
	case winner == domain.X:
		return "You won"
	case winner == domain.O:
		return "The computer won"
	case len(p.Moves) == 0:
		return fmt.Sprintf("Your move: make %d in a row", position.Variant().WinLength)
	}
	return "Your turn"
}
