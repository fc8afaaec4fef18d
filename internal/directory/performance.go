package directory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// RecentGames is how many of a player's latest games, on all boards, a Performance looks at.
	RecentGames = 10_000
	// startedGames is for how many of those it also reads the seats and the first marks.
	startedGames = 1000
	// shownMonths is how many months it tells of, and shownOpenings how many openings for each side.
	shownMonths   = 12
	shownOpenings = 6
	// largeSide is the side from which a board's openings have three marks, as gomoku's do, and not two.
	largeSide = 9
)

// Performance is how a player's finished games on one board went, rated or not.
type Performance struct {
	Variant domain.Variant
	// Boards are those that the player played on, the most played first.
	Boards []domain.Variant
	// First and Second are the games in which they had the side that moves first, and the other one.
	// After a swap, that is the side with which they ended.
	First, Second Side
	// Months run without a gap up to that of their latest game.
	Months []Month
	// Partial says that they have older games than those looked at.
	Partial bool
}

// Side is a player's results with one side.
type Side struct {
	domain.Tally
	// Openings are the most played ones, and Others is the rest of the games.
	Openings []Opening
	Others   domain.Tally
}

// Opening is a player's results from an early position, under any rotation or mirror.
// Its Moves are those of the latest game.
type Opening struct {
	Moves []domain.Cell
	domain.Tally
}

// Month is a player's results on a board in the month of UTC that begins at Start.
type Month struct {
	Variant domain.Variant
	Start   time.Time
	domain.Tally
}

// Start is how a finished game began and ended for a player.
type Start struct {
	MovedFirst bool
	Moves      []domain.Cell
	Result     domain.Result
}

// StartQuery asks for the first Plies marks of a player's latest finished games in a
// variant: at most Limit of them, found among their latest Among games.
type StartQuery struct {
	Player              int32
	Variant             domain.Variant
	Plies, Limit, Among int
}

// Performance tells how a player does on a board, or on their most played one if that is zero.
// Its cost has a bound, however many games they have.
func (s *Service) Performance(ctx context.Context, player domain.Player, v domain.Variant) (Performance, error) {
	if s == nil {
		return Performance{}, errNotOffered
	}
	months, partial, err := s.store.Months(ctx, player.Key, RecentGames)
	if err != nil || len(months) == 0 {
		return Performance{}, err
	}
	p := Performance{Boards: mostPlayed(months), Partial: partial}
	p.Variant = cmp.Or(v, p.Boards[0])
	if p.Months = lastMonths(months, p.Variant); len(p.Months) == 0 {
		return p, nil
	}
	query := StartQuery{Player: player.Key, Variant: p.Variant, Plies: 2, Limit: startedGames, Among: RecentGames}
	if min(p.Variant.Rows, p.Variant.Cols) >= largeSide {
		query.Plies = 3
	}
	starts, err := s.store.Starts(ctx, query)
	p.First, p.Second = sideOf(starts, query, true), sideOf(starts, query, false)
	return p, err
}

func mostPlayed(months []Month) []domain.Variant {
	games := map[domain.Variant]int{}
	for _, m := range months {
		games[m.Variant] += m.Games()
	}
	boards := slices.SortedFunc(maps.Keys(games), func(a, b domain.Variant) int {
		return cmp.Or(games[b]-games[a], cmp.Compare(a.String(), b.String()))
	})
	return boards[:min(len(boards), maxVariants)]
}

// lastMonths returns a board's latest months from a list in the order of time, with the empty ones between them.
func lastMonths(all []Month, v domain.Variant) (months []Month) {
	played := slices.DeleteFunc(slices.Clone(all), func(m Month) bool { return m.Variant != v })
	if len(played) == 0 {
		return nil
	}
	for back := shownMonths - 1; back >= 0; back-- {
		month := Month{Variant: v, Start: played[len(played)-1].Start.AddDate(0, -back, 0)}
		if i := slices.IndexFunc(played, func(m Month) bool { return m.Start.Equal(month.Start) }); i >= 0 {
			month = played[i]
		}
		if !month.Start.Before(played[0].Start) {
			months = append(months, month)
		}
	}
	return months
}

// sideOf sums up one side's games, which come newest first.
func sideOf(starts []Start, q StartQuery, first bool) (side Side) {
	var openings []Opening
	places := map[string]int{} // in openings, by position
	for _, start := range starts {
		if start.MovedFirst != first {
			continue
		}
		result := domain.TallyOf(start.Result, 1)
		if side.Tally = side.Plus(result); len(start.Moves) < q.Plies {
			side.Others = side.Others.Plus(result)
			continue
		}
		position := domain.Steps(q.Variant, start.Moves)[q.Plies].Position
		if _, seen := places[position]; !seen {
			places[position], openings = len(openings), append(openings, Opening{Moves: start.Moves})
		}
		opening := &openings[places[position]]
		opening.Tally = opening.Plus(result)
	}
	slices.SortStableFunc(openings, func(a, b Opening) int { return b.Games() - a.Games() })
	side.Openings = openings[:min(len(openings), shownOpenings)]
	for _, rare := range openings[len(side.Openings):] {
		side.Others = side.Others.Plus(rare.Tally)
	}
	return side
}
