package domain

import (
	"context"
	"sort"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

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
	return replayPast(record, seq)
}

// GameAtTime returns a game as it stood at a time.
func (s *Service) GameAtTime(ctx context.Context, id string, at time.Time) (*Game, error) {
	record, _, err := s.load(ctx, id)
	if err != nil {
		return nil, err
	}
	if at.Before(record.CreatedAt) {
		return nil, Errorf(CodeInvalidValue, "at is before the game was created, at %s.", record.CreatedAt.UTC().Format(time.RFC3339Nano))
	}
	return replayPast(record, sort.Search(len(record.Log), func(i int) bool { return record.Log[i].At.After(at) }))
}

// replayPast returns a game as it stood after a row, with the pauses that lasted then.
func replayPast(record *Record, seq int) (*Game, error) {
	record.Wished = game.Pauses{}
	return replayStored(record, seq)
}

// Now returns the time by the store's clock, which all servers share.
func (s *Service) Now(ctx context.Context) (time.Time, error) { return s.cfg.Imports.Now(ctx) }
