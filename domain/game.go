package domain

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
	Setup
	Board      *Board
	Seq        int // rows of the log so far
	Status     Status
	Ending     Ending
	Winner     Mark
	DrawOffer  Mark
	UpdatedAt  time.Time // of the last row, or of creation
	FinishedAt time.Time

	last       Entry
	turnBegan  time.Time
	seated     bool // both seats were taken
	drawOffers [2]int
}

func newGame(setup Setup) *Game {
	g := &Game{
		Setup:     setup,
		Board:     NewBoard(setup.Variant, setup.First),
		Status:    Waiting,
		UpdatedAt: setup.CreatedAt,
		turnBegan: setup.CreatedAt,
	}
	if setup.FreeSeat == "" {
		g.Status, g.seated = Active, true
	}
	return g
}

func (g *Game) clone() *Game {
	clone := *g
	clone.Board = g.Board.Clone()
	return &clone
}

// Over reports whether the game is finished or aborted.
func (g *Game) Over() bool { return g.Status == Finished || g.Status == Aborted }

// Counts reports whether the game belongs in ratings and tables.
func (g *Game) Counts() bool { return g.Rated && g.Status == Finished }

// NextTurn returns the side to move, or "" once the game is over.
func (g *Game) NextTurn() Mark {
	if g.Over() {
		return ""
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

// Deadline returns when the side to move runs out of time, or the zero time.
func (g *Game) Deadline() time.Time {
	if g.Status != Active || g.TimeLimit == 0 {
		return time.Time{}
	}
	return g.turnBegan.Add(g.TimeLimit)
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

// Result is how a finished game went for one side.
type Result string

// The results.
const (
	Win  Result = "win"
	Draw Result = "draw"
	Loss Result = "loss"
)

// ResultOf returns a side's result in a finished game with the given winner.
func ResultOf(mark, winner Mark) Result {
	switch winner {
	case "":
		return Draw
	case mark:
		return Win
	}
	return Loss
}
