package web

import (
	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
)

// findRole learns, once, whether the visitor is an admin or has a managed account.
func (v *visit) findRole() (err error) {
	if v.roleOf != v.Me().Key {
		if v.role, err = v.site.cfg.Parts.Clubs.Accounts.Role(v.ctx, v.Me()); err == nil {
			v.roleOf = v.Me().Key
		}
	}
	return err
}

// IsAdmin reports whether the visitor is an admin. Like Managed, it is known after findRole, and so on every whole page.
func (v *visit) IsAdmin() bool { return v.role.Admin }

// Managed reports whether a club made the visitor's account, and looks after it.
func (v *visit) Managed() bool { return v.role.Managed }

// actor is the visitor for the admins' service.
func (v *visit) actor() access.Actor {
	if v.IsAdmin() {
		return access.Admin(v.Me())
	}
	return access.Actor{Player: v.Me()}
}

// opponentsOf returns a test for whom a page should offer the visitor as an opponent. A managed
// account is offered only its clubmates and the computer.
func (s *Site) opponentsOf(v *visit) (func(domain.Player) bool, error) {
	if err := v.findRole(); err != nil || !v.Managed() {
		return func(domain.Player) bool { return true }, err
	}
	clubs, err := s.cfg.Parts.Clubs.Mine(v.ctx, v.Me())
	if err != nil {
		return nil, err
	}
	clubmates := map[int32]bool{}
	for _, c := range clubs {
		members, err := s.cfg.Parts.Clubs.Members(v.ctx, v.Me(), c.ID)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			clubmates[m.Key] = true
		}
	}
	return func(p domain.Player) bool { return clubmates[p.Key] || p.Name == domain.ComputerName }, nil
}
