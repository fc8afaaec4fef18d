package domain

import (
	"context"
	"errors"
	"slices"
)

// seek joins the oldest seek of someone else on the same terms, or else opens one.
func (s *Service) seek(ctx context.Context, caller Player, draft NewGame, terms gameTerms) (*Game, bool, error) {
	// Seekers who went at once would all reach for the same seat.
	leave, err := s.seeking.Enter(ctx)
	if err != nil {
		return nil, false, err
	}
	defer leave()
	for range maxAttempts {
		if draft.Once != (Digest{}) {
			// An earlier try may have noted a seek, and then lost it to someone else.
			if game, err := s.repeated(ctx, draft); CodeOf(err) != CodeNotFound && (err != nil || game.MarkOf(caller) != "") {
				return game, false, err
			}
		}
		setup := terms.setup(caller, Player{})
		id, err := s.challenges.OldestSeek(ctx, setup)
		if err != nil {
			return nil, false, err
		}
		var game *Game
		if id == "" {
			err = s.create(ctx, &draft, setup, nil)
			game = draft.Game
		} else {
			game, err = s.takeSeek(ctx, caller, draft, id)
		}
		if !errors.Is(err, ErrConflict) {
			return game, id == "" && err == nil, err
		}
	}
	return nil, false, errContended
}

// takeSeek joins a seek, unless it is the caller's own. It returns ErrConflict if the seat is gone.
func (s *Service) takeSeek(ctx context.Context, caller Player, draft NewGame, id string) (*Game, error) {
	if draft.Once != (Digest{}) {
		if err := s.challenges.NoteSeek(ctx, draft.Once, draft.Request, id); err != nil {
			return nil, err
		}
	}
	game, err := s.Game(ctx, id)
	if err == nil && game.Over() { // It may have lapsed just now.
		return nil, ErrConflict
	}
	if err == nil && game.MarkOf(caller) == "" {
		game, err = s.Join(ctx, caller, id)
	}
	if slices.Contains([]Code{CodeSeatTaken, CodeGameOver, CodeForbidden, CodeChallengesClosed}, CodeOf(err)) {
		err = ErrConflict
	}
	return game, err
}
