package club

import (
	"context"
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Role is what a member may do in a club.
type Role string

// The roles.
const (
	Ordinary  Role = "member"
	Organiser Role = "organiser"
)

// Member is a player in a club.
type Member struct {
	game.Player
	Role Role
	// Managed says that some club made the account, and MadeHere that this one did.
	Managed, MadeHere bool
	// RealName is "" unless the caller may organise.
	RealName string
}

var (
	errNoMember      = game.Errorf(game.CodeNotFound, "The club has no member of that name.")
	errFull          = game.Errorf(game.CodeInvalidValue, "A club can have at most %d members.", MaxMembers)
	errLastOrganiser = game.Errorf(game.CodeForbidden, "A club needs an organiser. Make someone else one first, or delete the club.")
)

func errNotMadeHere(name string) error {
	return game.Errorf(game.CodeForbidden, "This club did not make the account %.40q, and so cannot change it.", name)
}

// Members returns a club's members, by name, to one of them.
func (s Service) Members(ctx context.Context, caller game.Player, id string) ([]Member, error) {
	c, err := s.Club(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	return s.Store.Members(ctx, c.Key, caller.Key)
}

// ByCode returns the club that has a join code, for a link or a form that holds only the code.
func (s Service) ByCode(ctx context.Context, caller game.Player, code string) (Club, error) {
	id, err := s.Store.ByCode(ctx, account.JoinCode(code))
	if game.CodeOf(err) == game.CodeNotFound {
		err = game.Errorf(game.CodeNotFound, "No club has that join code. Ask its organiser for the present one.")
	}
	if err != nil {
		return Club{}, err
	}
	return s.Lookup(ctx, caller, id)
}

// Join makes a member of a caller who has the join code, unless an organiser has removed them.
func (s Service) Join(ctx context.Context, caller game.Player, id, code string) (Club, error) {
	err := s.change(ctx, caller, id, func(now State, change *Change) error {
		switch {
		case now.Role != "":
			return nil
		// Digests are compared, so the time taken tells nothing of the code.
		case now.JoinCode == "" || account.DigestOf(account.JoinCode(code)) != account.DigestOf(now.JoinCode):
			return game.Errorf(game.CodeForbidden, "That is not the club's join code. Ask its organiser for the present one.")
		case now.Removed:
			return game.Errorf(game.CodeForbidden, "An organiser has removed you from this club.")
		case len(now.Roll) >= MaxMembers:
			return errFull
		case now.Clubs >= MaxClubs:
			return errTooManyClubs
		}
		change.Add = []int32{caller.Key}
		return nil
	})
	if err != nil {
		return Club{}, err
	}
	return s.Club(ctx, caller, id)
}

// Add lets an organiser add managed accounts that another of their clubs made. It returns all members.
func (s Service) Add(ctx context.Context, caller game.Player, id string, names []string) ([]Member, error) {
	if _, err := s.Organised(ctx, caller, id); err != nil {
		return nil, err
	}
	players, err := s.players(ctx, names)
	if err != nil {
		return nil, err
	}
	pupils, err := s.Store.Pupils(ctx, caller.Key, keys(players))
	if err != nil {
		return nil, err
	}
	err = s.organise(ctx, caller, id, func(now State, change *Change) error {
		for _, player := range players {
			if _, in := now.member(player); in {
				continue
			}
			if !slices.Contains(pupils, player.Key) {
				return game.Errorf(game.CodeForbidden, "%q is not an account that one of your clubs made. Others join with the code.", player.Name)
			}
			change.Add = append(change.Add, player.Key)
			change.record("add_member", player, "")
		}
		if len(now.Roll)+len(change.Add) > MaxMembers {
			return errFull
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.Members(ctx, caller, id)
}

// players finds each named player once.
func (s Service) players(ctx context.Context, names []string) (players []game.Player, err error) {
	if len(names) == 0 || len(names) > MaxMembers {
		return nil, game.Errorf(game.CodeInvalidValue, "names must hold 1 to %d names.", MaxMembers)
	}
	for _, name := range names {
		player, err := s.Accounts.Player(ctx, name)
		if game.CodeOf(err) == game.CodeNotFound {
			err = game.Errorf(game.CodeInvalidValue, "names: there is no player named %.40q.", name)
		}
		if err != nil {
			return nil, err
		}
		if !slices.Contains(players, player) {
			players = append(players, player)
		}
	}
	return players, nil
}

func keys(players []game.Player) []int32 {
	keys := make([]int32, len(players))
	for i, player := range players {
		keys[i] = player.Key
	}
	return keys
}

// MemberUpdate changes a member. A nil field stays as it is, and an empty RealName erases it.
type MemberUpdate struct{ Role, RealName, Name *string }

// UpdateMember lets an organiser set a member's role and real name, and rename an account that the club made.
func (s Service) UpdateMember(ctx context.Context, caller game.Player, id, name string, u MemberUpdate) (m Member, err error) {
	if _, err := s.Organised(ctx, caller, id); err != nil {
		return m, err
	}
	player, err := s.Accounts.Player(ctx, name)
	if err != nil {
		return m, err
	}
	err = s.organise(ctx, caller, id, func(now State, change *Change) error {
		var in bool
		if m, in = now.member(player); !in {
			return errNoMember
		}
		change.Subject = m.Key
		if err := m.setRole(u.Role, now, change); err != nil {
			return err
		}
		if err := m.setRealName(u.RealName, change); err != nil {
			return err
		}
		return m.setName(u.Name, change)
	})
	switch {
	case errors.Is(err, game.ErrConflict):
		return Member{}, account.NameTaken(m.Name)
	case err == nil && u.Name != nil:
		s.Accounts.Forget(m.Player)
	}
	return m, err
}

func (m *Member) setRole(text *string, now State, change *Change) error {
	if text == nil {
		return nil
	}
	role, err := game.ParseWord("role", *text, Ordinary, Organiser)
	switch {
	case err != nil || role == m.Role:
		return err
	case m.Managed:
		return account.ManagedCannot("be an organiser")
	case now.lastOrganiser(*m):
		return errLastOrganiser
	}
	m.Role, change.Role = role, role
	change.record("set_role", m.Player, string(role))
	return nil
}

func (m *Member) setRealName(text *string, change *Change) error {
	if text == nil {
		return nil
	}
	realName, err := parseLine("real_name", *text, MaxRealNameLength)
	if err != nil || realName == m.RealName {
		return err
	}
	m.RealName, change.RealName = realName, &realName
	change.record("set_real_name", m.Player, "")
	return nil
}

func (m *Member) setName(text *string, change *Change) error {
	if text == nil || *text == m.Name {
		return nil
	}
	if !m.MadeHere {
		return errNotMadeHere(m.Name)
	}
	name, err := account.ParseNewName(*text)
	if err != nil || name.Shown == m.Name {
		return err
	}
	m.Name, change.Name = name.Shown, &name
	change.record("rename", m.Player, "")
	return nil
}

func (s State) lastOrganiser(m Member) bool {
	return m.Role == Organiser && !slices.ContainsFunc(s.Roll, func(o Member) bool { return o.Role == Organiser && o.Key != m.Key })
}

// Remove lets a member leave, or an organiser remove one, who then cannot join again.
// It succeeds for a player who is no member.
func (s Service) Remove(ctx context.Context, caller game.Player, id, name string) error {
	player, err := s.Accounts.Player(ctx, name)
	if err != nil {
		return err
	}
	return s.change(ctx, caller, id, func(now State, change *Change) error {
		m, in := now.member(player)
		leaves := player.Key == caller.Key
		switch {
		case !leaves && !now.MayOrganise():
			return errNotOrganiser
		case !in:
			return nil
		case leaves && m.Managed:
			return account.ManagedCannot("leave a club")
		case now.lastOrganiser(m):
			return errLastOrganiser
		case !leaves:
			change.record("remove_member", player, "")
		case m.Role == Organiser:
			change.record("leave", player, "")
		}
		change.Subject, change.Remove, change.Bar = m.Key, true, !leaves
		return nil
	})
}
