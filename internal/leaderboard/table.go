package leaderboard

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/paging"
)

const (
	// MaxTablePlayers is the most players that a table can be narrowed to by name.
	MaxTablePlayers = 500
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
	Variant game.Variant
	By      Order
	// By points, Period holds the games that count. By rating, the table is as it
	// stood at To, of those who played since From: by default, within 90 days of
	// its latest game.
	Period paging.Period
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
	Variant              game.Variant
	By                   Order
	Period               paging.Period
	ActiveWindow         time.Duration // stands in for a zero Period.From, by rating
	Players              []int32       // nil is everyone
	MaxPerPair, MinGames int
	Around               int32
	// Start holds twice a score, and a player's key.
	Start *paging.Position
	Limit int
}

// TableRow is one player's line in a table. Equal scores share a Rank.
type TableRow struct {
	Rank              int
	Player            game.Player
	Score             float64
	Rating, Deviation float64
	game.Tally
}

// Leaderboard returns a page of the table of finished, rated games.
func (s *Service) Leaderboard(ctx context.Context, filter TableFilter, page paging.Request) (paging.Page[TableRow], error) {
	query, err := s.tableQuery(ctx, filter)
	if err != nil {
		return paging.Page[TableRow]{}, err
	}
	list := string(query.By)
	limit, start, err := paging.Resolve(list, page)
	if err != nil {
		return paging.Page[TableRow]{}, err
	}
	query.Start, query.Limit = start, limit+1
	absent := errAbsent(filter.Around)
	if start == nil {
		if query.Around, err = s.accounts.KeyOf(ctx, filter.Around); errors.Is(err, account.ErrNobody) {
			return paging.Page[TableRow]{}, absent
		} else if err != nil {
			return paging.Page[TableRow]{}, err
		}
	}
	rows, err := s.store.Table(ctx, query)
	if err == nil && len(rows) == 0 && query.Around != 0 {
		err = absent
	}
	return paging.Cut(list, rows, limit, func(row TableRow) paging.Position {
		return paging.Position{Value: int64(2 * row.Score), Key: int64(row.Player.Key)}
	}), err
}

// WholeLeaderboard returns every line of a table.
func (s *Service) WholeLeaderboard(ctx context.Context, filter TableFilter) ([]TableRow, error) {
	query, err := s.tableQuery(ctx, filter)
	if err != nil {
		return nil, err
	}
	query.Limit = math.MaxInt32
	return s.store.Table(ctx, query)
}

func (s *Service) tableQuery(ctx context.Context, f TableFilter) (q TableQuery, err error) {
	q = TableQuery{
		Variant: cmp.Or(f.Variant, game.DefaultVariant()), Period: f.Period, ActiveWindow: activeWindow,
		MaxPerPair: *cmp.Or(f.MaxPerPair, new(0)), MinGames: *cmp.Or(f.MinGames, new(0)),
	}
	switch q.By, err = game.ParseWord("by", string(cmp.Or(f.By, ByRating)), ByRating, ByPoints); {
	case err != nil:
		return q, err
	case f.MaxPerPair != nil && q.By != ByPoints:
		return q, game.Errorf(game.CodeInvalidValue, "max_per_pair needs by=points.")
	case f.MaxPerPair != nil && q.MaxPerPair < 1:
		return q, game.Errorf(game.CodeInvalidValue, "max_per_pair must be 1 or more.")
	case q.MinGames < 0:
		return q, game.Errorf(game.CodeInvalidValue, "min_games must be 0 or more.")
	case len(f.Players) > MaxTablePlayers:
		return q, game.Errorf(game.CodeInvalidValue, "player may be given at most %d times.", MaxTablePlayers)
	case len(f.Players) > 0:
		q.Players = []int32{}
	}
	for _, name := range f.Players {
		key, err := s.accounts.KeyOf(ctx, name)
		if err != nil && !errors.Is(err, account.ErrNobody) {
			return q, err
		}
		if key != 0 && !slices.Contains(q.Players, key) {
			q.Players = append(q.Players, key)
		}
	}
	return q, nil
}
