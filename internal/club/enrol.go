package club

import (
	"context"
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/roster"
)

// nameTries is how often Enrol draws names anew. The last draw is among 10⁸.
const nameTries = 5

// Roster asks for an account for each person who has none in a club yet.
type Roster struct {
	People []roster.Person
	// DryRun checks the list and makes nothing.
	DryRun  bool
	Address string // the client's, for the limit on sign-ups
}

// Enrolment is the outcome of a Roster.
type Enrolment struct {
	// Cards are those of the new people, in the list's order. In a dry run they have
	// no password, and a name only if the list gave one.
	Cards []Card
	// Existing counts the people who were members already, and Known holds them.
	Existing int
	Known    []roster.Person
}

// Enrol lets an organiser make a managed account for each new person on a list: for all of
// them, or for none. A person is known by a managed member's username, or else by their real name; if the
// list has a real name more often than the club, the rest are new.
func (s Service) Enrol(ctx context.Context, caller game.Player, id string, list Roster) (Enrolment, error) {
	now, err := s.organisedState(ctx, caller, id)
	if err != nil {
		return Enrolment{}, err
	}
	if s.Accounts.NeedsInvite() && !now.Invites {
		return Enrolment{}, game.Errorf(game.CodeForbidden,
			"Sign-up on this server needs an invite code, so only a club that an admin founded can make accounts. Others sign up, and then join with the club's code.")
	}
	if err := checkUsernames(list.People); err != nil {
		return Enrolment{}, err
	}
	owners, err := s.Store.Owners(ctx, usernameKeys(list.People))
	if err != nil {
		return Enrolment{}, err
	}
	fresh, err := newcomers(list.People, now.Roll, owners)
	if err != nil || list.DryRun || len(fresh) == 0 {
		return outcome(list.People, fresh, nil), err
	}
	if err := s.Accounts.AdmitSignUps(list.Address, len(fresh)); err != nil {
		return Enrolment{}, err
	}
	drafts, err := s.draft(ctx, list.People, fresh)
	if err != nil {
		return Enrolment{}, err
	}
	err = s.organise(ctx, caller, id, func(now State, change *Change) error {
		// The same list may have arrived twice, and the other have been stored meanwhile.
		still, err := newcomers(list.People, now.Roll, owners)
		fresh = slices.DeleteFunc(fresh, func(i int) bool { return !slices.Contains(still, i) })
		for _, i := range fresh {
			change.Accounts = append(change.Accounts, drafts[i].NewAccount)
		}
		if len(fresh) > 0 {
			change.record("roster", game.Player{}, countAccounts(len(fresh)))
		}
		return err
	})
	if errors.Is(err, game.ErrConflict) {
		err = game.Errorf(game.CodeNameTaken, "One of the names was taken just now, and no account was made. Send the list again.")
	}
	if err != nil {
		return Enrolment{}, err
	}
	return outcome(list.People, fresh, drafts), nil
}

// checkUsernames refuses a username that no account can have, or that stands twice.
func checkUsernames(people []roster.Person) error {
	lines := map[string]int{}
	for _, p := range people {
		if p.Username == "" {
			continue
		}
		name, err := account.ParseNewName(p.Username)
		if err != nil {
			return game.Errorf(game.CodeOf(err), "Line %d, username: %v", p.Line, err)
		}
		if first, twice := lines[name.Key]; twice {
			return game.Errorf(game.CodeInvalidValue, "Lines %d and %d have the same username, %q.", first, p.Line, name.Shown)
		}
		lines[name.Key] = p.Line
	}
	return nil
}

// username returns a person's checked username, which is zero if they have none.
func username(p roster.Person) account.Name {
	name, _ := account.ParseNewName(p.Username)
	return name
}

func usernameKeys(people []roster.Person) (keys []string) {
	for _, p := range people {
		if p.Username != "" {
			keys = append(keys, username(p).Key)
		}
	}
	return keys
}

// newcomers returns the indexes of the people who are not members yet, if there is room for
// them and their usernames are free. owners gives the players who have or had those usernames.
func newcomers(people []roster.Person, members []Member, owners map[string]int32) (fresh []int, err error) {
	known, unmatched := make([]bool, len(people)), map[string]int{}
	byOwner := map[int32]int{}
	for i, p := range people {
		if owner := owners[username(p).Key]; owner != 0 {
			byOwner[owner] = i
		}
	}
	for _, m := range members {
		if i, named := byOwner[m.Key]; named && m.Managed {
			known[i] = true
		} else if m.RealName != "" {
			unmatched[roster.Key(m.RealName)]++
		}
	}
	for i, p := range people {
		switch key := roster.Key(p.RealName); {
		case known[i]:
		case unmatched[key] > 0:
			unmatched[key]--
		case owners[username(p).Key] != 0:
			return nil, game.Errorf(game.CodeNameTaken, "Line %d: the username %q is taken. Choose another, or leave it empty to have one made up.", p.Line, p.Username)
		default:
			fresh = append(fresh, i)
		}
	}
	switch {
	case len(fresh) > MaxCards:
		return nil, game.Errorf(game.CodeInvalidValue, "The list has %d new people, and at most %d can be added at once. Split it.", len(fresh), MaxCards)
	case len(members)+len(fresh) > MaxMembers:
		return nil, errFull
	}
	return fresh, nil
}

// draft is an account that is ready to be stored.
type draft struct {
	NewAccount
	password string
}

// draft prepares the accounts of the people with the given indexes.
func (s Service) draft(ctx context.Context, people []roster.Person, fresh []int) (map[int]*draft, error) {
	drafts, used := map[int]*draft{}, map[string]bool{}
	var nameless []*draft
	for _, i := range fresh {
		d := &draft{NewAccount{ID: account.NewID(), Name: username(people[i]), RealName: people[i].RealName}, newPassword()}
		var err error
		if d.PasswordHash, err = s.Accounts.HashPassword(ctx, d.password); err != nil {
			return nil, err
		}
		if drafts[i], used[d.Name.Key] = d, true; d.Name.Key == "" {
			nameless = append(nameless, d)
		}
	}
	for try := 0; try < nameTries && len(nameless) > 0; try++ {
		keys := make([]string, len(nameless))
		for i, d := range nameless {
			keys[i] = madeUpName(try)
			d.Name = account.Name{Shown: keys[i], Key: keys[i]}
		}
		owners, err := s.Store.Owners(ctx, keys)
		if err != nil {
			return nil, err
		}
		nameless = slices.DeleteFunc(nameless, func(d *draft) bool {
			free := owners[d.Name.Key] == 0 && !used[d.Name.Key]
			used[d.Name.Key] = true
			return free
		})
	}
	return drafts, nil
}

func outcome(people []roster.Person, fresh []int, drafts map[int]*draft) (e Enrolment) {
	for i, p := range people {
		switch d := drafts[i]; {
		case !slices.Contains(fresh, i):
			e.Known = append(e.Known, p)
		case d == nil:
			e.Cards = append(e.Cards, Card{RealName: p.RealName, Name: username(p).Shown})
		default:
			e.Cards = append(e.Cards, Card{RealName: p.RealName, Name: d.Name.Shown, Password: d.password})
		}
	}
	e.Existing = len(e.Known)
	return e
}
