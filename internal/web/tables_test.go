package web_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// column returns a cell's text from each row of the page's table.
func (p shown) column(i int) (cells []string) {
	for _, body := range p.all("tbody") {
		for _, row := range body.all("tr") {
			cells = append(cells, row.all("td")[i].text())
		}
	}
	return cells
}

func TestLeaderboardPeriods(t *testing.T) {
	s, ann, bob := annAndBob(t)
	// Ann wins at each of these hours, the last of which is on a Sunday.
	for _, at := range []string{"2089-12-31 23", "2090-01-01 01", "2090-02-28 23", "2090-03-01 01", "2090-03-12 23", "2090-03-13 01", "2090-03-19 20"} {
		when, err := time.Parse("2006-01-02 15", at)
		require.NoError(t, err)
		s.AdvanceTo(when)
		s.Win(ann, bob)
	}
	require.Equal(t, time.Sunday, s.Now().Weekday())
	g := newGuest(t, s, bob)
	for query, points := range map[string]string{
		"period=all&from=2090-03-01": "7", "period=year": "6", "period=month&to=2090-01-01": "4", "period=week": "2",
		"period=month&tz=Europe/Athens": "5", "period=dates&from=2090-01-01&to=2090-02-28": "2", "from=2090-03-12": "3",
		"period=week&tz=Asia/Tokyo": "1", // It is Monday there.
	} {
		p := g.get("/leaderboard?by=points&" + query).ok()
		assert.Equal(t, []string{points, "0"}, p.column(2), query)
		assert.Contains(t, p.first("class", "mine").text(), "bob (you)")
		sheet, err := csv.NewReader(strings.NewReader(g.get(p.link("CSV")).ok().body)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, points, sheet[1][slices.Index(sheet[0], "score")], query)
	}
	assert.Equal(t, []string{"ann", "bob (you)"}, g.get("/leaderboard?period=week").ok().column(1))
}

func TestTheLeaderboardOpensOnTheMostPlayedBoardAndKeepsItsFilters(t *testing.T) {
	s, ann, bob := annAndBob(t)
	s.Win(ann, bob)
	for _, loser := range []apitest.Player{bob, bob, s.Register("cy")} {
		s.Win(ann, loser, `"rows":4`, `"win_length":3`)
	}
	g := newGuest(t, s, apitest.Player{})
	assert.Equal(t, "4×4, 3 in a row Tic-tac-toe 3×3 15×15, exactly 5 in a row Renju 15×15 Caro 15×15", g.get("/leaderboard").ok().first("name", "variant").text())

	p := g.get("/leaderboard?by=points&player=ann&player=bob&max_per_pair=1").press("show").ok()
	assert.Equal(t, []string{"ann", "bob"}, p.column(1))
	assert.Equal(t, []string{"1", "0"}, p.column(2))
}

func TestLongListsGoOnAndShowOnesOwnRow(t *testing.T) {
	s, ann, bob := annAndBob(t)
	for i := range 51 {
		s.Win(s.Register(fmt.Sprint("p", i)), ann)
	}
	g := newGuest(t, s, ann)
	top := g.get("/leaderboard?by=points").ok()
	assert.Len(t, top.column(1), 50)
	assert.Contains(t, top.first("class", "mine").text(), "52 ann (you)")
	assert.Contains(t, g.get(top.first("class", "mine").link("ann")).ok().column(1), "ann (you)")
	assert.Equal(t, []string{"1", "52"}, g.get(top.link("Next page")).ok().column(0))
	assert.Nil(t, newGuest(t, s, bob).get("/leaderboard").ok().first("class", "mine").Node)

	newest := g.get("/games?player=ann&result=loss").ok()
	assert.Len(t, newest.first("class", "games").all("li"), 30)
	assert.Len(t, g.get(newest.link("Older games")).ok().first("class", "games").all("li"), 21)
	assert.Equal(t, 51, strings.Count(g.get(newest.link("NDJSON")).ok().body, "\n"))
	assert.Contains(t, g.get("/games?player=ann&result=win").ok().text(), "No game matches.")
}

func TestTheLeaderboardSaysWhatItCovers(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	for query, scope := range map[string]string{
		"period=all&from=2090-03-01&max_per_pair=2": "",
		"period=week&player=ann&player=bob":         " · this week · 2 players",
		"from=2090-03-01&to=2090-04-01":             " · from 2090-03-01 · to 2090-04-01",
		"by=points&min_games=3&max_per_pair=2":      " · games: at least 3 · games a pair: at most 2",
	} {
		assert.Equal(t, "Tic-tac-toe 3×3"+scope, g.get("/leaderboard?"+query).ok().first("id", "scope").text(), query)
	}
}
