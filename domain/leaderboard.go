package domain

import "context"

// Order is what a table ranks players by.
type Order string

// The orders of a table.
const (
	ByRating Order = "rating"
	ByPoints Order = "points"
)

// TableFilter asks for a leaderboard. Its zero value is the 3x3 table by rating.
type TableFilter struct {
	Variant Variant
	By      Order
	Period  Period
}

// TableQuery is a checked TableFilter and a page's bounds.
type TableQuery struct {
	Variant Variant
	By      Order
	Period  Period
	// Start holds twice a score, and a player's key.
	Start *Position
	Limit int
}

// TableRow is one player's line in a table. Equal scores share a Rank.
type TableRow struct {
	Rank              int
	Player            Player
	Score             float64
	Rating, Deviation float64
	Tally
}

// Leaderboard returns a page of the table of finished, rated games.
func (s *Service) Leaderboard(ctx context.Context, filter TableFilter, page PageRequest) (Page[TableRow], error) {
	query, err := s.tableQuery(ctx, filter)
	if err != nil {
		return Page[TableRow]{}, err
	}
	list := string(query.By)
	limit, start, err := page.resolve(list)
	if err != nil {
		return Page[TableRow]{}, err
	}
	query.Start, query.Limit = start, limit+1
	rows, err := s.cfg.Tables.Table(ctx, query)
	return paginate(list, rows, limit, func(row TableRow) Position {
		return Position{int64(2 * row.Score), int64(row.Player.Key)}
	}), err
}

func (s *Service) tableQuery(_ context.Context, f TableFilter) (q TableQuery, err error) {
	q = TableQuery{Variant: f.Variant, Period: f.Period}
	if q.Variant == (Variant{}) {
		q.Variant = DefaultVariant()
	}
	q.By, err = ParseWord("by", string(f.By), ByPoints)
	return q, err
}
