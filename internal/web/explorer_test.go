package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// twelveMoves has no symmetry of its own, and is deeper than the explorer's table of openings.
const twelveMoves = "h8 h9 i9 g7 j10 k11 f6 e8 c3 d12 m4 l13"

// resignedAfter makes a 15x15 game of these moves, with its columns mirrored if asked, which O then resigns.
func resignedAfter(s *apitest.Server, x, o apitest.Player, moves string, mirrored bool) string {
	var cells []apitest.Cell
	for name := range strings.FieldsSeq(moves) {
		var col rune
		var row int
		_, _ = fmt.Sscanf(name, "%c%d", &col, &row)
		if col -= 'a'; mirrored {
			col = 14 - col
		}
		cells = append(cells, apitest.Cell{15 - row, int(col)})
	}
	id := s.Play(s.Create(x, o, `"rows":15`, `"win_length":5`).ID, x, o, cells...).ID
	s.Resign(o, id).Game(http.StatusOK)
	return "/games/" + id
}

func movesQuery(moves string) string {
	return url.Values{"variant": {"15x15x5"}, "move": strings.Fields(moves)}.Encode()
}

func TestTheExplorerGoesDeepAndListsTheGamesBehindEachRow(t *testing.T) {
	s, ann, bob := annAndBob(t)
	cy := s.Register("cy")
	straight := resignedAfter(s, ann, bob, twelveMoves+" a1", false)
	mirrored := resignedAfter(s, cy, bob, twelveMoves+" a1", true)
	other := resignedAfter(s, ann, bob, twelveMoves+" b2", false)
	// This one has the same marks after 13 moves, but not after 12.
	resignedAfter(s, ann, bob, strings.Replace(twelveMoves, "m4", "a1", 1)+" m4", false)
	s.AwaitExplorer()

	g := newGuest(t, s, apitest.Player{})
	p := g.get("/explorer?variant=15x15x5").ok()
	for name := range strings.FieldsSeq(twelveMoves) {
		p = p.choose(name).ok()
	}
	assert.Equal(t, []string{"a1 2 100% 0% 0%", "b2 1 100% 0% 0%"}, p.tableRows())
	assert.Equal(t, "67%", p.first("aria-label", "a1: empty, 2 games").text())
	assert.Equal(t, "/analysis?"+movesQuery(twelveMoves), p.first("class", "play").link("Analysis board"))
	assert.Equal(t, []string{other + "?ply=12", mirrored + "?ply=12&turn=2", straight + "?ply=12"}, p.gameLinks())
	assert.Equal(t, 2, strings.Count(p.says("latest"), "went on with a1"))

	row := g.get(p.first("aria-label", "2 games with a1").attr("href")).ok()
	require.Equal(t, []string{mirrored + "?ply=13&turn=2", straight + "?ply=13"}, row.gameLinks())
	pictures := row.first("class", "games").all("svg")
	for _, side := range []string{"x", "o"} {
		want := row.first("id", "position").first("class", side).attr("d")
		require.NotEmpty(t, want)
		assert.Equal(t, []string{want, want}, []string{pictures[0].first("class", side).attr("d"), pictures[1].first("class", side).attr("d")})
	}
	assert.NotNil(t, g.get(row.gameLinks()[0]).ok().first("aria-label", "a1: Black, last move").Node)

	// In the centre, the first mark leaves the board symmetrical, so the next move settles the turn.
	resignedAfter(s, ann, bob, "h8 i8 a1", false)
	s.AwaitExplorer()
	centre := g.get("/explorer?" + movesQuery("h8")).ok()
	assert.Equal(t, []string{"h9 5 100% 0% 0%"}, centre.tableRows())
	assert.Equal(t, 5, strings.Count(centre.says("latest"), "went on with h9"))

	own := p.press("explore", "player", "cy").ok()
	assert.Equal(t, []string{"a1 1 100% 0% 0%"}, own.tableRows())
	assert.Equal(t, []string{mirrored + "?ply=13&turn=2"}, own.choose("a1").ok().gameLinks())
}

