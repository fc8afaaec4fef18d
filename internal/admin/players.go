package admin

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/audit"
)

// MaxFound is the most accounts that Find returns.
const MaxFound = 50

// Account is a player as an admin sees them.
type Account struct {
	domain.Player
	account.Role
	CreatedAt time.Time
}

// Find returns the accounts whose name holds a text, banned ones too. One that has or had
// just that name comes first, and then the newest. An empty text finds the newest.
func (s Service) Find(ctx context.Context, actor access.Actor, text string) ([]Account, error) {
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	if _, key, _ := account.ParseName(text); key != "" || text == "" {
		return s.Store.Find(ctx, key, MaxFound)
	}
	return nil, nil
}

// person finds the account that an actor wants to act on.
func (s Service) person(ctx context.Context, actor access.Actor, name string) (domain.Player, error) {
	if err := actor.MayAdminister(); err != nil {
		return domain.Player{}, err
	}
	return s.accounts().Person(ctx, name)
}

// Reset removes a player's password and tokens, and returns a code that sets a new password once.
func (s Service) Reset(ctx context.Context, actor access.Actor, name string) (code string, err error) {
	player, err := s.person(ctx, actor, name)
	if err != nil {
		return "", err
	}
	if code, err = s.Games.ResetPlayer(ctx, name); err != nil {
		return "", err
	}
	s.accounts().Forget(player)
	return code, s.record(ctx, actor, audit.Act{Action: "reset", Player: player})
}

// SetBanned bans a player or lifts the ban. An admin cannot ban themselves.
func (s Service) SetBanned(ctx context.Context, actor access.Actor, name string, banned bool) error {
	player, err := s.person(ctx, actor, name)
	if err != nil {
		return err
	}
	if banned && player.Key == actor.Player.Key {
		return domain.Errorf(domain.CodeInvalidValue, "You cannot ban yourself.")
	}
	if err := s.Games.SetBanned(ctx, name, banned); err != nil || player.Banned == banned {
		return err
	}
	s.accounts().Forget(player)
	return s.record(ctx, actor, audit.Act{Action: either(banned, "ban", "unban"), Player: player})
}

// SetAdmin makes a player an admin, or ends that. It refuses a managed account.
func (s Service) SetAdmin(ctx context.Context, actor access.Actor, name string, admin bool) error {
	player, err := s.person(ctx, actor, name)
	if err == nil && admin {
		err = s.accounts().RefuseManaged(ctx, player, "be an admin")
	}
	if err != nil {
		return err
	}
	return s.Store.SetAdmin(ctx, admin, audit.Act{By: actor.Player, Action: either(admin, "grant", "revoke"), Player: player})
}

// Rename gives a player a new name. The old one still finds them, and nobody can take it again.
func (s Service) Rename(ctx context.Context, actor access.Actor, name, newName string) (domain.Player, error) {
	player, err := s.person(ctx, actor, name)
	if err != nil {
		return player, err
	}
	wanted, err := account.ParseNewName(newName)
	if err != nil || wanted.Shown == player.Name {
		return player, err
	}
	err = s.Store.Rename(ctx, wanted, audit.Act{By: actor.Player, Action: "rename", Player: player})
	if errors.Is(err, domain.ErrConflict) {
		return player, account.NameTaken(wanted.Shown)
	}
	s.accounts().Forget(player)
	player.Name = wanted.Shown
	return player, err
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
