package club

import (
	"context"
	"fmt"

	"github.com/tictactoe/tictactoe/domain/game"
)

// Card is what a pupil needs to log in. Its password is known only in the answer that made it.
type Card struct{ RealName, Name, Password string }

// Reset lets an organiser give new passwords to the named accounts, or with nil names to all that
// the club made. Their tokens stop working. It refuses an account that the club did not make.
func (s Service) Reset(ctx context.Context, caller game.Player, id string, names []string) ([]Card, error) {
	pupils, err := s.toReset(ctx, caller, id, names)
	if err != nil || len(pupils) == 0 {
		return nil, err
	}
	if len(pupils) > MaxCards {
		return nil, game.Errorf(game.CodeInvalidValue, "At most %d passwords can be reset at once. Name some of the accounts.", MaxCards)
	}
	cards, hashes, players := make([]Card, len(pupils)), map[int32]string{}, make([]game.Player, len(pupils))
	for i, m := range pupils {
		cards[i], players[i] = Card{RealName: m.RealName, Name: m.Name, Password: newPassword()}, m.Player
		if hashes[m.Key], err = s.Accounts.HashPassword(ctx, cards[i].Password); err != nil {
			return nil, err
		}
	}
	err = s.organise(ctx, caller, id, func(now State, change *Change) error {
		for _, player := range players {
			if m, _ := now.member(player); !m.MadeHere { // It was removed while the passwords were hashed.
				return errNotMadeHere(player.Name)
			}
			if names != nil {
				change.record("reset", player, "")
			}
		}
		if names == nil {
			change.record("reset", game.Player{}, countAccounts(len(players)))
		}
		change.Passwords = hashes
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.Accounts.Forget(players...)
	return cards, nil
}

func (s Service) toReset(ctx context.Context, caller game.Player, id string, names []string) (pupils []Member, err error) {
	now, err := s.organisedState(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	if names == nil {
		for _, m := range now.Roll {
			if m.MadeHere {
				pupils = append(pupils, m)
			}
		}
		return pupils, nil
	}
	players, err := s.players(ctx, names)
	for _, player := range players {
		m, _ := now.member(player)
		if !m.MadeHere {
			return nil, errNotMadeHere(player.Name)
		}
		pupils = append(pupils, m)
	}
	return pupils, err
}

// organisedState reads a club and its members with no lock, for the slow work before a change.
func (s Service) organisedState(ctx context.Context, caller game.Player, id string) (now State, err error) {
	if now.Club, err = s.Organised(ctx, caller, id); err == nil {
		now.Roll, err = s.Store.Members(ctx, now.Key, caller.Key)
	}
	return now, err
}

func countAccounts(n int) string {
	if n == 1 {
		return "1 account"
	}
	return fmt.Sprintf("%d accounts", n)
}
