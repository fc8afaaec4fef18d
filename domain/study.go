package domain

import "context"

// Analyse judges the position after some moves, for the side to move.
func (s *Service) Analyse(ctx context.Context, variant VariantRequest, moves []Cell) (Verdict, error) {
	found, err := s.computer.Study(ctx, variant, moves)
	return found.Verdict, err
}

// Review judges each move of a game that is over.
func (s *Service) Review(ctx context.Context, id string) ([]ReviewedMove, error) {
	review, err := s.reviews.Await(ctx, id)
	if err != nil {
		return nil, err
	}
	moves := make([]ReviewedMove, len(review.Moves))
	for i, move := range review.Moves {
		moves[i] = move.ReviewedMove
	}
	return moves, nil
}

func (s *Service) loadFinished(ctx context.Context, id string) (*Record, error) {
	record, game, err := s.load(ctx, id)
	if err == nil && !game.Over() {
		return nil, errNotOver
	}
	return record, err
}

// Explore tells what was played from a position in finished games, by any order
// of moves, rotation or mirror.
func (s *Service) Explore(ctx context.Context, f ExplorerFilter) (Exploration, error) {
	return s.explorer.Explore(ctx, f)
}
