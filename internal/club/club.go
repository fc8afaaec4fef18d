// Package club keeps clubs and classes: their members, the accounts that they make for
// pupils, their own table, and the log of what their organisers did.
//
// A method that takes a club's id answers not_found if there is no such club, unauthorized
// to a visitor, and forbidden to a caller who lacks the role that it names. An admin has
// every role in every club.
//
// It may import domain/game, internal/account, internal/audit, internal/leaderboard,
// internal/paging and internal/roster.
package club

import (
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/audit"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/roster"
)

// The limits. Lengths are in characters.
const (
	MaxNameLength     = 80
	MaxRealNameLength = roster.MaxNameLength
	MaxMembers        = 1000
	// MaxClubs is how many clubs a player may be in, and how many that they founded may exist.
	MaxClubs = 100
	// MaxCards is how many passwords one request may make.
	MaxCards = 300

	maxIdempotencyKey = 255
)

// Club is a club as one caller sees it.
type Club struct {
	Key  int32 // sequential, and never shown
	ID   string
	Name string
	// JoinCode is "" if nobody can join, or if the caller may not organise.
	JoinCode  string
	CreatedAt time.Time
	Members   int
	// Invites says that an admin founded it, so that its rosters and its join code stand in for the invite code.
	Invites bool
	// Role is the caller's, and "" if they are no member. Admin says that they are an admin.
	Role  Role
	Admin bool
}

// MayOrganise reports whether the caller may act as the club's organiser.
func (c Club) MayOrganise() bool { return c.Role == Organiser || c.Admin }

// MaySee reports whether the caller may see the club's members and its table.
func (c Club) MaySee() bool { return c.Role != "" || c.Admin }

func (c Club) shown() Club {
	if !c.MayOrganise() {
		c.JoinCode = ""
	}
	return c
}

// Service is all that can be done in clubs. It is safe for concurrent use.
type Service struct {
	Store    Store
	Accounts *account.Service
	Tables   *leaderboard.Service
	// AdminsOnly says that only admins may found a club.
	AdminsOnly bool
}

var (
	errNoClub       = game.Errorf(game.CodeNotFound, "There is no club with that id.")
	errVisitor      = game.Errorf(game.CodeUnauthorized, "Only a club's members may see this. Log in first.")
	errNotMember    = game.Errorf(game.CodeForbidden, "Only the club's members may see this.")
	errNotOrganiser = game.Errorf(game.CodeForbidden, "Only the club's organisers may do this.")
)

// Lookup returns a club with the caller's role in it, and refuses nobody. Its name is as
// public as its tournaments are.
func (s Service) Lookup(ctx context.Context, caller game.Player, id string) (Club, error) {
	if id = strings.ToLower(id); !account.ValidID(id) {
		return Club{}, errNoClub
	}
	c, err := s.Store.Club(ctx, id, caller.Key)
	if game.CodeOf(err) == game.CodeNotFound {
		err = errNoClub
	}
	return c.shown(), err
}

// Club returns a club to one of its members.
func (s Service) Club(ctx context.Context, caller game.Player, id string) (Club, error) {
	if caller.Key == 0 {
		return Club{}, errVisitor
	}
	c, err := s.Lookup(ctx, caller, id)
	if err == nil && !c.MaySee() {
		return Club{}, errNotMember
	}
	return c, err
}

// Organised returns a club to one of its organisers.
func (s Service) Organised(ctx context.Context, caller game.Player, id string) (Club, error) {
	c, err := s.Lookup(ctx, caller, id)
	if err == nil && !c.MayOrganise() {
		return Club{}, errNotOrganiser
	}
	return c, err
}

// Mine returns the caller's clubs, by name.
func (s Service) Mine(ctx context.Context, caller game.Player) ([]Club, error) {
	clubs, err := s.Store.ClubsOf(ctx, caller.Key)
	for i := range clubs {
		clubs[i] = clubs[i].shown()
	}
	return clubs, err
}

// All lists every club to an admin, oldest first.
func (s Service) All(ctx context.Context, caller game.Player, page paging.Request) (none paging.Page[Club], err error) {
	const list = "clubs"
	role, err := s.Accounts.Role(ctx, caller)
	if err != nil {
		return none, err
	}
	if !role.Admin {
		return none, game.Errorf(game.CodeForbidden, "Only an admin may list all clubs.")
	}
	size, start, err := paging.Resolve(list, page)
	if err != nil {
		return none, err
	}
	var from int32
	if start != nil {
		from = int32(start.Key)
	}
	clubs, err := s.Store.Clubs(ctx, caller.Key, from, size+1)
	return paging.Cut(list, clubs, size, func(c Club) paging.Position { return paging.Position{Key: int64(c.Key)} }), err
}

// MayFound refuses a caller who may not found a club.
func (s Service) MayFound(ctx context.Context, caller game.Player) error {
	role, err := s.Accounts.Role(ctx, caller)
	switch {
	case err != nil:
		return err
	case role.Managed:
		return account.ManagedCannot("found a club")
	case s.AdminsOnly && !role.Admin:
		return game.Errorf(game.CodeForbidden, "On this server only admins may found a club. Ask whoever runs it.")
	}
	return nil
}

