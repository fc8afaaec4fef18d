package httpapi_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const (
	oneDay  = 24 * time.Hour
	oneWeek = 7 * oneDay
	// twoDecimals allows for the rounding of a rating in a reply.
	twoDecimals = 0.0051
)

// career is a player's state in the tests' own Glicko-2, which shares no code with the server's.
type career struct {
	apitest.VariantRecord
	volatility float64
	last       time.Time
	points     []ratingPoint
}

type ratingPoint struct {
	GameID            string `json:"game_id"`
	At                time.Time
	Opponent, Result  string
	Rating, Deviation float64
}

const glickoScale = 173.7178

// entering returns μ and φ for a game at the given time.
func (c career) entering(at time.Time) (mu, phi float64) {
	if c.Games == 0 {
		return 0, 350 / glickoScale
	}
	phi = c.Deviation / glickoScale
	for idle := at.Sub(c.last); idle >= oneWeek; idle -= oneWeek {
		phi = min(math.Hypot(phi, c.volatility), 350/glickoScale)
	}
	return (c.Rating - 1500) / glickoScale, phi
}

func (c career) after(opponent career, game apitest.Game, mark string) career {
	at, score := *game.FinishedAt, scoreOf(game, mark)
	mu, phi := c.entering(at)
	otherMu, otherPhi := opponent.entering(at)
	if c.Games == 0 {
		c.volatility = 0.06
	}
	g := 1 / math.Sqrt(1+3*otherPhi*otherPhi/math.Pi/math.Pi)
	e := 1 / (1 + math.Exp(g*(otherMu-mu)))
	v := 1 / (g * g * e * (1 - e))
	delta, a := v*g*(score-e), 2*math.Log(c.volatility)
	low, high := a-5, a+5
	for range 60 {
		x := (low + high) / 2
		if sum := phi*phi + v + math.Exp(x); math.Exp(x)*(delta*delta-sum)/(2*sum*sum) > (x-a)/0.25 {
			low = x
		} else {
			high = x
		}
	}
	c.volatility, c.last = math.Exp(low/2), at
	phi = 1 / math.Sqrt(1/(phi*phi+math.Exp(low))+1/v)
	c.Rating, c.Deviation = 1500+glickoScale*(mu+phi*phi*g*(score-e)), glickoScale*phi

	c.Record = withResult(c.Record, score)
	if c.Streak++; score < 1 {
		c.Streak = 0
	}
	c.BestStreak = max(c.BestStreak, c.Streak)
	c.points = append(c.points, ratingPoint{
		game.ID, at, map[string]string{"X": game.Players.O, "O": game.Players.X}[mark],
		[]string{"loss", "draw", "win"}[int(2*score)], c.Rating, c.Deviation,
	})
	return c
}

func scoreOf(game apitest.Game, mark string) float64 {
	switch game.Winner {
	case "":
		return 0.5
	case mark:
		return 1
	}
	return 0
}

func withResult(r apitest.Record, score float64) apitest.Record {
	r.Games++
	*[]*int{&r.Losses, &r.Draws, &r.Wins}[int(2*score)]++
	return r
}

// counting returns the games that count in a 3x3 variant's tables, in the order of their endings.
func counting(games []apitest.Game, rule string) []apitest.Game {
	games = slices.DeleteFunc(slices.Clone(games), func(g apitest.Game) bool { return !g.Rated || g.Status != "finished" || g.Rule != rule })
	slices.SortFunc(games, func(a, b apitest.Game) int { return a.FinishedAt.Compare(*b.FinishedAt) })
	return games
}

func recompute(games []apitest.Game) map[string]career {
	careers := map[string]career{}
	for _, game := range games {
		x, o := careers[game.Players.X], careers[game.Players.O]
		careers[game.Players.X], careers[game.Players.O] = x.after(o, game, "X"), o.after(x, game, "O")
	}
	return careers
}

var variantOfRule = map[string]string{"freestyle": "3x3x3", "exact": "3x3x3-exact"}

// requireCareers compares the players' profiles and rating histories with a recomputation of the games.
func requireCareers(t *testing.T, s *apitest.Server, games []apitest.Game, players ...apitest.Player) {
	t.Helper()
	for rule, variant := range variantOfRule {
		careers := recompute(counting(games, rule))
		for _, player := range players {
			want := careers[player.Name]
			var got apitest.VariantRecord
			for _, record := range s.Profile(player.Name).Variants {
				if record.Variant == variant {
					require.NotZero(t, record.Games)
					got, got.Variant = record, ""
				}
			}
			requireRating(t, want.Rating, want.Deviation, &got.Rating, &got.Deviation, player.Name)
			require.Equal(t, want.VariantRecord, got, player.Name)

			points := apitest.All[ratingPoint](s, "/v1/players/"+player.Name+"/ratings?limit=7&variant="+variant)
			require.Len(t, points, len(want.points), player.Name)
			for i, point := range want.points {
				requireRating(t, point.Rating, point.Deviation, &points[i].Rating, &points[i].Deviation, player.Name)
				require.Equal(t, point, points[i])
			}
		}
	}
}

