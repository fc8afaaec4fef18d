package domain

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/account"
)

// Join takes a game's free seat for the caller.
func (s *Service) Join(ctx context.Context, caller Player, id string) (*Game, error) {
	game, joined, err := s.act(ctx, id, func(t *turn) error {
		g := t.game
		switch mark := g.MarkOf(caller); {
		case g.Imported:
			return errReadOnly
		case mark != "" && mark == g.FreeSeat:
			return nil
		case g.Invited.Key != 0 && g.Invited.Key != caller.Key:
			return Errorf(CodeForbidden, "This seat is kept for %q.", g.Invited.Name)
		case g.Seated():
			return Errorf(CodeSeatTaken, "Both seats are taken.")
		case mark != "" && !g.Over():
			return Errorf(CodeSeatTaken, "You already have a seat in this game.")
		case g.FreeSeat == X:
			g.X = caller
		default:
			g.O = caller
		}
		if err := t.add(Entry{Kind: KindJoin, Mark: g.FreeSeat}); err != nil {
			return err
		}
		return s.admitHost(ctx, g.Seat(g.FreeSeat.Other()), caller)
	})
	if joined {
		return s.Game(ctx, id) // Reading adds pauses, and ends the game if either account was deleted meanwhile.
	}
	return game, err
}

// admitHost refuses an open game whose creator can no longer play it, or has blocked the guest.
func (s *Service) admitHost(ctx context.Context, host, guest Player) error {
	now, err := s.Player(ctx, host.Name)
	switch {
	case err != nil && CodeOf(err) != CodeNotFound:
		return err
	case now.Key != host.Key: // The account was deleted, which cancels the game.
		return errGameOver
	case now.Banned:
		return Errorf(CodeForbidden, "The player who opened this game is banned.")
	case s.challenges == nil:
		return nil
	}
	stance, err := s.challenges.Stance(ctx, host.Key, guest.Key)
	if stance.Blocked {
		return errClosed(host)
	}
	return err
}

// Rematch starts a game with the settings and marks of one that is over, on an
// empty board and with the other side first. It reports false if that game
// exists already, and then returns it. If that is a challenge to the caller, it accepts.
func (s *Service) Rematch(ctx context.Context, caller Player, id string) (*Game, bool, error) {
	return s.rematch(ctx, caller, id, false)
}

// rematch is Rematch, and with ask the new game is a challenge.
func (s *Service) rematch(ctx context.Context, caller Player, id string, ask bool) (*Game, bool, error) {
	old, err := s.Game(ctx, id)
	if err != nil {
		return nil, false, err
	}
	mark, err := (&turn{game: old}).seat(caller)
	switch {
	case err != nil:
		return nil, false, err
	case !old.Over():
		return nil, false, errNotOver
	case !old.Seated():
		return nil, false, Errorf(CodeNotStarted, "Nobody joined this game, so there is nobody to play again.")
	}
	game, created, err := s.createOnce(ctx, NewGame{Once: rematchKey(id)}, func() (Setup, []Entry, error) {
		opponent := old.Seat(mark.Other())
		if opponent.Deleted {
			return Setup{}, nil, Errorf(CodeInvalidValue, "The opponent's account was deleted.")
		}
		if _, err := s.opponent(ctx, caller, opponent.Name); err != nil {
			return Setup{}, nil, err
		}
		seats := old.Created() // So after Swap2, the other person opens.
		setup, err := s.propose(ctx, Setup{
			ID: account.NewID(), Variant: old.Variant, First: old.First.Other(), X: seats.X, O: seats.O, OpeningRule: old.OpeningRule,
			Rated: old.Rated, TimeLimit: old.TimeLimit, Clock: old.Clock, Level: old.Level, Creator: caller,
		}, ask)
		return setup, nil, err
	})
	if err == nil && game.Status == Waiting && game.Invited.Key == caller.Key {
		game, err = s.Join(ctx, caller, game.ID)
	}
	return game, created, err
}

// HasRematch reports whether one of a game's players has asked for a rematch.
func (s *Service) HasRematch(ctx context.Context, id string) (bool, error) {
	_, _, err := s.cfg.Games.GameByOnce(ctx, rematchKey(id))
	if CodeOf(err) == CodeNotFound {
		return false, nil
	}
	return err == nil, err
}

func rematchKey(id string) Digest { return account.DigestOf("rematch", id) }
