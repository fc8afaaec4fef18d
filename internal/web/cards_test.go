package web_test

import (
	"image"
	"image/color"
	"image/draw"
	"net/url"
	"regexp"
	"strconv"
	"testing"

	goqr "github.com/piglig/go-qr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// printedCard is what stands on a pupil's card.
type printedCard struct {
	realName, name, password string
	code                     node
}

func cardsOn(p shown) (cards []printedCard) {
	for _, card := range p.first("class", "login-cards").all("li") {
		text := func(class string) string { return card.first("class", class).text() }
		cards = append(cards, printedCard{text("real-name"), text("username"), text("password"), card.first("class", "qr")})
	}
	return cards
}

var pathStep = regexp.MustCompile(`([Mmh])(\d+)(?: (\d+))?`)

// decodeQR paints a code's SVG, checks its quiet zone, and reads it with another library than the one that made it.
func decodeQR(t *testing.T, svg node) string {
	const scale, quiet = 4, 4
	number := func(text string) int { n, _ := strconv.Atoi(text); return n * scale }
	size := number(svg.all("rect")[0].attr("width"))
	picture := image.NewGray(image.Rect(0, 0, size, size))
	draw.Draw(picture, picture.Bounds(), image.White, image.Point{}, draw.Src)
	var pen image.Point
	var inked image.Rectangle
	for _, step := range pathStep.FindAllStringSubmatch(svg.all("path")[0].attr("d"), -1) {
		switch length := number(step[2]); step[1] {
		case "M":
			pen = image.Pt(length, number(step[3]))
		case "h":
			line := image.Rectangle{pen, pen.Add(image.Pt(length, scale))}
			draw.Draw(picture, line, image.NewUniform(color.Black), image.Point{}, draw.Src)
			inked = inked.Union(line)
			fallthrough
		default:
			pen.X += length
		}
	}
	assert.Equal(t, picture.Bounds().Inset(quiet*scale), inked)
	text, err := goqr.Decode(picture)
	require.NoError(t, err)
	return text
}

// scan opens the address in a card's code, and does what the page's script does.
func (g *guest) scan(card printedCard) shown {
	g.t.Helper()
	address, err := url.Parse(decodeQR(g.t, card.code))
	require.NoError(g.t, err)
	require.Equal(g.t, g.s.URL()+"/card", address.Scheme+"://"+address.Host+address.RequestURI(), "all that a server or a referrer gets")
	secret, err := url.ParseQuery(address.EscapedFragment())
	require.NoError(g.t, err)
	require.Equal(g.t, url.Values{"name": {card.name}, "password": {card.password}}, secret)
	return g.get(address.Path).ok().press("card-login", "name", card.name, "password", card.password)
}

func TestACardLogsItsPupilInAndTheLastOneOut(t *testing.T) {
	s, ann, bob := annAndBob(t)
	organiser, tablet := newGuest(t, s, ann), newGuest(t, s, bob)
	club := organiser.found("Class 5b")
	page := organiser.enrol(club, "name,username\nAda Lovelace,大帅\nAlan Turing,")
	assert.Equal(t, "no-store", page.header.Get("Cache-Control"))
	assert.Contains(t, page.first("id", "start-tournament").attr("href"), "/tournaments/new?club=")
	cards := cardsOn(page)

	assert.Equal(t, "大帅", tablet.scan(cards[0]).ok().me())
	assert.Equal(t, 401, s.Do(apitest.Request{Method: "GET", Path: "/v1/me", Token: bob.Token}).Status)
	organiser.edit(club, "Alan Turing").press("save", "name", "enigma").ok()
	assert.Equal(t, "enigma", tablet.scan(cards[1]).ok().me(), "a card outlasts a change of name")

	members := organiser.get(club + "/members")
	fresh := cardsOn(members.press(members.first("aria-label", "New card for Ada Lovelace").attr("value")).ok())
	require.Len(t, fresh, 1)
	assert.Equal(t, "enigma", tablet.scan(cards[0]).refused(401, "replaced").me(), "a bad card logs nobody out")
	assert.Equal(t, "大帅", tablet.scan(fresh[0]).ok().me())

	organiser.post(club+"/cards", "").refused(404, "member")
	assert.Len(t, cardsOn(members.press("new-cards").ok()), 2)
	assert.Equal(t, "Log in", tablet.get("/").me())
}

func TestALinkFromAnotherSiteSwapsNoAccount(t *testing.T) {
	s, ann, _ := annAndBob(t)
	withoutPassword, visitor, pupil := newGuest(t, s, ann), newGuest(t, s, apitest.Player{}), newGuest(t, s, apitest.Player{})
	cards := cardsOn(withoutPassword.enrol(withoutPassword.found("Class 5b"), "Ada Lovelace\nAlan Turing"))
	pupil.scan(cards[0]).ok()

	for from, want := range map[string][3]bool{"none": {true, true, false}, "": {true, false, false}, "cross-site": {}, "same-site": {}, "same-origin": {}} {
		for i, g := range []*guest{visitor, pupil, withoutPassword} {
			g.header.Set("Sec-Fetch-Site", from)
			assert.Equal(t, want[i], g.get("/card").ok().first("action", "/card").has("data-at-once"), "%q, guest %d", from, i)
		}
	}
	pupil.header.Set("Sec-Fetch-Site", "cross-site")
	assert.Equal(t, cards[0].name, pupil.scan(cards[1]).refused(403, "another site").me())
}
