package domain

import "context"

// PlaceStones places the three marks that open a Swap2 game, or the two that pass the choice
// back to the opener. With seq, it is refused unless the log has exactly that many rows.
func (s *Service) PlaceStones(ctx context.Context, caller Player, id string, cells []Cell, seq *int) (*Game, error) {
	return s.negotiate(ctx, caller, id, seq, func(t *turn, mark Mark) error {
		if err := t.addAll(t.game.Stones(mark, cells)); err != nil {
			return err
		}
		return s.reply(ctx, t)
	})
}

// Swap changes the seats of a Swap2 game, so that the caller has the first player's marks and the
// opponent moves. It takes seq as PlaceStones does.
func (s *Service) Swap(ctx context.Context, caller Player, id string, seq *int) (*Game, error) {
	return s.negotiate(ctx, caller, id, seq, func(t *turn, mark Mark) error {
		if err := t.add(Entry{Kind: KindSwap, Mark: mark}); err != nil {
			return err
		}
		return s.reply(ctx, t)
	})
}
