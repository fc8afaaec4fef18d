package domain

import (
	"context"
	"time"
)

// WatchGame streams a game's log after the given row, to the end of the game.
// Close the stream after use.
func (s *Service) WatchGame(ctx context.Context, viewer Viewer, id string, after int) (*Stream, error) {
	record, game, err := s.load(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case after < 0 || after > game.Seq && !game.Over():
		return nil, Errorf(CodeInvalidValue, "after and Last-Event-ID must be from 0 to %d in this game.", game.Seq)
	case after < game.Seq:
		if game, err = replayStored(record, after); err != nil {
			return nil, err
		}
	}
	return s.hub.WatchGame(viewer, record, game)
}

// WatchPlayer streams the viewer's games as they change. It starts with each
// unfinished game and, unless since is zero, with those that ended since. A
// reader who falls behind gets only a game's latest state. Close it after use.
func (s *Service) WatchPlayer(ctx context.Context, viewer Viewer, since time.Time) (*Stream, error) {
	return s.hub.WatchPlayer(ctx, viewer, since)
}
