package domain

import "context"

// MoveRequest asks to mark a cell.
type MoveRequest struct {
	Cell Cell
	// Ply, if set, is the number that the move will have, from 1. With it, a
	// move may always be sent again.
	Ply *int
}

// Move plays for the caller. It reports false for the repeat of a move that the
// log already holds, and then returns the game as it is now.
func (s *Service) Move(ctx context.Context, caller Player, id string, req MoveRequest) (*Game, bool, error) {
	if req.Ply != nil && *req.Ply < 1 {
		return nil, false, Errorf(CodeInvalidValue, "ply must be 1 or more.")
	}
	return s.act(ctx, id, func(t *turn) error {
		mark, err := t.seat(caller)
		if err != nil {
			return err
		}
		move := Entry{Kind: KindPlace, Mark: mark, Cell: req.Cell}
		if next := t.game.Board.Ply() + 1; req.Ply != nil && *req.Ply != next {
			if t.record != nil && holds(t.record, *req.Ply, move) {
				return nil
			}
			return Errorf(CodeStaleMove, "The next move is ply %d, and the log does not hold this move at the ply given.", next)
		}
		if err := t.add(move); err != nil {
			return err
		}
		return s.reply(ctx, t)
	})
}

// holds reports whether the log has this move at that ply, which is 1 or more.
func holds(r *Record, ply int, move Entry) bool {
	seq, ok := r.SeqAtPly(ply)
	return ok && r.Log[seq-1].Mark == move.Mark && r.Log[seq-1].Cell == move.Cell
}

// Resign gives up the game for the caller, on turn or off.
func (s *Service) Resign(ctx context.Context, caller Player, id string) (*Game, error) {
	game, _, err := s.act(ctx, id, func(t *turn) error {
		mark, err := t.seat(caller)
		if err != nil || t.did(mark, KindResign) {
			return err
		}
		return t.add(Entry{Kind: KindResign, Mark: mark})
	})
	return game, err
}

// did reports whether the stored log has a row of this kind by this side.
func (t *turn) did(mark Mark, kind Kind) bool {
	if t.record == nil {
		return false
	}
	for _, entry := range t.record.Log {
		if entry.Kind == kind && entry.Mark == mark {
			return true
		}
	}
	return false
}