// Found makes a club with the caller as its organiser. It reports false if the request repeats
// an earlier one with that idempotency key, and then returns that club.
func (s Service) Found(ctx context.Context, caller game.Player, name, idempotencyKey string) (Club, bool, error) {
	name, err := parseClubName(name)
	if err != nil {
		return Club{}, false, err
	}
	if len(idempotencyKey) > maxIdempotencyKey {
		return Club{}, false, game.Errorf(game.CodeInvalidValue, "Idempotency-Key must have at most %d bytes.", maxIdempotencyKey)
	}
	if err := s.MayFound(ctx, caller); err != nil {
		return Club{}, false, err
	}
	draft := NewClub{ID: account.NewID(), Name: name, JoinCode: newJoinCode(), Founder: caller, Request: account.DigestOf(name)}
	draft.Once = account.DigestOf("club", caller.ID, idempotencyKey)
	if idempotencyKey == "" {
		draft.Once = account.DigestOf(draft.ID)
	}
	id, request, err := s.Store.Found(ctx, draft, MaxClubs)
	switch {
	case err != nil:
		return Club{}, false, err
	case id == "":
		return Club{}, false, errTooManyClubs
	case request != draft.Request:
		return Club{}, false, game.Errorf(game.CodeIdempotencyConflict, "This Idempotency-Key was used with another body.")
	}
	c, err := s.Club(ctx, caller, id)
	return c, id == draft.ID, err
}

var errTooManyClubs = game.Errorf(game.CodeInvalidValue, "A player can be in %d clubs, and found as many. Leave or delete one first.", MaxClubs)

// Update changes a club. A nil field stays as it is.
type Update struct {
	Name *string
	// Joinable gives the club a new join code if true, and takes its code away if false.
	Joinable *bool
}

// Update lets an organiser rename a club, and renew or remove its join code.
func (s Service) Update(ctx context.Context, caller game.Player, id string, u Update) (Club, error) {
	err := s.organise(ctx, caller, id, func(now State, change *Change) (err error) {
		c := now.Club
		if u.Name != nil {
			if c.Name, err = parseClubName(*u.Name); err != nil {
				return err
			}
		}
		if c.Name != now.Name {
			change.record("rename_club", game.Player{}, "")
		}
		if u.Joinable != nil && *u.Joinable {
			c.JoinCode = newJoinCode()
			change.record("renew_join_code", game.Player{}, "")
		} else if u.Joinable != nil && c.JoinCode != "" {
			c.JoinCode = ""
			change.record("remove_join_code", game.Player{}, "")
		}
		change.Club = &c
		return nil
	})
	if err != nil {
		return Club{}, err
	}
	return s.Club(ctx, caller, id)
}

// Delete lets an organiser end a club. Its games, tournaments and accounts stay: those that it
// made become ordinary ones, and all its real names are erased. A repeat succeeds.
func (s Service) Delete(ctx context.Context, caller game.Player, id string) error {
	err := s.organise(ctx, caller, id, func(_ State, change *Change) error {
		change.Delete = true
		change.record("delete_club", game.Player{}, "")
		return nil
	})
	if id = strings.ToLower(id); game.CodeOf(err) == game.CodeNotFound && account.ValidID(id) {
		if deleted, failed := s.Store.DeletedBy(ctx, id, caller.Key); deleted || failed != nil {
			return failed
		}
	}
	return err
}

// Log lists what was done in a club to its organisers, newest first.
func (s Service) Log(ctx context.Context, caller game.Player, id string, page paging.Request) (paging.Page[audit.Act], error) {
	c, err := s.Organised(ctx, caller, id)
	if err != nil {
		return paging.Page[audit.Act]{}, err
	}
	return audit.Log(ctx, s.Store, c.Key, page)
}

// change is Store.Change for an id as it was typed.
func (s Service) change(ctx context.Context, caller game.Player, id string, decide func(State, *Change) error) error {
	if id = strings.ToLower(id); !account.ValidID(id) {
		return errNoClub
	}
	found := false
	err := s.Store.Change(ctx, id, caller, func(now State, change *Change) error {
		found = true
		return decide(now, change)
	})
	if !found && game.CodeOf(err) == game.CodeNotFound {
		return errNoClub
	}
	return err
}

// organise is change for what only an organiser may do.
func (s Service) organise(ctx context.Context, caller game.Player, id string, decide func(State, *Change) error) error {
	return s.change(ctx, caller, id, func(now State, change *Change) error {
		if !now.MayOrganise() {
			return errNotOrganiser
		}
		return decide(now, change)
	})
}

func parseClubName(text string) (string, error) {
	name, err := parseLine("name", text, MaxNameLength)
	if err == nil && name == "" {
		err = game.Errorf(game.CodeInvalidValue, "name must have 1 to %d characters.", MaxNameLength)
	}
	return name, err
}

// parseLine tidies the spaces of a line of text, and refuses one that cannot be shown.
func parseLine(field, text string, most int) (string, error) {
	line := strings.Join(strings.Fields(norm.NFC.String(text)), " ")
	unfit := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == utf8.RuneError }
	switch {
	case strings.ContainsFunc(line, unfit):
		return "", game.Errorf(game.CodeInvalidValue, "%s holds a control or invalid character.", field)
	case utf8.RuneCountInString(line) > most:
		return "", game.Errorf(game.CodeInvalidValue, "%s must have at most %d characters.", field, most)
	}
	return line, nil
}
