package web_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const markupName = `<img src=x onerror=alert(1)>`

var oddNames = []string{markupName, `a?b#c%d+e`, `大帅`, `"x' \ %2F &amp;`}

// populate makes every kind of game, and returns a player with a part in most of them.
func populate(t *testing.T, s *apitest.Server) apitest.Player {
	me, gone, banned := s.Register(markupName), s.Register("gone"), s.Register("banned")
	var other apitest.Player
	for _, name := range oddNames[1:] {
		other = s.Register(name)
		s.Win(other, me)
	}
	create := func(as apitest.Player, body string) string { return s.Post(as, "/v1/games", body).Game(201).ID }
	for _, p := range []apitest.Player{me, gone, banned} {
		s.Tie(p, other)
		create(p, `{"move_time_limit_seconds":86400}`)
		s.Resign(p, create(p, `{}`)).Game(200)
		s.Play(s.Create(p, other).ID, p, other, apitest.Cell{0, 0}, apitest.Cell{1, 1})
		s.Move(p, create(p, `{"opponent":"computer","level":"easy"}`), apitest.Cell{1, 1}).Game(201)
		s.Post(p, "/v1/import", `{"rows":3,"cols":3,"win_length":3,"players":{"X":`+apitest.Quote(markupName)+`,"O":"no/body"},"moves":[[0,0],[1,0],[0,1],[1,1],[0,2]]}`)
	}
	s.Post(me, "/v1/import", `{"rows":4,"cols":9,"win_length":5,"moves":[[0,8]]}`)
	s.Win(me, gone, `"rows":4`, `"win_length":3`, `"rule":"exact"`)
	s.Win(banned, me)
	s.Create(me, other, threeDays)
	challenge(s, other, me)
	operator := operatorOf(t, s)
	_, err := operator.Void(t.Context(), s.Win(me, other).ID)
	require.NoError(t, err)
	require.NoError(t, operator.SetBanned(t.Context(), "banned", true))
	require.Equal(t, 204, s.Do(apitest.Request{Method: http.MethodDelete, Path: "/v1/me", Token: gone.Token}).Status)
	s.AwaitExplorer()
	return me
}

// crawl follows links and GET forms from the front page, and returns the text of
// each page by its address. Of the addresses that differ only in their parameters'
// values it takes a few, which bounds it.
func crawl(g *guest) map[string]string {
	pages, alike := map[string]string{}, map[string]int{}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		address, err := url.Parse(queue[0])
		require.NoError(g.t, err)
		kind := fmt.Sprint(address.Path, slices.Sorted(maps.Keys(address.Query())), min(len(address.Query()["move"]), 2), address.Query()["format"])
		if _, seen := pages[queue[0]]; seen || alike[kind] == 3 {
			continue
		}
		alike[kind]++
		require.Less(g.t, len(pages), 2000, "the site has no end")
		p := g.get(queue[0])
		assert.Equal(g.t, 200, p.status, "%s: %s", queue[0], p.alert())
		pages[queue[0]] = p.text()
		queue = append(queue, inspect(p)...)
	}
	return pages
}

// inspect checks what must hold on every page, and returns where it leads.
func inspect(p shown) (links []string) {
	t := p.guest.t
	if len(p.all()) > 0 {
		assert.Contains(t, p.header.Get("Content-Security-Policy"), "default-src 'none'", p.address)
		assert.NotContains(t, p.body, markupName, p.address)
		assert.NotContains(t, p.body, "ZgotmplZ", p.address)
		assert.Len(t, p.all("h1"), 1, p.address)
	}
	for _, e := range p.all() {
		for _, a := range e.Attr {
			if a.Key == "style" || strings.HasPrefix(a.Key, "on") {
				t.Errorf("%s has the attribute %s, which the policy blocks", p.address, a.Key)
			}
			if !slices.Contains([]string{"href", "src", "action"}, a.Key) {
				continue
			}
			if id, inPage := strings.CutPrefix(a.Val, "#"); inPage {
				assert.Contains(t, p.body, `id="`+id+`"`, p.address)
			} else if assert.Regexp(t, onSite, a.Val, p.address) && e.Data != "form" {
				links = append(links, a.Val)
			}
		}
		if e.Data == "form" && !e.has("method") {
			links = append(links, e.attr("action")+"?"+e.fields().Encode())
		}
	}
	return links
}

func TestNoLinkLeadsToAnErrorOrAnotherHost(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	assert.Contains(t, crawl(newGuest(t, s, apitest.Player{})), "/explorer", "on an empty site")
	me := populate(t, s)
	games := apitest.All[apitest.Game](s, "/v1/games")
	private := s.Second(func(c *app.Config) { c.Private = true })

	for name, g := range map[string]*guest{
		"visitor": newGuest(t, s, apitest.Player{}), "player": newGuest(t, s, me), "private": newGuest(t, private, me),
	} {
		pages := crawl(g)
		for _, game := range games {
			assert.Contains(t, slices.Collect(maps.Keys(pages)), "/games/"+game.ID, name)
		}
		for _, player := range append(oddNames, "computer") {
			assert.Contains(t, pages["/players/"+url.PathEscape(player)], player, name)
		}
	}
	for address, text := range crawl(newGuest(t, private, apitest.Player{})) {
		assert.NotContains(t, text, "大帅", address)
	}
}

