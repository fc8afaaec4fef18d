package game

import (
	"fmt"
	"time"
)

// Kind is what a row of the log records.
type Kind string

// The kinds of log row. An entry's Mark is the side that acted; for a timeout or
// a forfeit it is the loser, for a decision the winner (none for a draw), and a
// void has none. A pause has the side that is on holiday, or none if it stops both. A
// challenge that is declined or lapses ends with a resign or a timeout of its free seat.
// A place row has the mark that it placed, and a swap the side that its player left.
const (
	KindPlace       Kind = "place"
	KindJoin        Kind = "join"
	KindResign      Kind = "resign"
	KindTimeout     Kind = "timeout"
	KindDrawOffer   Kind = "draw_offer"
	KindDrawAccept  Kind = "draw_accept"
	KindDrawDecline Kind = "draw_decline"
	KindForfeit     Kind = "forfeit"
	KindDecision    Kind = "decision"
	KindVoid        Kind = "void"
	KindPause       Kind = "pause"
	KindSwap        Kind = "swap"
)

// Entry is one row of a game's log.
type Entry struct {
	Kind  Kind
	Mark  Mark
	Cell  Cell // for KindPlace only
	At    time.Time
	Until time.Time // for KindPause only
	// ByTournament says that a pause of both sides is the tournament's, and not the operator's.
	ByTournament bool
	// stone says that the mark is one of several that a side places at once. It is not stored.
	stone bool
}

// Setup is what a game is created with.
type Setup struct {
	Key     int64  // sequential, and never shown
	ID      string // random, and public
	Variant Variant
	First   Mark
	// X and O are zero while a seat is free. In an imported game they are
	// labels: a Name and nothing else.
	X, O Player
	// FreeSeat is the seat that the creator left for anyone to take, if any.
	FreeSeat  Mark
	Rated     bool
	TimeLimit time.Duration // for each move; 0 is none
	Level     Level         // the computer's; "" between people
	// OpeningPlies counts the marks that neither side had to play.
	OpeningPlies int
	Creator      Player
	Imported     bool
	CreatedAt    time.Time

	// Clock is the other way to time a game, instead of TimeLimit.
	Clock Clock
	// Invited, unless zero, is the only player who may take the free seat.
	Invited Player
	// Unlisted keeps the game out of lists while it waits. Seek lets other seeks join it.
	Unlisted, Seek bool
	// Wished is as the store had it when the game was read, like the players' names.
	Wished Pauses

	// TournamentID is the public id of the tournament that paired the players, if one did.
	TournamentID string
	// NoHolidays says that the players' holidays do not stop the time, however slow the game is.
	NoHolidays bool

	OpeningRule OpeningRule
}

// Record is all that is stored of a game. Log[i] has the sequence number i+1.
type Record struct {
	Setup
	Log []Entry
	// FinishedAt is the game's place in the order of endings; zero while it lasts.
	FinishedAt time.Time
}

// Replay returns the game after the whole log. If a row breaks the rules, it
// returns the game before that row, and the error.
func Replay(r *Record) (*Game, error) { return ReplayTo(r, len(r.Log)) }

// ReplayTo returns the game after the first seq rows of the log.
func ReplayTo(r *Record, seq int) (*Game, error) {
	g := New(r.Setup)
	for g.Seq < seq {
		if err := g.Advance(r); err != nil {
			return g, err
		}
	}
	g.closeImport(r)
	return g, nil
}

// Advance applies the record's next row to a game that was replayed from it.
func (g *Game) Advance(r *Record) error {
	entry := r.Log[g.Seq]
	entry.stone = g.isStone(r.Log[g.Seq:])
	if err := g.Apply(entry); err != nil {
		return fmt.Errorf("row %d of the log: %w", g.Seq+1, err)
	}
	g.Date(entry.Kind, Stamp{At: entry.At, FinishedAt: r.FinishedAt})
	g.closeImport(r)
	return nil
}

// closeImport aborts an imported game whose record stops early.
func (g *Game) closeImport(r *Record) {
	if !g.Imported || g.Over() || g.Seq < len(r.Log) {
		return
	}
	g.abort("")
	if g.FinishedAt = r.FinishedAt; g.FinishedAt.IsZero() {
		g.FinishedAt = g.UpdatedAt
	}
}

// SeqAtPly returns the length of the log just after the given mark was placed,
// and false if there is no such ply. Ply 0 is the start.
func (r *Record) SeqAtPly(ply int) (int, bool) {
	seq := 0
	for ; ply > 0 && seq < len(r.Log); seq++ {
		if r.Log[seq].Kind == KindPlace {
			ply--
		}
	}
	return seq, ply == 0
}

// Moves returns the marked cells in the order in which they were played.
func (r *Record) Moves() []Cell {
	moves := make([]Cell, 0, len(r.Log))
	for _, entry := range r.Log {
		if entry.Kind == KindPlace {
			moves = append(moves, entry.Cell)
		}
	}
	return moves
}
