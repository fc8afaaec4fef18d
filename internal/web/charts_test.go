package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// tableRows returns the text of each row in the bodies of a part's tables.
func (e node) tableRows() (rows []string) {
	for _, body := range e.all("tbody") {
		for _, row := range body.all("tr") {
			rows = append(rows, row.text())
		}
	}
	return rows
}

func TestAPlayersPageChartsSidesOpeningsAndMonths(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g := newGuest(t, s, apitest.Player{})
	assert.Nil(t, g.get("/players/ann").ok().first("id", "charts").Node)

	s.AdvanceTo(time.Date(2089, 11, 30, 23, 0, 0, 0, time.UTC))
	s.Win(ann, bob)
	s.Tie(ann, bob, `"rated":false`)
	s.AdvanceTo(time.Date(2090, 1, 1, 1, 0, 0, 0, time.UTC))
	s.Win(bob, ann)
	// Ann has X but moves second, and wins. The opening is a mirror of the others.
	s.Play(s.Create(ann, bob, `"first":"opponent"`).ID, bob, ann, apitest.Cell{2, 2}, apitest.Cell{1, 2}, apitest.Cell{0, 0}, apitest.Cell{1, 1}, apitest.Cell{0, 1}, apitest.Cell{1, 0})
	centre := s.Play(s.Create(ann, bob).ID, ann, bob, apitest.Cell{1, 1}, apitest.Cell{0, 0}, apitest.Cell{2, 2})
	s.Resign(ann, centre.ID).Game(http.StatusOK)
	s.Win(ann, bob, `"rows":4`, `"win_length":3`, `"rated":false`)
	// None of these counts: aborted, voided and under way.
	s.Resign(ann, s.Create(ann, bob).ID).Game(http.StatusOK)
	_, err := operatorOf(t, s).Void(t.Context(), s.Win(ann, bob).ID)
	require.NoError(t, err)
	s.Create(ann, bob)

	p := g.get("/players/ann").ok()
	assert.Contains(t, p.says("sides"), "the last 5 games")
	assert.Contains(t, p.says("sides"), "Moving first 50% of the points in 3 games 1 won 1 drawn 1 lost Moving second 50% of the points in 2 games 1 won 0 drawn 1 lost")
	openings, months := p.first("id", "openings"), p.first("id", "months")
	assert.Equal(t, []string{"a3 b3 1 won 1 drawn 0 lost 75%", "b2 a3 0 won 0 drawn 1 lost 0%", "c1 c2 1 won 0 drawn 1 lost 50%"}, openings.tableRows())
	assert.Equal(t, "/explorer?move=b2&move=a3&player=ann&variant=3x3x3", openings.link("b2 a3"))
	assert.Equal(t, []string{"Nov 2089 2 1–1–0 75%", "Jan 2090 3 1–0–2 33%"}, months.tableRows())
	assert.Equal(t, "2 Nov 2089 0 Dec 3 Jan 2090", months.first("role", "img").text())
	var drawn []string
	for _, rect := range months.all("rect") {
		drawn = append(drawn, rect.attr("height"))
	}
	assert.Equal(t, "2 2 1 0 0 0 3 1 1", strings.Join(drawn, " "), "all games, those not lost, and those won")
	assert.Len(t, g.get(months.link("Nov 2089")).ok().gameLinks(), 2)
	assert.Len(t, g.get(months.link("Jan 2090")).ok().gameLinks(), 3)

	other := p.press("show-charts", "variant", "4x4x3").ok()
	assert.Equal(t, []string{"a4 a3 1 won 0 drawn 0 lost 100%"}, other.first("id", "openings").tableRows())
	assert.Contains(t, other.says("sides"), "Moving second No game yet.")
	assert.Contains(t, g.get("/players/ann?variant=renju").ok().says("charts"), "There is no finished game on this board.")
}

func TestChartsGiveASwap2PlayerTheSideThatTheyEndedWith(t *testing.T) {
	s, ann, bob := annAndBob(t)
	id := s.Create(ann, bob, `"rows":15`, `"win_length":5`, `"opening_rule":"swap2"`, `"rated":false`).ID
	s.Post(bob, "/v1/games/"+id+"/join", "").Game(http.StatusOK)
	s.Post(ann, "/v1/games/"+id+"/stones", `{"cells":[[7,7],[6,7],[6,8]]}`).Game(http.StatusOK)
	s.Post(bob, "/v1/games/"+id+"/swap", "").Game(http.StatusOK)
	s.Play(id, ann, bob, apitest.Cell{0, 0}, apitest.Cell{0, 5})
	s.Resign(ann, id).Game(http.StatusOK)

	g := newGuest(t, s, ann)
	assert.Contains(t, g.get("/players/ann").ok().says("openings"), "Moving second Results Points h8 h9 i9 0 won 0 drawn 1 lost 0%")
	assert.Contains(t, g.get("/players/bob").ok().says("openings"), "Moving first Results Points h8 h9 i9 1 won 0 drawn 0 lost 100%")
}

func TestChartsLookOnlyAtTheLatestGamesAndSaySo(t *testing.T) {
	s, ann, bob := annAndBob(t)
	s.AdvanceTo(time.Date(2090, 6, 15, 0, 0, 0, 0, time.UTC))
	s.Win(ann, bob, `"rated":false`)
	// Her result again at each of the hours before.
	s.Exec(`INSERT INTO player_results (game_id, finished_at, player_id, opponent_id, result, rated, variant)
		SELECT game_id, finished_at - n * interval '1 hour', player_id, opponent_id, result, rated, variant
		FROM player_results, generate_series(1, 10000) AS n WHERE result = 'win'`)
	p := newGuest(t, s, bob).get("/players/ann").ok()
	assert.Contains(t, p.says("charts"), "among this player's last 10000 games")
	assert.Contains(t, p.says("sides"), "100% of the points in 1000 games")
	months := p.first("id", "months").tableRows()
	require.Len(t, months, 12)
	assert.Equal(t, []string{"Jul 2089 744 744–0–0 100%", "Jun 2090 337 337–0–0 100%"}, []string{months[0], months[11]})
}
