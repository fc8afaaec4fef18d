package httpapi_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// line is the part of a standing that follows from counting.
type line struct {
	rank                int
	name                string
	score               float64
	wins, draws, losses int
}

// table reads all pages of the points table; query is empty or starts with "&".
func table(s *apitest.Server, query string) []line {
	var lines []line
	for _, row := range apitest.All[apitest.Standing](s, "/v1/leaderboard?by=points"+query) {
		lines = append(lines, line{row.Rank, row.Name, row.Score, row.Wins, row.Draws, row.Losses})
	}
	return lines
}

func TestEqualScoresShareARankAcrossPages(t *testing.T) {
	s, ann, bob := start(t)
	cy, dee, eve := s.Register("cy"), s.Register("dee"), s.Register("eve")
	s.Register("idle")
	s.Win(ann, eve)
	s.Win(ann, bob)
	s.Win(bob, eve)
	s.Win(cy, eve)
	s.Tie(dee, ann)
	s.Tie(dee, eve)

	whole := table(s, "")
	require.Len(t, whole, 5)
	assert.Equal(t, line{1, "ann", 2.5, 2, 1, 0}, whole[0])
	assert.ElementsMatch(t, []line{{2, "bob", 1, 1, 0, 1}, {2, "cy", 1, 1, 0, 0}, {2, "dee", 1, 0, 2, 0}}, whole[1:4])
	assert.Equal(t, line{5, "eve", 0.5, 0, 1, 3}, whole[4])
	for limit := 1; limit <= 5; limit++ {
		query := fmt.Sprintf("&limit=%d", limit)
		assert.Equal(t, whole, table(s, query), query)
		page := apitest.Decode[apitest.List[apitest.Standing]](s.Get("/v1/leaderboard?by=points"+query), 200)
		require.Len(t, page.Items, limit)
		assert.Equal(t, ann.ID, page.Items[0].ID)
		assert.Equal(t, 3, page.Items[0].Games)
	}
	s.Restart()
	assert.Equal(t, whole, table(s, ""))
}

func TestTableCountsFinishedRatedGamesOfOneVariant(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(bob, ann, `"rated":false`)
	s.Play(s.Create(bob, ann).ID, bob, ann, cell{0, 0}, cell{1, 1})
	s.Win(bob, ann, `"rule":"exact"`)
	assert.Empty(t, table(s, ""))

	s.Resign(bob, s.Play(s.Create(bob, ann).ID, bob, ann, cell{0, 0}, cell{1, 1}).ID).Game(200)
	assert.Equal(t, []line{{1, "ann", 1, 1, 0, 0}, {2, "bob", 0, 0, 0, 1}}, table(s, ""))
	assert.Equal(t, []line{{1, "bob", 1, 1, 0, 0}, {2, "ann", 0, 0, 0, 1}}, table(s, "&variant=3x3x3-exact"))
	assert.Empty(t, table(s, "&variant=15x15x5"))
}

func TestTableOfAPeriod(t *testing.T) {
	s, ann, bob := start(t)
	year := s.Now().Year() + 1
	s.AdvanceTo(time.Date(year, 11, 30, 12, 0, 0, 0, time.UTC))
	s.Win(ann, bob)
	slow := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}, cell{1, 1})
	s.AdvanceTo(time.Date(year, 12, 31, 23, 30, 0, 0, time.UTC)) // January in Rome
	s.Resign(ann, slow.ID).Game(200)

	december := fmt.Sprintf("&from=%d-12-01&to=%[1]d-12-31", year)
	assert.Equal(t, []line{{1, "bob", 1, 1, 0, 0}, {2, "ann", 0, 0, 0, 1}}, table(s, december))
	assert.Empty(t, table(s, december+"&tz=Europe/Rome"))
	assert.Equal(t, []line{{1, "ann", 1, 1, 0, 0}, {2, "bob", 0, 0, 0, 1}}, table(s, fmt.Sprintf("&to=%d-11-30", year)))
	assert.ElementsMatch(t, []line{{1, "ann", 1, 1, 0, 1}, {1, "bob", 1, 1, 0, 1}}, table(s, ""))
}

func TestTableShowsRatings(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	rows := apitest.All[apitest.Standing](s, "/v1/leaderboard?by=points")
	require.Len(t, rows, 2)
	for i, rating := range []float64{1662.3, 1337.7} {
		assert.InDelta(t, rating, rows[i].Rating, 0.05)
		assert.InDelta(t, 290.3, rows[i].Deviation, 0.05)
		assert.Equal(t, rows[i].Record, s.Profile(rows[i].Name).Variants[0].Record)
	}
}
