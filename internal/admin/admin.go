// Package admin holds the actions of the operator and of admins. Each takes an actor, does
// nothing unless that actor may administer the server, and is recorded if it changed something.
//
// It may import domain, internal/access, internal/account, internal/audit and internal/holiday.
package admin

import (
	"context"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/audit"
	"github.com/tictactoe/tictactoe/internal/holiday"
)

// Store keeps admins, names and the log of acts.
type Store interface {
	audit.Store
	Record(ctx context.Context, act audit.Act) error
	// SetAdmin changes the act's player and records the act, unless that changes nothing.
	SetAdmin(ctx context.Context, admin bool, act audit.Act) error
	// Rename renames the act's player and records the act. It returns domain.ErrConflict if the name is taken.
	Rename(ctx context.Context, name account.Name, act audit.Act) error
	// Find returns the accounts with a text in the key of their name, or that once had it as their key.
	Find(ctx context.Context, text string, limit int) ([]Account, error)
	// AnyAdmin reports whether there is an admin who can log in.
	AnyAdmin(ctx context.Context) (bool, error)
	// Renames counts the names that were given up.
	Renames(ctx context.Context) (int, error)
}

// Service does the actions on a server's games and accounts.
type Service struct {
	Games    *domain.Service
	Store    Store
	Holidays holiday.Service
}

func (s Service) accounts() *account.Service { return domain.Extend(s.Games).Accounts }

// Actor returns a caller as an actor, who may administer the server if they are an admin now.
func (s Service) Actor(ctx context.Context, caller domain.Player) (access.Actor, error) {
	role, err := s.accounts().Role(ctx, caller)
	if role.Admin {
		return access.Admin(caller), nil
	}
	return access.Actor{Player: caller}, err
}

// Log lists what the operator and admins did, and the acts in tournaments of no club, newest first.
func (s Service) Log(ctx context.Context, actor access.Actor, page domain.PageRequest) (domain.Page[audit.Act], error) {
	if err := actor.MayAdminister(); err != nil {
		return domain.Page[audit.Act]{}, err
	}
	return audit.Log(ctx, s.Store, 0, page)
}

// record logs an act that is done, even if its caller has gone meanwhile.
func (s Service) record(ctx context.Context, actor access.Actor, act audit.Act) error {
	act.By = actor.Player
	return s.Store.Record(context.WithoutCancel(ctx), act)
}
