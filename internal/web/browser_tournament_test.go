package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestBrowserTournaments(t *testing.T) {
	chromium := startChromium(t)
	for name, test := range map[string]func(*testing.T, stage){
		"from a spreadsheet to the final table": browseClassTournament,
		"an arena in eight tabs":                browseArena,
		"32 players on a projector":             browseProjector,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, stage{apitest.Start(t), t, chromium})
		})
	}
}

func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.click(selector)
	b.press(text)
}

// classList saves 24 names as a school's spreadsheet does.
func classList(t *testing.T) string {
	list := "\ufeffClass 5b;\r\n;\r\nSurname;First name\r\n"
	for _, surname := range []string{"Müller", "O'Neill", "Nguyen", "Kowalska"} {
		for _, first := range []string{"Ada", "Ben", "Chloé", "Dev", "Eva", "Finn"} {
			list += surname + ";" + first + "\r\n"
		}
	}
	path := filepath.Join(t.TempDir(), "5b.csv")
	require.NoError(t, os.WriteFile(path, []byte(list), 0o600))
	return path
}

// browseClassTournament has a teacher and two pupils in browsers. The other pupils move by the API.
func browseClassTournament(t *testing.T, s stage) {
	began := time.Now()
	teacher := s.visitor().open("/login?next=/clubs")
	teacher.fill(`[action="/signup"] [name=name]`, "teacher")
	teacher.fill(`[action="/signup"] [name=new_password]`, "correct horse\r")
	teacher.fill(`[action="/clubs"] [name=name]`, "Class 5b")
	teacher.click("#found")
	teacher.click("#add-pupils")
	teacher.counts("[name=file]", 1)
	teacher.do(chromedp.SetUploadFiles("[name=file]", []string{classList(t)}))
	teacher.click("#preview")
	teacher.counts("#understood tbody tr", 24)
	teacher.click("#make-accounts")
	teacher.counts(".login-card", 24)
	cards := strings.Fields(teacher.read(`[...document.querySelectorAll('.login-card :is(.username, .password)')].map(e => e.textContent).join(' ')`))

	teacher.click("#start-tournament")
	teacher.fill(".settings [name=name]", "Winter cup")
	teacher.click(`[value="3x3x3"]`)
	teacher.click(".settings summary")
	teacher.fill("[name=rounds]", "2")
	teacher.click("#save")
	teacher.sees("#players", "24")
	path := teacher.read("location.pathname")

	pupils, tabs := map[string]apitest.Player{}, map[string]*tab{}
	for card := range slices.Chunk(cards, 2) {
		if len(tabs) == 2 {
			pupils[card[0]] = apitest.Decode[apitest.Player](s.LogIn(card[0], card[1]), http.StatusCreated)
			continue
		}
		b := s.visitor().open("/card#" + url.Values{"name": {card[0]}, "password": {card[1]}}.Encode())
		b.sees("#own-tournaments", "Winter cup")
		if tabs[card[0]] = b; len(tabs) == 2 { // The first waits on the front page.
			b.click("#own-tournaments a")
			b.sees("#own", "You are in")
		}
	}
	teacher.click("#start")
	teacher.counts("#pairings tbody tr", 12)
	teacher.counts("#pairings .idle", 12)
	for _, b := range tabs {
		b.gameID("")
		b.sees("#tournament", "Winter cup")
	}
	t.Logf("24 pupils play round 1 after %v", time.Since(began).Round(time.Second))

	champion := cards[0]
	for played := 0; played < 2*2*12; {
		require.Less(t, time.Since(began), 4*apitest.Patience, "%d games were played", played)
		games := apitest.All[apitest.Game](s.Server, "/v1/games?status=active&tournament="+strings.TrimPrefix(path, "/tournaments/"))
		for _, game := range games {
			playOut(s, game, champion, pupils, tabs)
		}
		played += len(games)
		time.Sleep(25 * time.Millisecond)
	}

	teacher.sees("#stage", "Finished")
	teacher.counts("#standings tbody tr", 24)
	teacher.sees("#podium .first", champion+"4 points")
	winner := tabs[champion]
	winner.click("#tournament a")
	winner.sees("#standings .mine", "1")
	assert.NotContains(t, winner.read("document.body.textContent"), "Müller")
	teacher.open(path+"/standings?names=real").sees("#standings tbody tr", "Ada Müller")
	winner.open(path+"/standings?names=real").counts(".real-name", 0)
	winner.open("/players/"+champion).sees("#won", "Winter cup")
}

