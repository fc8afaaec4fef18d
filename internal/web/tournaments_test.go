package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// hold creates a tournament on 3x3 with the form, enters players on its page, and returns its address.
func (g *guest) hold(players []apitest.Player, typed ...string) string {
	g.t.Helper()
	path := g.get("/tournaments/new").press("save", append([]string{"name", markupName, "board", "3x3x3", "games", "1"}, typed...)...).ok().address
	for _, player := range players {
		newGuest(g.t, g.s, player).get(path).press("enter").ok()
	}
	return path
}

func registerMany(s *apitest.Server, n int) (players []apitest.Player) {
	for i := range n {
		players = append(players, s.Register(fmt.Sprintf("p%d", i+1)))
	}
	return players
}

// awaits loads a page until the element with an id holds some words.
func (g *guest) awaits(address, id, words string) shown {
	g.t.Helper()
	for deadline := time.Now().Add(apitest.Patience); ; time.Sleep(50 * time.Millisecond) {
		p := g.get(address).ok()
		if strings.Contains(p.first("id", id).text(), words) {
			return p
		}
		require.True(g.t, time.Now().Before(deadline), "%s: #%s has %q, not %q", address, id, p.first("id", id).text(), words)
	}
}

func (p shown) decide(pairing int, result string) shown {
	p.guest.t.Helper()
	form := p.guest.get(p.first("id", fmt.Sprint("rule-", pairing)).attr("href")).ok()
	require.NotNil(p.guest.t, form.first("value", result).Node, result)
	return p.guest.post(form.address, "result="+result).follow().ok()
}

func TestTheTournamentFormKeepsAndChangesSettings(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g := newGuest(t, s, ann)
	form := g.get("/tournaments/new").ok()
	assert.Contains(t, form.first("id", "drawn").text(), "drawn")
	form.press("save", "name", "Cup", "format", "arena", "duration", "0").refused(422, "arena's length").keeps("save", "name", "Cup", "format", "arena")
	form.press("save", "name", " ").refused(422, "name")
	form.press("save", "name", "Cup", "pace", "manual", "apart", "7").refused(422, "A fixed time between rounds")
	form.press("save", "name", "Cup", "pace", "all_at_once").refused(422, "all rounds at once")
	form.press("save", "name", "Cup", "starts_at", "2001-01-01T10:00").refused(422, "The start must")
	form.press("save", "name", "Cup", "format", "arena", "duration", "2000").refused(422, "needs a length")

	start := s.Now().Add(48 * time.Hour).UTC().Truncate(time.Hour)
	typed := []string{
		"name", "Cup", "format", "swiss", "rounds", "4", "clock", "", "move", "36", "move_unit", "hours", "apart", "7", "board", "other", "rows", "7", "entry", "organiser",
		"tz", "+02:00", "starts_at", start.Add(2 * time.Hour).Format("2006-01-02T15:04"),
	}
	path := form.press("save", typed...).ok().address
	assert.Equal(t, path, form.press("save", typed...).ok().address, "a double click")
	settings := g.get(path+"/settings").keeps("save", append(typed[:len(typed)-4], "starts_at", start.Format("2006-01-02T15:04"))...)
	about := settings.press("save", "name", "Shield", "format", "arena").ok().first("id", "about").text()
	for _, words := range []string{"Shield", "Arena", "7×9", "36 hours a move", "by invitation"} {
		assert.Contains(t, about, words)
	}

	other := newGuest(t, s, bob)
	for _, page := range []string{"/settings", "/players", "/pairings/1"} {
		other.get(path+page).refused(403, "organisers")
	}
	other.post(path+"/act", "action=cancel").refused(403, "organisers")
	assert.Nil(t, other.get(path).first("id", "enter").Node)
	g.get(path+"/players").press("add", "names", "nobody").refused(422, "nobody").press("add", "names", " BOB \r\n\r\n").ok()
	assert.Equal(t, "1, by invitation", other.get(path).press("enter").ok().first("id", "players").text())
	assert.Equal(t, "Cancelled", g.get(path).press("cancel").ok().first("id", "stage").text())
	assert.Equal(t, path, g.get("/tournaments?status=cancelled").link("Shield"))
	assert.Empty(t, g.get("/tournaments?status=open").link("Shield"))
}

