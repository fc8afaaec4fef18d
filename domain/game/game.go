package game

import "time"

// Status is how far a game has come.
type Status string

// An aborted game has no result and counts nowhere.
const (
	Waiting  Status = "waiting"
	Active   Status = "active"
	Finished Status = "finished"
	Aborted  Status = "aborted"
)

// Ending is how a game ended.
type Ending string

// The endings. A game that was given up before both sides moved has none.
const (
	EndingLine        Ending = "line"
	EndingBoardFull   Ending = "board_full"
	EndingResignation Ending = "resignation"
	EndingTimeout     Ending = "timeout"
	EndingAgreement   Ending = "agreement"
	EndingForfeit     Ending = "forfeit"
	EndingDecision    Ending = "decision"
	EndingVoid        Ending = "void"
)

// Level is the strength of the computer opponent.
type Level string

// The levels, weakest first.
const (
	LevelRandom Level = "random"
	LevelEasy   Level = "easy"
	LevelMedium Level = "medium"
	LevelHard   Level = "hard"
)

// Game is a game after some rows of its log. Games that a Service returns are
// shared: read them, and do not change them.
type Game struct {
	// Setup has the present seats, which a swap changes. Created has those of the record.
	Setup
	Board      *Board
	Seq        int // rows of the log so far
	Status     Status
	Ending     Ending
	Winner     Mark
	DrawOffer  Mark
	UpdatedAt  time.Time // of the last row, or of creation
	FinishedAt time.Time

	seated     bool // both seats were taken
	drawOffers [2]int
	phase      Phase
	swapped    bool

	turn            turn
	banks           [2]time.Duration
	holidays        [2]logged
	operatorPause   logged
	tournamentPause logged
}

// New returns a game with an empty log.
func New(setup Setup) *Game {
	g := &Game{
		Setup:     setup,
		Board:     NewBoard(setup.Variant, setup.First),
		Status:    Waiting,
		UpdatedAt: setup.CreatedAt,
		turn:      turn{began: setup.CreatedAt},
		banks:     [2]time.Duration{setup.Clock.Initial, setup.Clock.Initial},
	}
	if setup.FreeSeat == "" {
		g.Status, g.seated, g.turn.side = Active, true, setup.First
	}
	if setup.OpeningRule == Swap2 {
		g.phase = PhaseOpening
	}
	return g
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	clone := *g
	clone.Board = g.Board.Clone()
	return &clone
}

// Over reports whether the game is finished or aborted.
func (g *Game) Over() bool { return g.Status == Finished || g.Status == Aborted }

// Seated reports whether both seats were taken.
func (g *Game) Seated() bool { return g.seated }

// Challenged returns the player for whom the free seat is kept, until they have taken it.
func (g *Game) Challenged() Player {
	if g.seated {
		return Player{}
	}
	return g.Invited
}

// Begun reports whether both sides have made a move of their own. Until then,
// giving up or running out of time aborts the game, and nobody loses.
func (g *Game) Begun() bool {
	if g.OpeningRule == Swap2 {
		return g.phase != PhaseOpening && g.phase != PhaseChoice
	}
	return g.Board.Ply() >= g.OpeningPlies+2
}

// HasMoved reports whether the person who now plays a side has made a move, placed stones or swapped.
func (g *Game) HasMoved(side Mark) bool {
	starts := (side == g.First) == (g.OpeningPlies%2 == 0) // Seats change only once the game has begun.
	return g.Begun() || starts && g.Board.Ply() > g.OpeningPlies
}

// Counts reports whether the game belongs in ratings and tables.
func (g *Game) Counts() bool { return g.Rated && g.Status == Finished }

// NextTurn returns the side to move, or "" once the game is over.
func (g *Game) NextTurn() Mark {
	switch {
	case g.Over():
		return ""
	case g.phase == PhaseOpening:
		return g.First
	case g.phase == PhaseChoice:
		return g.First.Other()
	}
	return g.Board.Next()
}

// Message announces a finished game's result, and is "" for any other.
func (g *Game) Message() string {
	if g.Status != Finished {
		return ""
	}
	return ResultMessage(string(g.Winner))
}

// Seat returns who plays a side at this point of the game; zero if nobody does.
func (g *Game) Seat(mark Mark) Player {
	switch {
	case mark == g.FreeSeat && !g.seated:
		return Player{}
	case mark == X:
		return g.X
	}
	return g.O
}

// MarkOf returns the side that an account plays, or "".
func (g *Game) MarkOf(p Player) Mark {
	for _, mark := range [...]Mark{X, O} {
		if p.Key != 0 && g.Seat(mark).Key == p.Key {
			return mark
		}
	}
	return ""
}
