package domain

import (
	"context"
	"errors"
	"time"
)

// GameStore keeps games and their logs. A write is durable when it returns nil.
type GameStore interface {
	// CreateGame stores a game. It returns ErrConflict if its Once key is used,
	// or if its Recalled player cannot play.
	CreateGame(ctx context.Context, game NewGame) (key int64, stamp Stamp, err error)
	// GameByOnce returns the id and Request digest of the game with that Once key.
	GameByOnce(ctx context.Context, once Digest) (id string, request uint64, err error)
	// LoadGame returns a record, and the store's time when it was read.
	LoadGame(ctx context.Context, id string) (*Record, time.Time, error)
	// Append adds all of a change's rows or none. It returns ErrConflict if the
	// log is no longer where Before had it, or if Before's deadline had passed
	// when the change was Received. Without that time, the deadline is judged as of now.
	Append(ctx context.Context, change Change) (Stamp, error)
	// Confirm returns once all that was read so far is as durable as a new write.
	Confirm(ctx context.Context) error
	// ListGames returns matching records, newest first.
	ListGames(ctx context.Context, query GameQuery) ([]*Record, error)
}

// Change is rows to add to a log, with the game before and after them.
type Change struct {
	Before *Game
	// After has no new times yet.
	After *Game
	// Entries are dated by the store, but for a timeout or a pause: those have their times.
	Entries []Entry
	// Received, unless zero, is when the request for the rows arrived, by this process's
	// clock. In a timed game, that is when they are dated, however long their commit takes.
	Received time.Time
}

// ErrTooManyUnanswered is a store's answer when NewGame.MaxUnanswered is reached.
var ErrTooManyUnanswered = errors.New("too many unanswered games")

// NewGame is a game to store, with the rows that it starts with.
type NewGame struct {
	// Game is the state after Log, with no key and no times yet.
	Game *Game
	Log  []Entry
	// Once, unless zero, admits only one game under this key.
	Once Digest
	// Request tells a repeat under Once from another request.
	Request uint64
	// MaxUnanswered, unless 0, is how many of the creator's games may wait for
	// this opponent to take them up. Against the computer, every unfinished game counts.
	MaxUnanswered int
	// Recalled, unless "", is the id of an account that must exist, and be neither banned
	// nor deleted. Service never sets it: it is kept for programs that call a store directly.
	Recalled string
}

// DeadlineStore keeps, for each unfinished game that may end by itself, a time
// at which to check it. A move does not touch that time, so it is often early,
// and never late.
type DeadlineStore interface {
	// DueGames returns the games whose check is due, earliest first, and the
	// store's time just before they were read.
	DueGames(ctx context.Context, limit int) ([]DueGame, time.Time, error)
	// Postpone moves each check that is still at its old time, and counts them.
	Postpone(ctx context.Context, checks []Postponement) (int, error)
}

// DueGame is a game to check.
type DueGame struct {
	Record  *Record
	CheckAt time.Time
}

// Postponement moves a game's check. A zero To ends the checks.
type Postponement struct {
	Game     int64
	From, To time.Time
}

// VoidStore takes finished games out of every table. It appends a void row to
// each, rates all later games anew, and counts the games that it voided.
type VoidStore interface {
	VoidGame(ctx context.Context, game int64) (int, error)
	VoidGamesOf(ctx context.Context, player int32) (int, error)
}
