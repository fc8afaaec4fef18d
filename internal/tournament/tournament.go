// Package tournament runs tournaments. A tournament is a log of entries, pairings, results and
// rulings, and all that is shown of it follows from that log. The ending of one of its games
// only leaves a row behind, and the worker of any server then takes the tournament's next step.
//
// It may import domain, domain/game, internal/account, internal/extension, internal/limit,
// internal/live, internal/notice, internal/paging, internal/rating and its own package format.
package tournament

import (
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament/format"
)

// Format is how players are paired and ranked.
type Format string

// The formats.
const (
	RoundRobin Format = "round_robin"
	Swiss      Format = "swiss"
	Knockout   Format = "knockout"
	Arena      Format = "arena"
)

// Status is how far a tournament has come.
type Status string

// The statuses.
const (
	Open      Status = "open"
	Running   Status = "running"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// Entry says who may enter.
type Entry string

// With EntryOrganiser, only those enter whom an organiser names.
const (
	EntryOpen      Entry = "open"
	EntryOrganiser Entry = "organiser"
)

// Pace says when rounds start.
type Pace string

// With Auto, a round starts when the last has ended. AllAtOnce is for a round robin.
const (
	Auto      Pace = "auto"
	Manual    Pace = "manual"
	AllAtOnce Pace = "all_at_once"
)

// Forfeit says who did not play a pairing. It is "" if both did.
type Forfeit string

// The forfeits.
const (
	ForfeitFirst  Forfeit = "first"
	ForfeitSecond Forfeit = "second"
	ForfeitBoth   Forfeit = "both"
)

// Settings are what an organiser chooses. They are stored as JSON.
type Settings struct {
	Name   string `json:"name"`
	Format Format `json:"format"`
	// Club is the id of the club whose members may enter, or "".
	Club            string             `json:"-"`
	Entry           Entry              `json:"entry"`
	Game            domain.GameRequest `json:"game"`
	GamesPerPairing int                `json:"games_per_pairing"`
	// Rounds is 0 unless it was chosen. Tournament.TotalRounds is the number that is played.
	Rounds          int       `json:"rounds,omitzero"`
	DurationSeconds int       `json:"duration_seconds,omitzero"`
	StartsAt        time.Time `json:"starts_at,omitzero"`
	Pace            Pace      `json:"pace"`
	RoundSeconds    int       `json:"round_seconds,omitzero"`
	Holidays        bool      `json:"holidays"`
}

// Terms returns the board, the time and the rating of the games, with nobody seated.
func (s Settings) Terms() domain.Setup {
	terms, _ := s.Game.Between(domain.Player{}, domain.Player{}) // Settings hold only a valid request.
	return terms
}

// Tournament is what a list shows of one.
type Tournament struct {
	Key int32  // sequential, and never shown
	ID  string // random, and public
	Settings
	Creator domain.Player
	Progress
	CreatedAt time.Time
	// Winners share the first rank of a finished tournament.
	Winners []domain.Player
}

// Progress is the part of a Tournament that follows from its log. It is stored as JSON.
type Progress struct {
	Status Status `json:"status"`
	// Round is the latest that has started. It is 0 before the start, and 1 throughout an arena.
	Round int `json:"round"`
	// TotalRounds is fixed at the start. It is 0 in an arena.
	TotalRounds int `json:"total_rounds"`
	// Players counts those who have entered and not withdrawn.
	Players    int       `json:"players"`
	StartedAt  time.Time `json:"started_at,omitzero"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
	// EndsAt is when an arena's time is up. NextRoundAt is set with RoundSeconds.
	EndsAt      time.Time `json:"ends_at,omitzero"`
	NextRoundAt time.Time `json:"next_round_at,omitzero"`
	// PausedUntil is zero unless the tournament is paused.
	PausedUntil time.Time `json:"paused_until,omitzero"`
}

// Over reports whether the tournament is finished or cancelled.
func (p Progress) Over() bool { return p.Status == Finished || p.Status == Cancelled }

// Entrant is a player who has entered, or is invited to.
type Entrant struct {
	domain.Player
	// Seed counts from 1. Until the start it is 0, unless the organiser has set the seeds.
	Seed int
	// Rating is the one at the start, and until then the one at entry.
	Rating float64
	// Invited says that the player has yet to enter, and Removed that an organiser withdrew them.
	Invited, Absent, Withdrawn, Removed bool

	entered int // the row of the log
}

// Plays reports whether the player has entered and not withdrawn.
func (e Entrant) Plays() bool { return e.Key != 0 && !e.Invited && !e.Withdrawn }

// Pairing is the meeting of two players in a round, or a bye.
type Pairing struct {
	// ID counts a tournament's pairings from 1.
	ID, Round int
	// First moves first in the first game. Second is zero for a bye.
	First, Second domain.Player
	Games         []Game
	// Points are First's and Second's over the games, once the pairing is Decided.
	Points  [2]float64
	Decided bool
	Forfeit Forfeit
	// RuledBy is the organiser who set the result, if one did.
	RuledBy domain.Player

	// conceded says who plays no more of it, and closed that no more of it is played at all.
	conceded [2]bool
	closed   bool
	result   *format.Result
}

// Bye reports whether the pairing has only one player.
func (p Pairing) Bye() bool { return p.First.Key == 0 || p.Second.Key == 0 }

// Game is one game of a pairing.
type Game struct {
	ID   string
	Over bool
	Outcome

	// late says that the game gives nothing, since it outlasted its pairing or its arena.
	late bool
}

// Outcome is how a game ended. Each pair is for the pairing's First and Second. It is stored as JSON.
type Outcome struct {
	// Points are 1, ½ or 0, and both 0 for a game that gives nothing.
	Points [2]float64 `json:"points"`
	// Played says that the game has a result of its own, and Void that it was voided or called off.
	Played bool `json:"played,omitzero"`
	Void   bool `json:"void,omitzero"`
	// Moved says who made a move, and Failed who aborted the game by resigning or not moving.
	Moved   [2]bool   `json:"moved"`
	Failed  [2]bool   `json:"failed"`
	EndedAt time.Time `json:"ended_at"`
}

// Standing is a player's line of the standings.
type Standing struct {
	Rank int
	Entrant
	Points float64
	// Tally counts games.
	domain.Tally
	// TieBreaks are in the order in which they apply.
	TieBreaks []TieBreak
}

// TieBreak is a value that orders players with equal points, and the sum behind it.
type TieBreak struct {
	Name  string
	Value float64
	Terms []Term
}

// Term is what one round adds to a tie-break.
type Term struct {
	Round int
	// Opponent is zero for a round without one.
	Opponent domain.Player
	Value    float64
	// Cut says that the term is left out of the sum.
	Cut bool
}

// Filter chooses tournaments. An empty field matches all.
type Filter struct {
	// Club is an id. Player and Winner are names.
	Club, Player, Winner string
	Status               Status
}

// Request asks for a tournament, or for a change of its settings. A nil field stays as it is,
// or has its default. A field that may be absent is cleared by a pointer to its zero value.
type Request struct {
	Name, Format, Club, Entry, Pace                        *string
	Game                                                   *domain.GameRequest
	GamesPerPairing, Rounds, DurationSeconds, RoundSeconds *int
	StartsAt                                               *time.Time
	Holidays                                               *bool
	// Seeds names entrants in order. The others follow by rating. It is only for a change.
	Seeds []string
	// IdempotencyKey makes the same caller's repeat of a creation return the same tournament.
	IdempotencyKey string
}
