package domain

import "context"

// Void aborts a game, finished or not, as if it had never been played. It
// reports false if the game was aborted already.
func (s *Service) Void(ctx context.Context, id string) (bool, error) {
	if _, err := s.Abort(ctx, id); CodeOf(err) != CodeGameOver {
		return err == nil, err
	}
	game, err := s.Game(ctx, id)
	if err != nil {
		return false, err
	}
	voided, err := s.cfg.Voids.VoidGame(ctx, game.Key)
	return voided > 0, err
}

// VoidPlayer voids all of a player's games and imports, and counts them.
func (s *Service) VoidPlayer(ctx context.Context, name string) (int, error) {
	player, err := s.accounts.Person(ctx, name)
	if err != nil {
		return 0, err
	}
	aborted := 0
	for _, status := range []Status{Waiting, Active} {
		err := s.catalog.Walk(ctx, GameQuery{Player: player.Key, Status: status}, func(_ *Record, game *Game) error {
			_, err := s.Abort(ctx, game.ID)
			if err == nil {
				aborted++
			} else if CodeOf(err) != CodeGameOver {
				return err
			}
			return nil
		})
		if err != nil {
			return aborted, err
		}
	}
	voided, err := s.cfg.Voids.VoidGamesOf(ctx, player.Key)
	return aborted + voided, err
}