func TestTheExplorersTableIsBoundedAndItsBoardIsNot(t *testing.T) {
	s, ann, _ := annAndBob(t)
	var games strings.Builder
	for i := range 60 { // The first mark leaves no symmetry.
		fmt.Fprintf(&games, `{"rows":15,"cols":15,"win_length":5,"moves":[[0,1],[%d,%d]],"winner":"X","ending":"resignation"}`+"\n", 1+i/15, i%15)
	}
	require.Equal(t, http.StatusCreated, s.Post(ann, "/v1/import", games.String()).Status)
	s.AwaitExplorer()

	g := newGuest(t, s, apitest.Player{})
	for _, path := range []string{"/analysis?", "/explorer?"} {
		p := g.get(path + movesQuery("b15")).ok()
		assert.Len(t, p.tableRows(), 50, path)
		assert.Equal(t, "The table lists the 50 most played of 60 moves.", p.says("rarer"), path)
	}
	assert.Equal(t, 60, strings.Count(g.get("/explorer?"+movesQuery("b15")).ok().body, "empty, 1 game"))
}

// choose presses a cell of the explorer's board. Unlike press, it keeps the form's other moves.
func (p shown) choose(name string) shown {
	p.guest.t.Helper()
	button := p.first("id", "board").first("value", name)
	require.NotNil(p.guest.t, button.Node, name)
	fields := button.form().fields()
	fields.Add(button.attr("name"), name)
	return p.guest.get(button.form().attr("action") + "?" + fields.Encode())
}

func TestGamesAreSearchedByTypedMovesWithTheOtherFilters(t *testing.T) {
	s, ann, bob := annAndBob(t)
	for range 3 {
		s.Win(ann, bob)
	}
	annFirst, bobFirst := resignedAfter(s, ann, bob, "h8 h9 i9 g7", false), resignedAfter(s, bob, ann, "i9 h9 h8 a1", true)
	resignedAfter(s, ann, bob, "h8 h9 j9 g7", false)
	g := newGuest(t, s, ann)
	imported := g.upload("h8 h9 i9 b2 1-0", "", "").ok().gameLinks()[0]
	s.AwaitExplorer()

	form := g.get("/games").ok()
	all := []string{imported + "?ply=3", bobFirst + "?ply=3&turn=2", annFirst + "?ply=3"}
	for _, typed := range []string{"h8 h9 i9", " H8, H9, I9 ", "1. h8 h9 2. i9", "h8h9i9"} {
		p := form.press("show", "moves", typed).ok().keeps("show", "moves", "h8 h9 i9", "variant", "15x15x5")
		assert.Equal(t, all, p.gameLinks(), typed)
	}
	everyGame := g.get(g.get("/explorer?variant=15x15x5").ok().first("aria-label", "4 games in all").attr("href")).ok()
	assert.Len(t, everyGame.gameLinks(), 4)
	assert.Equal(t, 4, strings.Count(g.get(everyGame.link("NDJSON")).ok().body, "\n"))

	found := g.get("/games?"+movesQuery("h8 h9 i9")).ok().keeps("show", "moves", "h8 h9 i9")
	assert.Contains(t, found.says("position"), "after h8 h9 i9")
	assert.Equal(t, 3, strings.Count(g.get(found.link("NDJSON")).ok().body, "\n"))
	assert.Equal(t, all[1:], found.press("show", "imported", "false").ok().gameLinks())
	assert.Equal(t, []string{annFirst + "?ply=4"}, found.press("show", "then", "G7").ok().gameLinks())
	lost := found.press("show", "player", "ann", "result", "loss").ok()
	assert.Equal(t, all[1:2], lost.gameLinks())
	assert.Equal(t, 1, strings.Count(g.get(lost.link("NDJSON")).ok().body, "\n"))
	assert.Contains(t, found.press("show", "moves", "a1 a2").ok().text(), "No game matches.")

	for typed, cause := range map[string]string{"h8 h8": "taken", "h8 z99": "out of range", "h8 oops": "oops"} {
		p := found.press("show", "moves", typed).keeps("show", "moves", typed)
		assert.Contains(t, p.alert(), cause, typed)
		assert.Empty(t, p.gameLinks(), typed)
	}
}
