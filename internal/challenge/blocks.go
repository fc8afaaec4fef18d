package challenge

import (
	"context"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/paging"
)

const maxBlocks = 1000

// Block keeps a player from challenging or joining the caller. It aborts their challenges,
// and the games that they have started and the caller has not moved in.
func (s Service) Block(ctx context.Context, caller game.Player, name string) error {
	other, err := s.Games.Accounts.Person(ctx, name)
	if err != nil {
		return err
	}
	if other.Key == caller.Key {
		return game.Errorf(game.CodeInvalidValue, "You cannot block yourself.")
	}
	if fits, err := s.Store.Block(ctx, caller.Key, other.Key, maxBlocks); err != nil {
		return err
	} else if !fits {
		return game.Errorf(game.CodeInvalidValue, "You can block %d players. Unblock one first, or refuse all challenges.", maxBlocks)
	}
	ids, err := s.Store.Unanswered(ctx, caller.Key, other.Key)
	for i := 0; err == nil && i < len(ids); i++ {
		err = s.abort(ctx, caller, ids[i])
	}
	return err
}

// Unblock lifts the caller's block of a player, if there is one.
func (s Service) Unblock(ctx context.Context, caller game.Player, name string) error {
	other, err := s.Games.Accounts.Player(ctx, name)
	if err != nil {
		return err
	}
	return s.Store.Unblock(ctx, caller.Key, other.Key)
}

// Blocks lists those whom the caller has blocked, the oldest account first.
func (s Service) Blocks(ctx context.Context, caller game.Player, page paging.Request) (paging.Page[game.Player], error) {
	const list = "blocks"
	size, start, err := paging.Resolve(list, page)
	if err != nil {
		return paging.Page[game.Player]{}, err
	}
	var from int32
	if start != nil {
		from = int32(start.Key)
	}
	players, err := s.Store.Blocks(ctx, caller.Key, from, size+1)
	return paging.Cut(list, players, size, func(p game.Player) paging.Position { return paging.Position{Key: int64(p.Key)} }), err
}
