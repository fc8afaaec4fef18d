package domain

import "context"

// Game returns a game as it is now.
func (s *Service) Game(ctx context.Context, id string) (*Game, error) {
	_, game, err := s.load(ctx, id)
	return game, err
}

// Record returns a game's setup and whole log, and the game as it is now.
func (s *Service) Record(ctx context.Context, id string) (*Record, *Game, error) {
	return s.load(ctx, id)
}

// GameAtPly returns a game just after its ply-th mark; ply 0 is the empty board.
func (s *Service) GameAtPly(ctx context.Context, id string, ply int) (*Game, error) {
	record, game, err := s.load(ctx, id)
	if err != nil {
		return nil, err
	}
	seq, ok := record.SeqAtPly(ply)
	if !ok {
		return nil, Errorf(CodeInvalidValue, "ply must be from 0 to %d in this game.", game.Board.Ply())
	}
	return replayStored(record, seq)
}
