package wire

import (
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// Sides holds a text for each mark.
type Sides = PerSide[Text]

// Game is a game at one point of its log.
type Game struct {
	ID           string        `json:"id"`
	Player1      domain.Mark   `json:"player1"`
	Player2      domain.Mark   `json:"player2"`
	Board        [][]string    `json:"board,omitempty"`
	NextTurn     Text          `json:"next_turn"`
	Winner       Text          `json:"winner"`
	Players      Sides         `json:"players"`
	PlayerIDs    Sides         `json:"player_ids"`
	ImportedBy   Text          `json:"imported_by"`
	Rows         int           `json:"rows"`
	Cols         int           `json:"cols"`
	WinLength    int           `json:"win_length"`
	Rule         domain.Rule   `json:"rule"`
	Rated        bool          `json:"rated"`
	Level        Text          `json:"level"`
	OpeningPlies int           `json:"opening_plies"`
	Ply          int           `json:"ply"`
	Seq          int           `json:"seq"`
	Status       domain.Status `json:"status"`
	Ending       Text          `json:"ending"`
	Message      Text          `json:"message"`
	WinningLine  [][2]int      `json:"winning_line"`
	DrawOffer    Text          `json:"draw_offer"`
	TimeLimit    *int          `json:"move_time_limit_seconds"`
	Deadline     Time          `json:"deadline"`
	CreatedAt    Time          `json:"created_at"`
	UpdatedAt    Time          `json:"updated_at"`
	FinishedAt   Time          `json:"finished_at"`
	Invited      Text          `json:"invited"`
	Clock        *Clock        `json:"clock"`
	PausedUntil  PerSide[Time] `json:"paused_until"`
	Holidays     bool          `json:"holidays"`
	TournamentID Text          `json:"tournament_id"`
	OpeningRule  Text          `json:"opening_rule"`
	Phase        Text          `json:"phase"`
	Forbidden    [][2]int      `json:"forbidden"`
}

// PerSide holds a value for each mark.
type PerSide[T Text | Time | int64] struct {
	X T `json:"X"`
	O T `json:"O"`
}

// Of returns a side's value.
func (p PerSide[T]) Of(side domain.Mark) T {
	if side == domain.X {
		return p.X
	}
	return p.O
}

// Clock is a game's clock, and each side's bank when the present turn began.
type Clock struct {
	Initial   int            `json:"initial_seconds"`
	Increment int            `json:"increment_seconds"`
	Max       *int           `json:"max_seconds"`
	Remaining PerSide[int64] `json:"remaining_ms"`
}

func newClock(g *domain.Game) *Clock {
	if g.Clock.Initial == 0 {
		return nil
	}
	return &Clock{
		Initial: int(g.Clock.Initial / time.Second), Increment: int(g.Clock.Increment / time.Second), Max: secondsOrNull(g.Clock.Max),
		Remaining: PerSide[int64]{g.Remaining(domain.X).Milliseconds(), g.Remaining(domain.O).Milliseconds()},
	}
}

func secondsOrNull(d time.Duration) *int {
	if d == 0 {
		return nil
	}
	return new(int(d / time.Second))
}

// NewGame returns a game with its board.
func NewGame(g *domain.Game) Game {
	game := NewSummary(g)
	game.Board = g.Board.Grid()
	return game
}

// NewSummary returns a game without its board, as lists have it.
func NewSummary(g *domain.Game) Game {
	x, o := g.Seat(domain.X), g.Seat(domain.O)
	game := Game{
		ID: g.ID, Player1: g.First, Player2: g.First.Other(), NextTurn: Text(g.NextTurn()), Winner: Text(g.Winner),
		Players: Sides{Text(x.Name), Text(o.Name)}, PlayerIDs: Sides{Text(x.ID), Text(o.ID)},
		Rows: g.Variant.Rows, Cols: g.Variant.Cols, WinLength: g.Variant.WinLength, Rule: g.Variant.Rule,
		Rated: g.Rated, Level: Text(g.Level), OpeningPlies: g.OpeningPlies, Ply: g.Board.Ply(), Seq: g.Seq,
		Status: g.Status, Ending: Text(g.Ending), Message: Text(g.Message()), DrawOffer: Text(g.DrawOffer),
		Deadline: Time{g.Deadline()}, CreatedAt: Time{g.CreatedAt}, UpdatedAt: Time{g.UpdatedAt}, FinishedAt: Time{g.FinishedAt},
		TimeLimit: secondsOrNull(g.TimeLimit), Clock: newClock(g), Invited: Text(g.Challenged().Name), Holidays: g.Holidays(),
		PausedUntil: PerSide[Time]{Time{g.PausedUntil(domain.X)}, Time{g.PausedUntil(domain.O)}}, TournamentID: Text(g.TournamentID),
		OpeningRule: Text(g.OpeningRule), Phase: Text(g.Phase()), Forbidden: Forbidden(g.Forbidden()),
	}
	if g.Imported {
		game.ImportedBy = Text(g.Creator.Name)
	}
	if g.Ending == domain.EndingLine {
		game.WinningLine = Map(g.Board.Line(), Pair)
	}
	return game
}

// Pair writes a cell as [row, col].
func Pair(c domain.Cell) [2]int { return [2]int{c.Row, c.Col} }

// Forbidden writes forbidden cells as pairs. The result is never null.
func Forbidden(cells []domain.ForbiddenCell) [][2]int {
	return Map(cells, func(f domain.ForbiddenCell) [2]int { return Pair(f.Cell) })
}

// Move is a row of a game's log.
type Move struct {
	Seq    int         `json:"seq"`
	Kind   domain.Kind `json:"kind"`
	Player Text        `json:"player"`
	At     Time        `json:"at"`
	Ply    int         `json:"ply,omitempty"`
	Row    *int        `json:"row,omitempty"`
	Col    *int        `json:"col,omitempty"`
	Until  Time        `json:"until,omitzero"`
	// ByTournament tells a tournament's pause from the operator's.
	ByTournament bool `json:"by_tournament,omitzero"`
}

// NewMove returns the row with the given sequence number, after which ply marks
// are on the board.
func NewMove(e domain.Entry, seq, ply int) Move {
	move := Move{Seq: seq, Kind: e.Kind, Player: Text(e.Mark), At: Time{e.At}, Until: Time{e.Until}, ByTournament: e.ByTournament}
	if e.Kind == domain.KindPlace {
		move.Ply, move.Row, move.Col = ply, &e.Cell.Row, &e.Cell.Col
	}
	return move
}

// NewLog returns a record's whole log.
func NewLog(r *domain.Record) []Move {
	log := make([]Move, len(r.Log))
	ply := 0
	for i, entry := range r.Log {
		if entry.Kind == domain.KindPlace {
			ply++
		}
		log[i] = NewMove(entry, i+1, ply)
	}
	return log
}

// Event is a row of the log, and the game just after it.
type Event struct {
	Move Move `json:"move"`
	Game Game `json:"game"`
}
