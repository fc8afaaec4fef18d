package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// gameLinks returns the addresses of the games that a page links to, in order.
func (p shown) gameLinks() (links []string) {
	for _, link := range p.all("a") {
		if strings.HasPrefix(link.attr("href"), "/games/") {
			links = append(links, link.attr("href"))
		}
	}
	return links
}

func TestTheMostUrgentOfManyGamesComesFirstAndNextLeadsThroughAll(t *testing.T) {
	s, ann, bob := annAndBob(t)
	hours := func(n int) string { return fmt.Sprintf(`"move_time_limit_seconds":%d`, n*3600) }
	var timed, untimed []string
	moved := s.Create(bob, ann, hours(1))
	for i := range 30 {
		other := s.Register(fmt.Sprint("p", i))
		untimed = append(untimed, "/games/"+s.Create(ann, other).ID)
		timed = append(timed, "/games/"+s.Create(ann, other, hours(i+1)).ID)
	}
	s.Create(bob, ann, hours(1))                        // It is not Ann's turn.
	s.Move(bob, moved.ID, apitest.Cell{0, 0}).Game(201) // The oldest game gets the second deadline.
	want := slices.Concat(timed[:1], []string{"/games/" + moved.ID}, timed[1:], untimed)

	g := newGuest(t, s, ann)
	front := g.get("/").ok()
	assert.Equal(t, want[:12], front.gameLinks())
	assert.Equal(t, "61", front.first("id", "waiting-count").text())
	p := g.get("/next")
	for _, address := range append(want, want[0]) {
		require.Equal(t, address, p.ok().address)
		p = g.get(p.first("id", "next").attr("href"))
	}
}

const datedGame = `{"rows":3,"cols":3,"win_length":3,"created_at":%q,"moves":[[0,0],[1,0],[0,1],[1,1],[0,2]]}`

func TestPagesShowImportsOnlyWhenAskedAndTheirOwnerDeletesThem(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g, played := newGuest(t, s, ann), []string{"/games/" + s.Win(ann, bob).ID}
	g.get("/").press("mark-read").ok()
	imported := g.upload(fmt.Sprintf(datedGame, "9999-01-01"), "", "").ok().gameLinks()
	require.Len(t, imported, 1)
	for address, want := range map[string][]string{
		"/": played, "/games": played, "/games?status=finished": played, "/games?imported=true": imported, "/games?imported_by=ann": imported,
	} {
		assert.Equal(t, want, g.get(address).ok().gameLinks(), address)
	}

	other := newGuest(t, s, bob)
	assert.Nil(t, other.get(imported[0]).ok().first("id", "delete").Node)
	other.post(imported[0]+"/delete", "").refused(403, "who imported it")
	after := g.get(imported[0]).press("delete").ok()
	assert.Equal(t, "/games?imported_by=ann", after.address)
	assert.Empty(t, after.gameLinks())
	assert.Equal(t, 404, g.get(imported[0]).status)
}

func TestAnImportedDateWithNoTimeShowsAsThatDay(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	list := g.upload(fmt.Sprintf(datedGame+"\n"+datedGame, "2020-05-01", "2019-05-01T00:30:00Z"), "", "").ok()
	links := list.gameLinks()
	require.Len(t, links, 2)
	for _, p := range []shown{list, g.get(links[0]).ok()} {
		day := p.first("class", "day") // The script leaves this class in its own zone.
		assert.Equal(t, []string{"2020-05-01", "1 May 2020"}, []string{day.attr("datetime"), day.text()})
	}
	assert.Nil(t, g.get(links[1]).ok().first("class", "day").Node)
}