// requireRating checks a rounded rating, and then makes it exact so that the rest can be compared.
func requireRating(t *testing.T, rating, deviation float64, gotRating, gotDeviation *float64, about string) {
	t.Helper()
	require.InDelta(t, rating, *gotRating, twoDecimals, about)
	require.InDelta(t, deviation, *gotDeviation, twoDecimals, about)
	*gotRating, *gotDeviation = rating, deviation
}

func TestGamesThatEndAtOnceAreRatedInOrderAndOnce(t *testing.T) {
	s, ann, bob := start(t)
	servers := []*apitest.Server{s, s.Second()}
	others := []apitest.Player{bob, s.Register("cy"), s.Register("dee")}
	games, losers := make([]apitest.Game, 36), make([]apitest.Player, 36)
	for i := range games {
		x, o := ann, others[i%3]
		if i%7 == 6 {
			x = others[(i+1)%3]
		}
		games[i], losers[i] = begun(s, x, o), []apitest.Player{x, o, o, x, o}[i%5]
	}
	// Each resignation goes to both servers.
	replies := apitest.Together(2*len(games), func(i int) apitest.Reply { return servers[i%2].Resign(losers[i/2], games[i/2].ID) })
	for i := range games {
		games[i] = replies[2*i].Game(200)
		require.Equal(t, games[i], replies[2*i+1].Game(200))
	}
	require.Len(t, counting(games, "freestyle"), len(games))
	requireCareers(t, s, games, append(others, ann)...)
}

func TestEachFullIdleWeekWidensTheDeviation(t *testing.T) {
	s, ann, bob := start(t)
	var games []apitest.Game
	for _, idle := range []time.Duration{0, 0, oneWeek - time.Hour, oneWeek, 3*oneWeek + oneDay, 1500 * oneWeek} {
		s.Advance(idle)
		games = append(games, s.Tie(ann, bob))
		s.Win(ann, bob, `"rated":false`) // This does not end the idle time.
	}
	requireCareers(t, s, games, ann, bob)
	assert.InDelta(t, 290.3, s.Profile("ann").Variants[0].Deviation, 0.05, "no wider than a newcomer's before the game")
}

func TestProfileStreaksAndHeadToHead(t *testing.T) {
	s, ann, bob := start(t)
	cy := s.Register("cy")
	assert.Empty(t, s.Profile("ann").Variants)
	games := []apitest.Game{
		s.Win(ann, bob), s.Win(ann, cy), s.Win(bob, ann, `"rated":false`), s.Win(bob, ann, `"rule":"exact"`),
		s.Resign(ann, s.Create(ann, bob).ID).Game(200), s.Win(ann, bob), s.Tie(bob, ann), s.Win(ann, bob), begun(s, ann, bob),
	}
	requireCareers(t, s, games, ann, bob, cy)
	profile := s.Profile("ANN")
	require.Len(t, profile.Variants, 2)
	most := profile.Variants[0]
	assert.Equal(t, "3x3x3: 5 games, streak 1, best 3",
		fmt.Sprintf("%s: %d games, streak %d, best %d", most.Variant, most.Games, most.Streak, most.BestStreak))
	assert.Len(t, apitest.All[ratingPoint](s, "/v1/players/ann/ratings"), 5)

	for path, want := range map[string][4]int{
		"ann/versus/bob": {6, 3, 1, 2}, "BOB/versus/Ann": {6, 2, 1, 3}, "ann/versus/bob?variant=3x3x3-exact": {1, 0, 0, 1},
		"bob/versus/cy": {}, "ann/versus/ann": {},
	} {
		got := apitest.Decode[apitest.Record](s.Get("/v1/players/"+path), 200)
		assert.Equal(t, want, [4]int{got.Games, got.Wins, got.Draws, got.Losses}, path)
	}
}

func TestBadPlayerReports(t *testing.T) {
	s, _, _ := start(t)
	refuse(t, s, getting("/v1/players/"), []refusal{
		{"nobody/ratings", notFound, "player"},
		{"%00/ratings", notFound, "player"},
		{"ann/ratings?variant=big", badValue, "variant"},
		{"ann/ratings?limit=201", badValue, "limit"},
		{"ann/ratings?cursor=abc", malformed, "cursor"},
		{"ann/ratings?from=2026-12-01", malformed, "from"},
		{"nobody/versus/ann", notFound, "nobody"},
		{"ann/versus/nobody", notFound, "nobody"},
		{"ann/versus/%ff", notFound, "player"},
		{"ann/versus/bob?variant=3x3x4", badValue, "length"},
		{"ann/versus/bob?rated=true", malformed, "rated"},
	})
}
