package web_test

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// found makes a club on the pages, and returns its address.
func (g *guest) found(name string) string {
	g.t.Helper()
	return g.get("/clubs").press("found", "name", name).ok().address
}

// enrol pastes a list, confirms it, and returns the page of cards.
func (g *guest) enrol(club, list string) shown {
	g.t.Helper()
	return g.get(club+"/roster").press("preview", "names", list).ok().press("make-accounts").ok()
}

// joinLink is the address by which people join a club.
func (g *guest) joinLink(club string) string {
	g.t.Helper()
	return strings.TrimPrefix(g.get(club+"/members").ok().first("id", "invitation").attr("value"), g.s.URL())
}

// rows returns the text of each row in the body of the table with this id, or in that element.
func (p shown) rows(id string) (texts []string) {
	for _, body := range p.first("id", id).all("tbody") {
		for _, row := range body.all("tr") {
			texts = append(texts, row.text())
		}
	}
	return texts
}

// edit opens the form of the member whose row holds these words.
func (g *guest) edit(club, words string) shown {
	g.t.Helper()
	for _, row := range g.get(club + "/members").ok().all("tr") {
		if strings.Contains(row.text(), words) {
			return g.get(row.link("Edit")).ok()
		}
	}
	require.Fail(g.t, "no such member", words)
	return shown{}
}

func TestAListIsShownBeforeAccountsAreMade(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	club := g.found("Class 5b")
	form := g.get(g.get(club).first("id", "add-pupils").attr("href")).ok()

	preview := form.press("preview", "file", "Class 5b\r\n\r\nSurname;First name;Username\r\nLovelace;Ada;countess\r\nO'Neill, Jr.;Seán;\r\nLee;Kim;\r\nLee;Kim;\r\n").ok()
	assert.Equal(t, []string{"1 Ada Lovelace countess New", "2 Seán O'Neill, Jr. made up New", "3 Kim Lee made up New", "4 Kim Lee made up New"}, preview.rows("understood"))
	assert.Len(t, g.get(club+"/members").rows("members"), 1)

	cards := cardsOn(preview.press("make-accounts").ok())
	require.Len(t, cards, 4)
	assert.Equal(t, []string{"Ada Lovelace", "countess", "Seán O'Neill, Jr."}, []string{cards[0].realName, cards[0].name, cards[1].realName})
	assert.Contains(t, preview.press("make-accounts").ok().text(), "already", "a reload makes nobody twice")

	again := form.press("preview", "names", "Ada Lovelace\nAlan Turing").ok()
	assert.Contains(t, again.rows("understood")[0], "Exists")
	assert.Len(t, cardsOn(again.press("make-accounts").ok()), 1)
	assert.Len(t, g.get(club+"/members").rows("members"), 6)

	western := "Name\r\nChlo\xe9 M\xfcller\r\n"
	unread := form.press("preview", "file", western).refused(422, "windows-1252")
	assert.True(t, unread.all("details")[0].has("open"), "the choice of an encoding is in sight")
	assert.Contains(t, unread.press("preview", "file", western, "encoding", "windows-1252").ok().rows("understood")[0], "Chloé Müller")

	form.press("preview").refused(422, "Paste")
	form.press("preview", "names", "Ada", "file", "Alan").refused(422, "not both").keeps("preview", "names", "Ada")
	form.press("preview", "file", strings.Repeat("a", 2<<20)).refused(413, "MiB")
}

func TestPeopleJoinByALinkOrACode(t *testing.T) {
	s, ann, bob := annAndBob(t)
	organiser, member, visitor := newGuest(t, s, ann), newGuest(t, s, bob), newGuest(t, s, apitest.Player{})
	club := organiser.found("The Crosses")
	assert.GreaterOrEqual(t, member.get(club).status, 400)

	link := organiser.joinLink(club)
	assert.Equal(t, club, visitor.get(link).ok().press("join", "name", "cy").ok().address)
	code := organiser.get(club+"/members").first("id", "join-code").text()
	assert.Equal(t, club, member.get("/clubs").press("find-club", "code", " "+code+" ").ok().press("join").ok().address)
	assert.Equal(t, club, member.get("/clubs").link("The Crosses"))
	assert.NotContains(t, member.get(club+"/members").ok().body, code)

	organiser.get(club+"/members").press("leave").refused(403, "organiser")
	organiser.edit(club, "cy").press("remove").ok()
	assert.NotEmpty(t, visitor.get(link).press("join").alert())
	organiser.get(club + "/members").press("renew-code").ok()
	newGuest(t, s, apitest.Player{}).get(link).refused(404, "code")
	assert.Nil(t, organiser.get(club+"/members").press("close-code").ok().first("id", "invitation").Node)

	organiser.edit(club, "bob").press("save", "role", "organiser").ok()
	assert.Empty(t, organiser.get(club+"/members").press("leave").ok().link("The Crosses"))
	assert.Contains(t, member.get(club+"/settings").press("rename", "name", "The Rings").ok().all("h1")[0].text(), "The Rings")
	assert.Contains(t, member.get(club+"/log").ok().first("id", "acts").text(), "cy")
	member.get(club+"/settings").press("delete", "confirm", "The Crosses").refused(422, "name").press("delete", "confirm", "the rings").ok()
	assert.Equal(t, 404, member.get(club).status)
}