func TestOddAddressesGetAPageThatSaysWhy(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g, game := newGuest(t, s, ann), "/games/"+s.Win(ann, bob).ID
	for _, address := range []string{"/nothing", "/play", "/games/nothing", "/games/%00%ff", "/players/nobody", "/players/%00%ff", "/players/%5Bdeleted%5D"} {
		assert.NotEmpty(t, g.get(address).refused(404, " ").link("front page"), address)
	}
	for address, names := range map[string]string{
		"/": "opponent board try versus moves cell", game: "ply turn", "/next": "after", "/notices": "cursor", "/account/play": "cursor until challenges",
		"/players/ann": "variant versus", "/explorer": "variant player move",
		"/analysis": "variant first move moves line cell play go edit game", game + "/analyse": "ply then step", game + "/learn": "ply moves cell",
		"/games":       "player opponent turn imported_by status variant rated result ending from to tz cursor imported moves move then",
		"/leaderboard": "variant by period from to tz player min_games max_per_pair around cursor",
	} {
		for name := range strings.FieldsSeq(names) {
			for _, value := range []string{"%00%ff", "-1", "99999999999", "9,9", "999x999x3", "0x0x0", "%zz", url.QueryEscape(markupName)} {
				p := g.get(address + "?" + name + "=" + value)
				assert.Less(t, p.status, 500, p.address)
				assert.True(t, p.status == 200 || p.alert() != "", p.address)
				assert.NotContains(t, p.body, markupName, p.address)
			}
		}
	}
	for _, address := range []string{"/games", "/explorer", "/leaderboard"} {
		p := g.get(address + "?variant=3by3")
		assert.Contains(t, p.alert(), "variant", address)
	}
}

func TestTheReferenceListsEveryRoute(t *testing.T) {
	s, ann, _ := annAndBob(t)
	var listed []string
	for _, summary := range newGuest(t, s, ann).get("/api").ok().all("summary") {
		if route := summary.all("code")[0].text(); strings.Contains(route, " /") {
			listed = append(listed, strings.NewReplacer("{", ":", "}", "").Replace(route))
		}
	}
	assert.ElementsMatch(t, s.Routes(), listed)
}

var importedScript = regexp.MustCompile(`from '\./([^']+)'`)

// weigh returns the bytes of a page with its assets, as transferred and as unpacked.
func weigh(p shown) (transferred, unpacked int) {
	var assets []string
	for _, e := range p.all("link", "script", "img") {
		assets = append(assets, e.attr("href")+e.attr("src"))
	}
	transferred, unpacked = p.transferred, len(p.body)
	for seen := map[string]bool{}; len(assets) > 0; assets = assets[1:] {
		if !seen[assets[0]] {
			seen[assets[0]] = true
			asset := p.guest.get(assets[0]).ok()
			transferred, unpacked = transferred+asset.transferred, unpacked+len(asset.body)
			for _, match := range importedScript.FindAllStringSubmatch(asset.body, -1) {
				assets = append(assets, path.Join("/assets", match[1]))
			}
		}
	}
	return transferred, unpacked
}

func TestEachPageWeighsUnder100KB(t *testing.T) {
	s, ann, bob := annAndBob(t)
	// Neighbours in a row differ, and a column changes its mark every other row, so no line is made.
	var cells [2][]string
	for i := range 2500 {
		at := i * 1237 % 2500
		side := (at%50 + at/100) % 2
		cells[side] = append(cells[side], fmt.Sprintf("[%d,%d]", at/50, at%50))
	}
	var moves []string
	for i := range cells[0] {
		moves = append(moves, cells[0][i], cells[1][i])
	}
	var crowded apitest.Game
	for range 12 { // As many as the front page draws.
		crowded = s.Create(ann, bob, `"rows":50`, `"win_length":5`, `"opening":[`+strings.Join(moves[:2498], ",")+`]`)
	}
	full := s.Create(ann, bob, `"rows":50`, `"win_length":5`, `"opening":[`+strings.Join(moves[:2499], ",")+`]`)
	g := newGuest(t, s, bob)
	require.Equal(t, "board_full", g.get("/games/"+full.ID).press(strings.Trim(moves[2499], "[]")).game().Ending)

	g = newGuest(t, s, ann)
	for name, address := range map[string]string{
		"front with 12 full boards": "/", "3x3": "/games/" + s.Win(ann, bob).ID, "15x15": "/games/" + s.Create(ann, bob, `"rows":15`).ID,
		"50x50 in play": "/games/" + crowded.ID, "50x50 replay": "/games/" + full.ID, "50x50 explorer": "/explorer?variant=50x50x5&move=1,1",
		"50x50 analysis": "/analysis?variant=50x50x5&move=" + strings.NewReplacer("[", "", "]", "").Replace(strings.Join(moves[:1000], "&move=")),
		"history":        "/games", "leaderboard": "/leaderboard", "player": "/players/ann", "account": "/account", "channels": "/account/channels", "notices": "/notices",
		"reference": "/api", "help": "/help",
	} {
		transferred, unpacked := weigh(g.get(address).ok())
		t.Logf("%s: %d bytes transferred, %d unpacked", name, transferred, unpacked)
		assert.Less(t, transferred, 100_000, name)
	}
}