func TestAnOrganiserRunsASwissByHand(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g, players := newGuest(t, s, ann), registerMany(s, 5)
	path := g.hold(players, "pace", "manual", "rounds", "3")
	g.get(path+"/players").press("seed", "seeds", "p4\np3\np2\np1\np5").ok().press("absent:p5").ok()
	page := g.get(path).press("start").ok()
	require.Len(t, page.rows("pairings"), 2)
	assert.Equal(t, "#round", page.link("Pairings"))
	assert.Contains(t, page.rows("pairings")[0], "p4")
	assert.Contains(t, page.rows("pairings")[0], "p2")
	assert.Len(t, strings.Split(page.first("id", "idle").text(), ","), 2)

	own := newGuest(t, s, players[3])
	next := own.get(path).first("id", "own-game")
	assert.True(t, next.has("data-opens"))
	assert.Equal(t, next.attr("href"), own.get("/").first("id", "own-game").attr("href"))
	assert.Equal(t, path, own.get(next.attr("href")).ok().link(markupName))

	assert.Equal(t, "Paused", page.press("pause").ok().first("id", "stage").text())
	g.get(path).press("resume").ok()
	g.post(path+"/act", "action=next&round=2").refused(409, "missing")
	page = g.get(path).decide(1, "1-0").decide(2, "1-0second")
	assert.Contains(t, page.rows("pairings")[1], "forfeit set by ann")
	newGuest(t, s, players[4]).get(path).press("present").ok()
	page = page.press("next-round").ok()
	assert.Contains(t, page.first("id", "pairings").text(), "Bye")
	assert.Equal(t, "Round 3 of 3", page.press("force").ok().first("id", "stage").text())
	g.get(path + "/players").press("withdraw:p5").ok()
	page = g.get(path).press("finish").ok()
	assert.NotEmpty(t, page.first("id", "podium").text())
	assert.Contains(t, page.first("id", "standings").text(), "p5 withdrawn")

	record := newAdmin(t, s, ann).get("/admin/log").ok().first("id", "acts").text()
	for _, deed := range []string{"created", "noted the absence of p5 in", "started", "paused", "set a result in", "started a round of", "withdrew p5 in", "finished"} {
		assert.Contains(t, record, "ann "+deed+" a tournament")
	}

	card := g.get(page.first("id", "standings").link("p4")).ok()
	assert.Regexp(t, `\+.*\+.*=`, card.first("id", "buchholz").text())
	assert.NotEmpty(t, card.first("id", "buchholz_cut1").all("del"))
	assert.Len(t, g.get(path+"?view=crosstable").ok().rows("crosstable"), 5)
	sheet := g.get(path+"/standings").press("show", "round", "1").ok()
	assert.Equal(t, "Standings after round 1", sheet.first("id", "scope").text())
	assert.Contains(t, g.get(sheet.link("CSV")).body, "p4")
}

func TestEveryFormatsPagesLeadToNoError(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g, players := newGuest(t, s, ann), registerMany(s, 3)
	g.hold(nil)
	g.get(g.hold(players, "format", "arena")).press("start").ok()
	league := g.hold(players, "format", "round_robin", "pace", "all_at_once")
	g.get(league).press("start").ok()
	cup := g.hold(players, "format", "knockout")
	g.get(cup).press("start").ok().decide(2, "1-0")
	final := g.awaits(cup, "stage", "Final")
	assert.Len(t, final.first("id", "bracket").all("li"), 3)
	assert.Contains(t, final.first("id", "bracket").text(), "1 p1 goes on bye")
	final.decide(3, "1-0")
	winner := g.awaits(cup, "stage", "Finished").first("class", "first").first("class", "who").text()
	assert.Equal(t, cup, g.get("/players/"+winner).first("id", "won").link(markupName))
	assert.Contains(t, g.get(cup+"/projector").first("id", "podium").text(), winner)
	require.NoError(t, operatorOf(t, s).SetBanned(t.Context(), "p3", true))
	g.awaits(league, "standings", "[banned]")

	pages := crawl(g)
	for _, address := range []string{cup + "/projector", league + "/standings", league + "?view=crosstable", cup + "/pairings/3"} {
		assert.NotEmpty(t, pages[address], address)
	}
	for _, value := range []string{"-1", "0", "99999999999", "%00%ff"} {
		query := "?round=" + value + "&page=" + value + "&boards=" + value + "&view=" + value
		g.get(league + query).ok()
		g.get(league + "/standings" + query).ok()
		assert.Equal(t, http.StatusNotFound, g.get(league+"/players/"+value).status)
		assert.Equal(t, http.StatusNotFound, g.get("/tournaments/"+value).status)
	}
}
