// Package challenge lets players say who may start a game with them: by a policy for
// everyone, and by blocking single players.
//
// It may import domain/game, internal/account, internal/extension and internal/paging.
package challenge

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/extension"
)

// Policy says what becomes of a game that another player starts.
type Policy string

// The policies.
const (
	Start Policy = "start" // it may start at once
	Ask   Policy = "ask"   // it is a challenge
	None  Policy = "none"  // it is refused
)

// ParsePolicy reads a policy in any letter case.
func ParsePolicy(text string) (Policy, error) {
	return game.ParseWord("challenges", text, Start, Ask, None)
}

// Stance is how a player meets another.
type Stance struct {
	Policy  Policy
	Blocked bool
}

// ErrNoClubmates refuses a game between a managed account and someone who shares no club with it.
var ErrNoClubmates = game.Errorf(account.CodeManaged, "An account that a club manages plays only its clubmates, its tournament opponents and the computer.")

// Store keeps policies, blocks and seeks.
type Store interface {
	// Stance returns how a player meets another. With no other, it has only the policy.
	// It returns ErrNoClubmates if they may not meet at all.
	Stance(ctx context.Context, player, other int32) (Stance, error)
	SetPolicy(ctx context.Context, player int32, policy Policy) error

	// Block adds a block. It reports false, and adds none, if the player has so many others already.
	Block(ctx context.Context, player, other int32, most int) (bool, error)
	Unblock(ctx context.Context, player, other int32) error
	// Blocks returns those whom a player has blocked, from a key on and in the order of their keys.
	Blocks(ctx context.Context, player, from int32, limit int) ([]game.Player, error)
	// Unanswered returns the ids of the unfinished games that other has started with a
	// player, and in which that player has not moved.
	Unanswered(ctx context.Context, player, other int32) ([]string, error)

	// OldestSeek returns the id of the oldest seek that matches a new one, or "". It is the creator's
	// own only if nobody else's waits. A store refuses to create a seek while there is one, with game.ErrConflict.
	OldestSeek(ctx context.Context, wanted game.Setup) (string, error)
	// NoteSeek makes an idempotency key find the seek that its request is about to join.
	NoteSeek(ctx context.Context, once account.Digest, request uint64, id string) error
}

// Service keeps players' policies and blocks, and declines challenges for them.
type Service struct {
	Store Store
	Games extension.Hooks
}

// Policy returns a player's policy.
func (s Service) Policy(ctx context.Context, player game.Player) (Policy, error) {
	stance, err := s.Store.Stance(ctx, player.Key, 0)
	return stance.Policy, err
}

// SetPolicy changes the caller's policy. Challenges that wait already stay.
func (s Service) SetPolicy(ctx context.Context, caller game.Player, policy Policy) error {
	return s.Store.SetPolicy(ctx, caller.Key, policy)
}

// Rematch is domain.Service.Rematch for a new game that is always a challenge.
func (s Service) Rematch(ctx context.Context, caller game.Player, id string) (*game.Game, bool, error) {
	return s.Games.AskRematch(ctx, caller, id)
}

// Decline aborts a challenge. Only the invited player may, and only until they have joined.
func (s Service) Decline(ctx context.Context, caller game.Player, id string) (*game.Game, error) {
	declined, _, err := s.Games.Act(ctx, id, func(g *game.Game) ([]game.Entry, error) {
		switch {
		case g.Invited.Key != caller.Key:
			return nil, game.Errorf(game.CodeForbidden, "Only the invited player can decline a challenge.")
		case g.Seated():
			return nil, game.Errorf(game.CodeSeatTaken, "You have accepted this challenge. Resign to leave the game.")
		case g.Over():
			return nil, nil
		}
		return []game.Entry{{Kind: game.KindResign, Mark: g.FreeSeat}}, nil
	})
	return declined, err
}

// abort ends a game that a player has not taken up.
func (s Service) abort(ctx context.Context, player game.Player, id string) error {
	errTakenUp := errors.New("the game has begun meanwhile")
	_, _, err := s.Games.Act(ctx, id, func(g *game.Game) ([]game.Entry, error) {
		switch {
		case g.Over() || g.Begun():
			return nil, errTakenUp
		case g.Seated():
			return []game.Entry{{Kind: game.KindResign, Mark: g.MarkOf(player)}}, nil
		}
		return []game.Entry{{Kind: game.KindResign, Mark: g.FreeSeat}}, nil
	})
	if errors.Is(err, errTakenUp) {
		return nil
	}
	return err
}
