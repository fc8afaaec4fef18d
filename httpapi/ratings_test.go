package httpapi_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

type ratingPoint struct {
	GameID            string `json:"game_id"`
	At                time.Time
	Opponent, Result  string
	Rating, Deviation float64
}

func TestProfileStreaksAndHeadToHead(t *testing.T) {
	s, ann, bob := start(t)
	cy := s.Register("cy")
	assert.Empty(t, s.Profile("ann").Variants)
	games := []apitest.Game{
		s.Win(ann, bob), s.Win(ann, cy), s.Win(bob, ann, `"rated":false`), s.Win(bob, ann, `"rule":"exact"`),
		s.Resign(ann, s.Create(ann, bob).ID).Game(200), s.Win(ann, bob), s.Tie(bob, ann), s.Win(ann, bob), begun(s, ann, bob),
	}
	profile := s.Profile("ANN")
	require.Len(t, profile.Variants, 2)
	most := profile.Variants[0]
	assert.Equal(t, "3x3x3: 5 games, streak 1, best 3",
		fmt.Sprintf("%s: %d games, streak %d, best %d", most.Variant, most.Games, most.Streak, most.BestStreak))
	points := apitest.All[ratingPoint](s, "/v1/players/ann/ratings?limit=2")
	require.Len(t, points, 5)
	assert.Equal(t, ratingPoint{games[0].ID, *games[0].FinishedAt, "bob", "win", 1662.31, 290.32}, points[0])
	assert.Equal(t, apitest.Record{Rating: points[4].Rating, Deviation: points[4].Deviation, Games: 5, Wins: 4, Draws: 1}, most.Record)
	assert.Equal(t, []ratingPoint{{games[3].ID, *games[3].FinishedAt, "bob", "loss", 1337.69, 290.32}},
		apitest.All[ratingPoint](s, "/v1/players/ann/ratings?variant=3x3x3-exact"))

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
