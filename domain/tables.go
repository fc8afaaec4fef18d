package domain

import "context"

// Leaderboard returns a page of the table of finished, rated games.
func (s *Service) Leaderboard(ctx context.Context, filter TableFilter, page PageRequest) (Page[TableRow], error) {
	return s.tables.Leaderboard(ctx, filter, page)
}

// WholeLeaderboard returns every line of a table.
func (s *Service) WholeLeaderboard(ctx context.Context, filter TableFilter) ([]TableRow, error) {
	return s.tables.WholeLeaderboard(ctx, filter)
}

// Profile returns the named player's profile.
func (s *Service) Profile(ctx context.Context, name string) (Profile, error) {
	return s.tables.Profile(ctx, name)
}

// Ratings lists a player's rating after each game in a variant, oldest first.
func (s *Service) Ratings(ctx context.Context, name string, variant Variant, page PageRequest) (Page[RatingPoint], error) {
	return s.tables.Ratings(ctx, name, variant, page)
}

// LatestRatings returns a player's rating after each of their last games, oldest first.
func (s *Service) LatestRatings(ctx context.Context, player Player, variant Variant, games int) ([]RatingPoint, error) {
	return s.tables.LatestRatings(ctx, player, variant, games)
}

// Versus counts a player's results in all finished games against another, rated
// or not. A zero variant is all of them.
func (s *Service) Versus(ctx context.Context, name, other string, variant Variant) (Tally, error) {
	return s.tables.Versus(ctx, name, other, variant)
}
