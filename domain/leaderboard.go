package domain

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"
)

const (
	// maxTablePlayers is the most players that a table can be narrowed to by name.
	maxTablePlayers = 500
	// activeWindow is how long before a table's latest game its players must have played.
	activeWindow = 90 * 24 * time.Hour
)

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
	// By points, Period holds the games that count. By rating, the table is as it
	// stood at To, of those who played since From: by default, within 90 days of
	// its latest game.
	Period Period
	// Players narrows the table and, by points, the games to those among them.
	Players []string
	// MaxPerPair counts only each pair's first games. It is for points only.
	MaxPerPair *int
	MinGames   *int
	// Around picks the page with this player in its middle, if there is no cursor.
	Around string
}

// TableQuery is a checked TableFilter with accounts for names, and a page's bounds.
type TableQuery struct {
	Variant              Variant
	By                   Order
	Period               Period
	ActiveWindow         time.Duration // stands in for a zero Period.From, by rating
	Players              []int32       // nil is everyone
	MaxPerPair, MinGames int
	Around               int32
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
	absent := Errorf(CodeNotFound, "around: %.40q is not in this table.", filter.Around)
	if start == nil {
		if err := s.optionalPlayer(ctx, &query.Around, filter.Around); errors.Is(err, errNoMatch) {
			return Page[TableRow]{}, absent
		} else if err != nil {
			return Page[TableRow]{}, err
		}
	}
	rows, err := s.cfg.Tables.Table(ctx, query)
	if err == nil && len(rows) == 0 && query.Around != 0 {
		err = absent
	}
	return paginate(list, rows, limit, func(row TableRow) Position {
		return Position{int64(2 * row.Score), int64(row.Player.Key)}
	}), err
}

// WholeLeaderboard returns every line of a table.
func (s *Service) WholeLeaderboard(ctx context.Context, filter TableFilter) ([]TableRow, error) {
	query, err := s.tableQuery(ctx, filter)
	if err != nil {
		return nil, err
	}
	query.Limit = math.MaxInt32
	return s.cfg.Tables.Table(ctx, query)
}

func (s *Service) tableQuery(ctx context.Context, f TableFilter) (q TableQuery, err error) {
	q = TableQuery{
		Variant: cmp.Or(f.Variant, DefaultVariant()), Period: f.Period, ActiveWindow: activeWindow,
		MaxPerPair: *cmp.Or(f.MaxPerPair, new(0)), MinGames: *cmp.Or(f.MinGames, new(0)),
	}
	switch q.By, err = wordOr("by", f.By, ByRating, ByPoints); {
	case err != nil:
		return q, err
	case f.MaxPerPair != nil && q.By != ByPoints:
		return q, Errorf(CodeInvalidValue, "max_per_pair needs by=points.")
	case f.MaxPerPair != nil && q.MaxPerPair < 1:
		return q, Errorf(CodeInvalidValue, "max_per_pair must be 1 or more.")
	case q.MinGames < 0:
		return q, Errorf(CodeInvalidValue, "min_games must be 0 or more.")
	case len(f.Players) > maxTablePlayers:
		return q, Errorf(CodeInvalidValue, "player may be given at most %d times.", maxTablePlayers)
	case len(f.Players) > 0:
		q.Players = []int32{}
	}
	for _, name := range f.Players {
		var key int32
		if err := s.optionalPlayer(ctx, &key, name); err != nil && !errors.Is(err, errNoMatch) {
			return q, err
		}
		if key != 0 && !slices.Contains(q.Players, key) {
			q.Players = append(q.Players, key)
		}
	}
	return q, nil
}
