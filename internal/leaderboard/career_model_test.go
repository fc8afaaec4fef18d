package leaderboard_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

// tolerance allows for the two ways in which the model and the server solve for the volatility.
const tolerance = 0.005

// career is a player's state in the tests' own Glicko-2, which shares no code with the server's.
type career struct {
	leaderboard.Standing
	points []leaderboard.RatingPoint
}

const glickoScale = 173.7178

// entering returns μ and φ for a game at the given time.
func (c career) entering(at time.Time) (mu, phi float64) {
	if c.Games() == 0 {
		return 0, 350 / glickoScale
	}
	phi = c.Deviation / glickoScale
	for idle := at.Sub(c.LastGame); idle >= oneWeek; idle -= oneWeek {
		phi = min(math.Hypot(phi, c.Volatility), 350/glickoScale)
	}
	return (c.Rating - 1500) / glickoScale, phi
}

func (c career) after(opponent career, game *domain.Game, mark domain.Mark) career {
	at, score := game.FinishedAt, scoreOf(game, mark)
	mu, phi := c.entering(at)
	otherMu, otherPhi := opponent.entering(at)
	if c.Games() == 0 {
		c.Volatility = 0.06
	}
	g := 1 / math.Sqrt(1+3*otherPhi*otherPhi/math.Pi/math.Pi)
	e := 1 / (1 + math.Exp(g*(otherMu-mu)))
	v := 1 / (g * g * e * (1 - e))
	delta, a := v*g*(score-e), 2*math.Log(c.Volatility)
	low, high := a-5, a+5
	for range 60 {
		x := (low + high) / 2
		if sum := phi*phi + v + math.Exp(x); math.Exp(x)*(delta*delta-sum)/(2*sum*sum) > (x-a)/0.25 {
			low = x
		} else {
			high = x
		}
	}
	c.Volatility, c.LastGame = math.Exp(low/2), at
	phi = 1 / math.Sqrt(1/(phi*phi+math.Exp(low))+1/v)
	c.Rating, c.Deviation = 1500+glickoScale*(mu+phi*phi*g*(score-e)), glickoScale*phi

	c.Tally = withResult(c.Tally, score)
	if c.Streak++; score < 1 {
		c.Streak = 0
	}
	c.BestStreak = max(c.BestStreak, c.Streak)
	c.points = append(c.points, leaderboard.RatingPoint{
		GameID: game.ID, Opponent: game.Seat(mark.Other()), Standing: c.Standing,
		Result: []domain.Result{domain.Loss, domain.Draw, domain.Win}[int(2*score)],
	})
	return c
}

func scoreOf(game *domain.Game, mark domain.Mark) float64 {
	switch game.Winner {
	case "":
		return 0.5
	case mark:
		return 1
	}
	return 0
}

func withResult(r domain.Tally, score float64) domain.Tally {
	*[]*int{&r.Losses, &r.Draws, &r.Wins}[int(2*score)]++
	return r
}

// counting returns the games that count in a 3x3 variant's tables, in the order of their endings.
func counting(games []*domain.Game, rule domain.Rule) []*domain.Game {
	games = slices.DeleteFunc(slices.Clone(games), func(g *domain.Game) bool {
		return !g.Rated || g.Status != domain.Finished || g.Variant.Rule != rule
	})
	slices.SortFunc(games, func(a, b *domain.Game) int { return a.FinishedAt.Compare(b.FinishedAt) })
	return games
}

func recompute(games []*domain.Game) map[string]career {
	careers := map[string]career{}
	for _, game := range games {
		x, o := careers[game.X.Name], careers[game.O.Name]
		careers[game.X.Name], careers[game.O.Name] = x.after(o, game, domain.X), o.after(x, game, domain.O)
	}
	return careers
}

// requireCareers compares the players' profiles and rating histories with a recomputation of the games.
func requireCareers(t *testing.T, c *servicetest.Club, games []*domain.Game, players ...domain.Player) {
	t.Helper()
	for _, rule := range []domain.Rule{domain.Freestyle, domain.Exact} {
		careers := recompute(counting(games, rule))
		for _, player := range players {
			want := careers[player.Name]
			var got leaderboard.Standing
			for _, standing := range c.Standings(player.Name) {
				if standing.Variant == variantOf(rule) {
					require.NotZero(t, standing.Games())
					got = standing.Standing
				}
			}
			requireStanding(t, want.Standing, got, player.Name)

			points := servicetest.All(t, 7, func(page domain.PageRequest) (domain.Page[leaderboard.RatingPoint], error) {
				return c.Service.Ratings(t.Context(), player.Name, variantOf(rule), page)
			})
			require.Len(t, points, len(want.points), player.Name)
			for i, point := range want.points {
				got := points[i]
				requireStanding(t, point.Standing, got.Standing, player.Name)
				require.Equal(t, []any{point.GameID, point.Opponent.Name, point.Result}, []any{got.GameID, got.Opponent.Name, got.Result})
			}
		}
	}
}

func requireStanding(t *testing.T, want, got leaderboard.Standing, about string) {
	t.Helper()
	require.InDeltaSlice(t, []float64{want.Rating, want.Deviation}, []float64{got.Rating, got.Deviation}, tolerance, about)
	require.Equal(t, []any{want.Tally, want.Streak, want.BestStreak}, []any{got.Tally, got.Streak, got.BestStreak}, about)
	require.WithinDuration(t, want.LastGame, got.LastGame, 0, about)
}
