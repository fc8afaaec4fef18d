package domain

import "context"

// OfferDraw offers a draw, on turn or off, or accepts the other side's offer.
// With seq, it is refused unless the log has exactly that many rows.
func (s *Service) OfferDraw(ctx context.Context, caller Player, id string, seq *int) (*Game, error) {
	return s.negotiate(ctx, caller, id, seq, func(t *turn, mark Mark) error {
		switch {
		case t.game.DrawOffer == mark || t.did(mark, KindDrawAccept):
			return nil
		case t.game.DrawOffer != "":
			return t.add(Entry{Kind: KindDrawAccept, Mark: mark})
		}
		if err := t.add(Entry{Kind: KindDrawOffer, Mark: mark}); err != nil || !computerPlays(t.game, mark.Other()) {
			return err
		}
		return t.add(Entry{Kind: KindDrawDecline, Mark: mark.Other()}) // The computer plays on.
	})
}

// DeclineDraw declines the other side's offer. With none, it changes nothing.
func (s *Service) DeclineDraw(ctx context.Context, caller Player, id string, seq *int) (*Game, error) {
	return s.negotiate(ctx, caller, id, seq, func(t *turn, mark Mark) error {
		if t.game.Status == Active && t.game.DrawOffer == "" {
			return nil
		}
		return t.add(Entry{Kind: KindDrawDecline, Mark: mark})
	})
}

func (s *Service) negotiate(ctx context.Context, caller Player, id string, seq *int, decide func(*turn, Mark) error) (*Game, error) {
	if seq != nil && *seq < 0 {
		return nil, Errorf(CodeInvalidValue, "seq must be 0 or more.")
	}
	game, _, err := s.act(ctx, id, func(t *turn) error {
		mark, err := t.seat(caller)
		switch {
		case err != nil:
			return err
		case seq != nil && *seq != t.game.Seq:
			return Errorf(CodeStaleMove, "The game has changed: it is at seq %d.", t.game.Seq)
		}
		return decide(t, mark)
	})
	return game, err
}