func TestAClubsTableCountsTwoGamesAPair(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g := newGuest(t, s, ann)
	club := g.found("Class 5b")
	newGuest(t, s, bob).get(g.joinLink(club)).press("join").ok()
	for range 3 {
		s.Win(bob, ann)
	}
	outside := s.Win(ann, s.Register("cy"))

	table := g.get(club + "/table").ok()
	require.Len(t, table.rows("table"), 2)
	assert.Regexp(t, `^1 bob 2 `, table.rows("table")[0])
	assert.Regexp(t, `^1 bob 3 `, table.press("show", "max_per_pair", "").ok().rows("table")[0])
	assert.Regexp(t, ` 0–0–0$`, table.press("show", "to", "2001-06-30").ok().rows("table")[0])
	assert.Contains(t, g.get(table.link("CSV")).ok().body, "bob")
	table.press("show", "from", "soon").refused(400, "from")

	games := g.get(club + "/games").ok()
	assert.Len(t, games.first("class", "games").all("li"), 3)
	assert.NotContains(t, games.body, outside.ID)
}

func TestOnlyOrganisersSeeRealNamesAndTheirForms(t *testing.T) {
	s, ann, bob := annAndBob(t)
	organiser, member := newGuest(t, s, ann), newGuest(t, s, bob)
	club := organiser.found(markupName)
	pupil := newGuest(t, s, apitest.Player{})
	pupil.scan(cardsOn(organiser.enrol(club, "Ada Lovelace\nAlan Turing"))[0]).ok()
	member.get(organiser.joinLink(club)).press("join").ok()
	edit := organiser.edit(club, "Alan Turing")
	assert.Contains(t, edit.press("save", "real_name", "Alan M. Turing", "name", "enigma").ok().text(), "Alan M. Turing enigma")

	assert.Contains(t, crawl(organiser)[club+"/members"], "Ada Lovelace")
	for _, g := range []*guest{member, pupil} {
		pages := crawl(g)
		assert.Contains(t, pages[club+"/members"], "enigma")
		for address, text := range pages {
			assert.NotRegexp(t, "Lovelace|Turing|Add pupils|New card", text, address)
		}
		for _, address := range []string{club + "/log", club + "/roster", club + "/settings", edit.address} {
			assert.NotContains(t, g.get(address).refused(403, "organiser").body, "Turing")
		}
		for _, form := range []string{"/cards", "/code", "/settings", "/delete", "/members", strings.TrimPrefix(edit.address, club) + "/remove"} {
			assert.Equal(t, http.StatusForbidden, g.post(club+form, "everyone=true&name=x&names=enigma&confirm="+url.QueryEscape(markupName)).status, form)
		}
	}
	offered := crawl(pupil)
	delete(offered, "/api") // The reference describes every route to everyone.
	for address, text := range offered {
		assert.NotRegexp(t, "Found a club|Join a club|Leave the club|Change your password|Delete your account|Make a token", text, address)
		assert.NotEqual(t, "/account/channels", address)
	}
}

func TestAPupilIsOfferedOnlyClubmates(t *testing.T) {
	s, ann, bob := annAndBob(t)
	organiser, pupil := newGuest(t, s, ann), newGuest(t, s, apitest.Player{})
	pupil.scan(cardsOn(organiser.enrol(organiser.found("Class 5b"), "Ada Lovelace"))[0]).ok()
	clubmates := s.Post(ann, "/v1/games", "{"+threeDays+"}").Game(http.StatusCreated).ID
	strangers := s.Post(bob, "/v1/games", `{}`).Game(http.StatusCreated).ID

	front := pupil.get("/").ok()
	assert.NotNil(t, front.first("id", "open-"+clubmates).Node)
	assert.Nil(t, front.first("id", "open-"+strangers).Node)
	assert.NotNil(t, organiser.get("/").first("id", "open-"+strangers).Node)
	for name, offered := range map[string]bool{"ann": true, "computer": true, "bob": false} {
		assert.Equal(t, offered, strings.Contains(pupil.get("/players/"+name).ok().body, "/?opponent="), name)
	}

	pupil.get("/games/" + clubmates).press("join").ok()
	assert.Contains(t, organiser.get("/").body, "/account/channels")
	assert.NotContains(t, pupil.get("/").body, "/account/channels")
}

func TestATournamentShowsRealNamesOnlyToItsClubsOrganisers(t *testing.T) {
	s, ann, bob := annAndBob(t)
	organiser, pupil := newGuest(t, s, ann), newGuest(t, s, apitest.Player{})
	club := organiser.found("Class 5b")
	pupil.scan(cardsOn(organiser.enrol(club, "Grace Hopper\nEmmy Noether"))[0]).ok()
	path := organiser.get("/tournaments/new?club="+strings.TrimPrefix(club, "/clubs/")).press("save", "name", "Cup", "board", "3x3x3", "games", "1", "format", "round_robin").ok().address
	organiser.get(path).press("start").ok().decide(1, "1-0")
	organiser.awaits(path, "stage", "Finished")

	const realNames = "Hopper|Noether"
	sheet, csv := path+"/standings?names=real", "/v1"+path+"/standings?format=csv"
	assert.Regexp(t, realNames, organiser.get(sheet).ok().body)
	assert.NotRegexp(t, realNames, organiser.get(path+"/projector").ok().body)
	assert.Equal(t, path, organiser.get(club).link("Cup"))
	colleague := newGuest(t, s, bob)
	colleague.found("Class 6a")
	colleague.get(organiser.joinLink(club)).press("join").ok()
	for who, g := range map[string]*guest{"visitor": newGuest(t, s, apitest.Player{}), "pupil": pupil, "another club's organiser": colleague} {
		pages := crawl(g)
		require.Contains(t, pages, csv, who)
		for _, address := range append(slices.Collect(maps.Keys(pages)), sheet, path+"/players", club+"/members", club+"/log") {
			assert.NotRegexp(t, realNames, g.get(address).body, "%s at %s", who, address)
		}
	}
}
