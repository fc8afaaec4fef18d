package directory

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// Rating is what to show beside a player of a game.
type Rating struct {
	// Known is false for the computer, a label, a free seat, and a player with no rating in the variant.
	Known            bool
	Value, Deviation float64
	// Changed says that the game was rated, and Change is what it added to Value.
	Changed bool
	Change  float64
}

// GameRating is a player's rating just after a game.
type GameRating struct {
	Game             int64 // the game's key
	Value, Deviation float64
}

// Ratings returns the ratings of a game's sides in its variant. For a finished, rated game they
// are those just after it, with the change that it made. For any other they are the present ones.
func (s *Service) Ratings(ctx context.Context, g *domain.Game) (x, o Rating, err error) {
	if s == nil {
		return x, o, errNotOffered
	}
	var until time.Time
	if g.Counts() {
		until = g.FinishedAt
	}
	xKey, oKey := g.Seat(domain.X).Key, g.Seat(domain.O).Key
	last, err := s.store.LastRatings(ctx, []int32{xKey, oKey}, g.Variant, until)
	if err != nil {
		return x, o, err
	}
	return ratingIn(g, last[xKey]), ratingIn(g, last[oKey]), nil
}

// ratingIn makes a Rating of a player's last ratings, the later one first.
func ratingIn(g *domain.Game, last []GameRating) Rating {
	if len(last) == 0 {
		return Rating{}
	}
	r := Rating{Known: true, Value: last[0].Value, Deviation: last[0].Deviation}
	if g.Counts() && last[0].Game == g.Key {
		before := rating.New().Value
		if len(last) > 1 {
			before = last[1].Value
		}
		r.Changed, r.Change = true, r.Value-before
	}
	return r
}