// playOut has the champion win a game on 3x3, or else whoever starts. A pupil with a tab must be led to it.
func playOut(s stage, game apitest.Game, champion string, pupils map[string]apitest.Player, tabs map[string]*tab) {
	movers := []string{game.Players.X, game.Players.O}
	if game.NextTurn == "O" {
		slices.Reverse(movers)
	}
	cells := []string{"a1", "a2", "b1", "b2", "c1"}
	if movers[1] == champion {
		cells = []string{"a3", "a1", "a2", "b1", "b2", "c1"}
	}
	for ply, cell := range cells {
		b := tabs[movers[ply%2]]
		if b == nil {
			s.Move(pupils[movers[ply%2]], game.ID, apitest.Cell{int('3' - cell[1]), int(cell[0] - 'a')}).Game(http.StatusCreated)
			continue
		}
		b.await("location.pathname", "/games/"+game.ID)
		b.counts("#board .cell:is(.x, .o)", ply)
		b.sees("#status", "Your turn")
		b.click(square(cell))
		b.await(fmt.Sprintf("document.querySelectorAll('#moves a').length > %d || location.pathname !== '/games/%s'", ply, game.ID), "true")
	}
}

// browseArena has a player's tabs share one stream, which keeps them present on the tournament's page and in its games.
func browseArena(t *testing.T, s stage) {
	players := registerMany(s.Server, 3)
	organiser := newGuest(t, s.Server, s.Register("ann"))
	path := organiser.hold(players, "format", "arena")
	one, two := s.visitor().as(players[0]).open(path), s.visitor().as(players[1]).open(path)
	for range 7 {
		one.sibling().open(path+"/projector").sees("#stage", "Open")
	}
	organiser.get(path).press("start").ok()
	id := one.gameID("")
	require.Equal(t, id, two.gameID(""), "the third player is not present")

	if game := s.Game(id); (game.Players.X == "p1") != (game.NextTurn == "X") {
		players[0], players[1] = players[1], players[0]
	}
	s.Play(id, players[0], players[1], apitest.Cell{0, 0}, apitest.Cell{1, 0}, apitest.Cell{0, 1}, apitest.Cell{1, 1})
	s.Advance(time.Minute) // Only the game's pages can have renewed their presence.
	s.Move(players[0], id, apitest.Cell{0, 2}).Game(http.StatusCreated)
	assert.Equal(t, one.gameID(id), two.gameID(id))
	one.click("#tournament a")
	one.sees("#standings tbody tr", players[0].Name)
	one.sees("#own-game", "Go to your game")
}

func browseProjector(t *testing.T, s stage) {
	organiser, players := newGuest(t, s.Server, s.Register("ann")), append(registerMany(s.Server, 31), s.Register("daring-cheetah-6"))
	b := s.visitor()
	b.do(chromedp.EmulateViewport(1280, 720))
	for format, names := range map[string]string{"swiss": ".ranks bdi", "knockout": ".bracket section:first-child bdi"} {
		path := organiser.hold(players, "format", format)
		b.open(path+"/projector").sees("#stage", "Open")
		organiser.get(path).press("start").ok()
		b.sees("#stage", "Round 1")
		b.await(`[...document.querySelectorAll(`+apitest.Quote(names)+`)].map(e => e.getBoundingClientRect())
			.filter(box => box.height >= 14 && box.top >= 0 && box.bottom <= 720 && box.right <= 1280).length`, "32")
		if format == "knockout" {
			b.open(path).sees("#bracket", "daring-cheetah-6")
			b.await(`[...document.querySelectorAll('#bracket .match *')].some(e => e.scrollWidth > e.clientWidth + 1 && getComputedStyle(e).textOverflow === 'ellipsis')`, "false")
		}
	}
}
