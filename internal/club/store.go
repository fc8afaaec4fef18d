package club

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/audit"
)

// Store keeps clubs. It finds no deleted club, and answers not_found for none.
type Store interface {
	audit.Store

	// Found stores a club, or finds the one under its Once key, and returns that club's id and
	// Request. The id is "" if the founder has so many clubs already.
	Found(ctx context.Context, club NewClub, most int) (id string, request account.Digest, err error)
	Club(ctx context.Context, id string, caller int32) (Club, error)
	// ByCode returns the id of the club with a join code.
	ByCode(ctx context.Context, code string) (string, error)
	ClubsOf(ctx context.Context, player int32) ([]Club, error)
	// Clubs returns all clubs from a key on, in the order of their keys.
	Clubs(ctx context.Context, caller, from int32, limit int) ([]Club, error)
	// DeletedBy reports whether a player deleted the club with this id.
	DeletedBy(ctx context.Context, id string, player int32) (bool, error)
	// Members returns a club's members by name, with the real names that the caller may see: those
	// of this club if they may organise it, or else of the club that made the account, if they may organise that.
	Members(ctx context.Context, club, caller int32) ([]Member, error)
	// Pupils returns those of the players whose accounts were made by a club that the caller may organise.
	Pupils(ctx context.Context, caller int32, players []int32) ([]int32, error)
	// Owners returns the players who have or once had the names with these keys, by key.
	Owners(ctx context.Context, keys []string) (map[string]int32, error)

	// Change locks a club, and commits all that decide puts in the Change, or nothing. It
	// returns game.ErrConflict if one of its names is taken.
	Change(ctx context.Context, id string, caller game.Player, decide func(State, *Change) error) error
}

// NewClub is a club to store.
type NewClub struct {
	ID, Name, JoinCode string
	Founder            game.Player
	// Once admits one club, and Request tells a repeat under it from another request.
	Once, Request account.Digest
}

// State is a locked club as the caller sees it, but always with its join code.
type State struct {
	Club
	Roll []Member
	// Removed says that an organiser has removed the caller, and Clubs counts those that the caller is in.
	Removed bool
	Clubs   int
}

func (s State) member(player game.Player) (Member, bool) {
	i := slices.IndexFunc(s.Roll, func(m Member) bool { return m.Key == player.Key })
	if i < 0 {
		return Member{}, false
	}
	return s.Roll[i], true
}

// Change is what to write to a club.
type Change struct {
	// Club has a new name and join code.
	Club   *Club
	Delete bool
	// Add makes members of players.
	Add []int32
	// Role, RealName and Name change the member Subject, where they are set.
	Subject  int32
	Role     Role
	RealName *string
	Name     *account.Name
	// Remove ends the Subject's membership, and with Bar they cannot join again. If the
	// club made their account, it becomes an ordinary one with no real name in any club.
	Remove, Bar bool
	// Accounts are managed accounts to make.
	Accounts []NewAccount
	// Passwords holds new hashes by player. Their tokens are revoked.
	Passwords map[int32]string
	// Acts get their club and their actor from the store.
	Acts []audit.Act
}

func (c *Change) record(action string, player game.Player, detail string) {
	c.Acts = append(c.Acts, audit.Act{Action: action, Player: player, Detail: detail})
}

// NewAccount is a managed account to store.
type NewAccount struct {
	ID                     string
	Name                   account.Name
	RealName, PasswordHash string
}
