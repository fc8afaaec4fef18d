package domain

import "context"

// Analyse judges the position after some moves, for the side to move.
func (s *Service) Analyse(ctx context.Context, variant VariantRequest, moves []Cell) (Verdict, error) {
	return s.computer.Analyse(ctx, variant, moves)
}

// Review judges each move of a game that is over. The result is shared: do not change it.
func (s *Service) Review(ctx context.Context, id string) ([]ReviewedMove, error) {
	record, game, err := s.load(ctx, id)
	if err != nil {
		return nil, err
	}
	if !game.Over() {
		return nil, errNotOver
	}
	return s.computer.Review(ctx, record)
}

// Explore tells what was played from a position in finished games, by any order
// of moves, rotation or mirror.
func (s *Service) Explore(ctx context.Context, f ExplorerFilter) (Exploration, error) {
	return s.explorer.Explore(ctx, f)
}
