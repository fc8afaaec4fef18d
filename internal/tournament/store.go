package tournament

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
)

// Store keeps tournaments. A write is durable when it returns nil.
type Store interface {
	// Create stores a tournament with the first row of its log, and returns its id. That is
	// another's if the Once key is used, and "" if the creator has no room for one more.
	Create(ctx context.Context, n Draft) (id string, request uint64, err error)
	// Heads tells how far these tournaments have come. It leaves out those that do not exist.
	Heads(ctx context.Context, ids []string) ([]Head, error)
	// Read returns what has happened since a known point.
	Read(ctx context.Context, id string, known Known) (News, error)
	// Due returns tournaments that have a step to take.
	Due(ctx context.Context) ([]string, error)
	// Step calls run in a transaction that holds a tournament. Unless it is told to wait, it does
	// nothing if another transaction holds it.
	Step(ctx context.Context, id string, wait bool, run func(context.Context, Tx) error) error
	// Attend keeps each of the players present in the tournament at the same index, for so long.
	Attend(ctx context.Context, tournaments, players []int32, life time.Duration) error
	// List returns the tournaments that match, newest first.
	List(ctx context.Context, q Query) ([]Tournament, error)
	// Rights tells what a player is to the server, and to a club unless its id is "".
	Rights(ctx context.Context, player int32, club string) (Rights, error)
	// Members returns those of a club who are not banned.
	Members(ctx context.Context, club string) ([]Member, error)
}

// Tx is a transaction that holds one tournament.
type Tx interface {
	// Take removes the rows that wait for the tournament, and returns what they tell of.
	Take(ctx context.Context) (Taken, error)
	Read(ctx context.Context, known Known) (News, error)
	// Ratings returns those that the players have in a variant.
	Ratings(ctx context.Context, players []int32, variant domain.Variant) (map[int32]float64, error)
	// Present returns the players who hold the tournament's events open on any server.
	Present(ctx context.Context) ([]int32, error)
	Save(ctx context.Context, change Change) error
}

// Draft is a tournament to store.
type Draft struct {
	ID, Club string
	Row      Row
	// Once, unless zero, admits only one tournament. Request tells a repeat from another request.
	Once    domain.Digest
	Request uint64
	// MaxUnfinished is how many the creator may have, with this one.
	MaxUnfinished int
}

// Head is how far a tournament has come.
type Head struct {
	ID      string
	Version int64
	// Due says that it has a step to take.
	Due bool
}

// Known is what a reader has already.
type Known struct {
	// Seq and At are those of the last row. If the log has no such row, it is read from its start.
	Seq int
	At  time.Time
	// People are the accounts to read again.
	People []int32
}

// News is a tournament's own row, and the rows of its log after a known point.
type News struct {
	Key, Creator int32
	ID, Club     string
	CreatedAt    time.Time
	Version      int64
	// After is the number of rows that come before Rows.
	After int
	Rows  []Row
	// People are the known accounts, the creator, and those that the Rows name.
	People []domain.Player
}

// Taken is what waited for a tournament's next step.
type Taken struct {
	Now     time.Time
	Version int64
	// Games have ended or were voided, in the order of their endings.
	Games []*domain.Record
	// People says that an account was renamed, banned or deleted.
	People bool
}

// Change is all that one step stores.
type Change struct {
	// Rows follow the first After rows of the log.
	After int
	Rows  []Row
	// Summary is nil if nothing has changed.
	Summary *Summary
	Games   []domain.NewGame
	Notices []notice.Event
	// Acts are for the record of who did what.
	Acts []Act
	// Pause, unless nil, is the new wish that the games' time stand still.
	Pause *Pause
	// DueAt is when the next step must be taken at the latest, or zero.
	DueAt time.Time
}

// Pause is a wish that time stand still. SetAt is when Until was last set.
type Pause struct{ From, SetAt, Until time.Time }

// Act is something that an organiser did.
type Act struct {
	Actor, Player int32
	Name, Detail  string
}

// Summary is what is stored beside a log for lists and SQL, and can be rebuilt from it.
type Summary struct {
	Settings Settings
	Progress Progress
	// Places is nil if they have not changed.
	Places []Place
}

// Place is one player's part in a tournament. Rank and Points are set once it is finished.
type Place struct {
	Player int32 `json:"player_id"`
	// Listed says that the player is in the standings, or has an invitation.
	Listed bool     `json:"listed"`
	Rank   int      `json:"rank,omitzero"`
	Points *float64 `json:"points,omitzero"`
	Won    bool     `json:"won"`
}

// Query is a Filter with its names looked up.
type Query struct {
	Club           string
	Player, Winner int32
	Status         Status
	// From, unless 0, is the key of the first tournament.
	From  int32
	Limit int
}

// Rights are what a player is to the server and to a club.
type Rights struct {
	ClubExists, Member, Organiser, Admin, Managed bool
	// Now is the store's time.
	Now time.Time
}

// Member is a player in a club.
type Member struct {
	domain.Player
	Organiser bool
}
