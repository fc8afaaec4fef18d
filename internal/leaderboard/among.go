package leaderboard

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// Among returns the whole table of some players, as if the filter named them all. Those whom
// that leaves out share the last rank with a score of 0, unless they are banned or the filter has MinGames.
func (s *Service) Among(ctx context.Context, filter TableFilter, players []game.Player) ([]TableRow, error) {
	query, err := s.tableQuery(ctx, filter)
	if err != nil {
		return nil, err
	}
	named, chosen := query.Players, map[int32]bool{}
	query.Players, query.Limit = []int32{}, math.MaxInt32
	for _, p := range players {
		if named == nil || slices.Contains(named, p.Key) {
			query.Players, chosen[p.Key] = append(query.Players, p.Key), !p.Banned
		}
	}
	rows, err := s.store.Table(ctx, query)
	if err != nil || query.MinGames > 0 {
		return rows, err
	}
	for _, row := range rows {
		delete(chosen, row.Player.Key)
	}
	idle := slices.DeleteFunc(slices.Clone(players), func(p game.Player) bool { return !chosen[p.Key] })
	last, err := s.unranked(ctx, query, idle, len(rows)+1)
	return append(rows, last...), err
}

// unranked returns the lines of players with no game in a table. They keep the rating that other games gave them.
func (s *Service) unranked(ctx context.Context, table TableQuery, players []game.Player, rank int) ([]TableRow, error) {
	if len(players) == 0 {
		return nil, nil
	}
	query := TableQuery{Variant: table.Variant, By: ByRating, Period: paging.Period{From: time.Unix(0, 0), To: table.Period.To}, Limit: len(players)}
	rows, newcomer := make([]TableRow, len(players)), rating.New()
	for i, p := range players {
		rows[i] = TableRow{Rank: rank, Player: p, Rating: newcomer.Value, Deviation: newcomer.Deviation}
		query.Players = append(query.Players, p.Key)
	}
	rated, err := s.store.Table(ctx, query)
	for _, r := range rated {
		row := &rows[slices.Index(query.Players, r.Player.Key)]
		row.Rating, row.Deviation = r.Rating, r.Deviation
	}
	return rows, err
}

// PageOf cuts a page from a whole table. With no cursor, a name in around picks the page with that player in its middle.
func (s *Service) PageOf(ctx context.Context, rows []TableRow, around string, page paging.Request) (none paging.Page[TableRow], err error) {
	const list = "among"
	size, start, err := paging.Resolve(list, page)
	if err != nil {
		return none, err
	}
	line := func(key int32) int {
		return slices.IndexFunc(rows, func(r TableRow) bool { return r.Player.Key == key })
	}
	first := 0
	if start != nil {
		first = min(max(0, int(start.Value)), len(rows))
	} else if around != "" {
		key, err := s.accounts.KeyOf(ctx, around)
		if err != nil && !errors.Is(err, account.ErrNobody) {
			return none, err
		}
		if line(key) < 0 {
			return none, errAbsent(around)
		}
		first = max(0, line(key)-size/2)
	}
	return paging.Cut(list, rows[first:], size, func(TableRow) paging.Position { return paging.Position{Value: int64(first + size)} }), nil
}

func errAbsent(name string) error {
	return game.Errorf(game.CodeNotFound, "around: %.40q is not in this table.", name)
}
