package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func browsePractice(t *testing.T, s stage) {
	before := s.Dump()
	b := s.visitor().open("/")
	b.click(square("b2"))
	b.counts("#practice .cell.o", 1)
	b.click("#take-back")
	b.counts("#practice .cell:is(.x, .o)", 0)

	b.click("#versus-friend")
	b.sees("#practice #status", "X to move")
	for i, cell := range []string{"a1", "a2", "b1", "b2", "c1"} {
		b.click(square(cell))
		b.await(`new URLSearchParams(location.search).get('moves').split('-').length`, string(rune('1'+i)))
	}
	b.sees("#practice #status", "X won")
	b.do(chromedp.Reload())
	b.sees("#practice #status", "X won")

	b.click("#try-15x15x5")
	b.counts("#board.stones", 1)
	b.click("#marks")
	b.counts("#board.letters", 1)
	b.open("/").counts("#board.letters .cell", 225)
	assert.Equal(t, before, s.Dump(), "nothing is stored")
}

func browseLightMoves(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	id := s.Create(ann, bob, `"rows":15,"win_length":5`).ID
	b := s.visitor().as(ann).open("/games/" + id)
	b.click(square("h8"))
	b.sees("#status", "Bob to move")
	s.Move(bob, id, apitest.Cell{0, 0}).Game(http.StatusCreated)
	b.counts(square("a15")+".o.last", 1)
	b.sees("#announcer", "White played a15. Your turn.")
	b.click(square("i9"))
	b.sees("#moves", "h8a15i9")
	assert.Equal(t, "/games/"+id+"/move", b.read(`[...new Set(performance.getEntriesByType('resource')
		.filter(entry => entry.initiatorType === 'fetch').map(entry => new URL(entry.name).pathname))]`))
}

// browseReplyBeforeAnswer holds back the answer to a move, so that the stream tells of the reply first.
func browseReplyBeforeAnswer(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	id := s.Create(ann, bob, `"rows":5`).ID
	b := s.visitor().as(ann).open("/games/" + id)
	hold := func() {
		b.read(`void (window.held = new Promise(resolve => { window.release = resolve; }), window.send ??= fetch,
			window.fetch = (...request) => send(...request).then(answer => held.then(() => answer)))`)
	}
	exchange := func(own string, reply apitest.Cell) {
		b.click(square(own))
		b.sees("#status", "Bob to move")
		s.Move(bob, id, reply).Game(http.StatusCreated)
		b.sees("#status", "Your turn")
	}
	hold()
	exchange("a1", apitest.Cell{0, 0})
	b.click(square("b1"))
	b.sees("#moves", "a1a5b1")
	b.read("release()")
	b.counts("body[data-sending]", 0)

	// A button works as a cell does, and a double click still counts once.
	s.Move(bob, id, apitest.Cell{0, 1}).Game(http.StatusCreated)
	b.sees("#status", "Your turn")
	hold()
	exchange("e1", apitest.Cell{0, 4})
	b.read("window.posts = 0, window.send = (send => (...request) => (posts += request[1].method === 'POST', send(...request)))(send), 0")
	b.click("#draw")
	b.click("#draw")
	b.read("release()")
	b.sees(".actions", "You have offered a draw.")
	b.counts("body[data-sending]", 0)
	assert.Equal(t, "1", b.read("posts"))
}

// browseManyTabs opens more live pages than a browser opens connections.
func browseManyTabs(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	first := s.visitor().as(ann).open("/help")
	tabs := map[string]*tab{}
	for range 7 {
		id := s.Create(bob, ann).ID
		tabs[id] = first.sibling().open("/games/" + id)
	}
	for id := range tabs {
		s.Move(bob, id, apitest.Cell{0, 0}).Game(http.StatusCreated)
	}
	first.sees("title", "(7) Rules and help")
	for _, b := range tabs {
		b.counts(square("a3")+".x", 1)
		b.click(square("b2"))
		b.sees("#status", "Bob to move")
	}
	first.counts("#waiting[hidden]", 1)
}

func browseLeaderboard(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	b := s.visitor().open("/leaderboard")
	b.click("[name=player]")
	b.press("b")
	b.await("[...document.getElementById('names').options].map(option => option.value)", "Bob")
	s.Win(ann, bob)
	b.sees(".ranking tbody tr:first-child", "Ann")
	b.counts(".ranking .unsure", 2)
}

// browseClock has the server a year ahead of the device.
func browseClock(_ *testing.T, s stage) {
	s.AdvanceTo(s.Now().AddDate(1, 0, 0))
	ann, bob := s.Register("Ann"), s.Register("Bob")
	id := s.Create(ann, bob, `"move_time_limit_seconds":3600`).ID
	s.AdvanceTo(s.Now().Add(50 * time.Minute))
	b := s.visitor().as(ann).open("/games/" + id)
	b.sees(".mine .clock.low", "9:")
	b.click(square("b2"))
	b.sees(".active:not(.mine) .clock:not(.low)", "59:")
	b.sees(".mine .clock", "1 h")
}

// browseRefusedMark holds a move back until the game has ended.
func browseRefusedMark(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	id := s.Play(s.Create(ann, bob).ID, ann, bob, apitest.Cell{0, 0}, apitest.Cell{0, 1}).ID
	b := s.visitor().as(ann).open("/games/" + id)
	b.read(`void (window.held = new Promise(resolve => { window.release = resolve; }),
		window.fetch = (send => (...request) => held.then(() => send(...request)))(fetch))`)
	b.click(square("b2"))
	b.counts(square("b2")+".x", 1)
	s.Resign(bob, id).Game(http.StatusOK)
	b.read("release()")
	b.sees("#status", "You won")
	b.counts(square("b2")+".x", 0)
}

func browseToggleAfterRefusal(_ *testing.T, s stage) {
	ann := s.Register("Ann")
	id := s.Create(ann, apitest.Player{}).ID
	for _, page := range []struct{ path, button string }{{"/", "[name=quick]"}, {"/games/" + id, "#join"}} {
		b := s.visitor().open(page.path)
		b.click("[name=name]")
		b.press("Ann")
		b.click(page.button)
		b.complains("status of 409")
		b.sees(".problem", "Choose another")
		b.click("#numbers")
		b.counts("#board.numbered", 1)
		b.await("location.pathname", page.path)
	}
}

func browseHiddenTab(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	b := s.visitor().as(ann).open("/")
	s.Create(ann, bob)
	b.counts("#mine .turn", 1)
	b.read(`Object.defineProperty(document, 'hidden', {value: true, configurable: true})`)
	b.read(`void (window.fetches = 0, window.fetch = (send => (...request) => (fetches++, send(...request)))(fetch))`)
	s.Create(ann, bob)
	b.sees("title", "(2)")
	assert.Equal(t, "0", b.read("fetches"))
	b.read(`delete document.hidden, document.dispatchEvent(new Event('visibilitychange'))`)
	b.counts("#mine .turn", 2)
}

func browseDeadWorker(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	b := s.visitor().as(ann)
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `window.SharedWorker = class { port = new MessageChannel().port1; }`,
	})
	require.NoError(t, err)
	b.open("/games")
	s.Create(ann, bob)
	b.sees("title", "(1)")
}

// browseFailedRefresh has a table on a wall outlast an error of the server.
func browseFailedRefresh(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	b := s.visitor().open("/leaderboard")
	b.read(`void (window.send = fetch, window.fetch = async () => new Response('', {status: 500}), dispatchEvent(new Event('online')))`)
	b.counts("#offline:not([hidden])", 1)
	s.Win(ann, bob)
	b.read("void (window.fetch = send)")
	b.sees(".ranking tbody tr:first-child", "Ann")
	b.counts("#offline[hidden]", 1)
}

// browseBanks sets the device's clock wrong in the middle of a game.
func browseBanks(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	id := s.Create(ann, bob, `"clock":{"initial_seconds":3000,"increment_seconds":60}`).ID
	s.AdvanceTo(s.Now().Add(20 * time.Minute))
	b := s.visitor().as(ann).open("/games/" + id)
	b.sees(".mine .clock.running", "29:")
	b.read("void (Date.now = () => 0)")
	shown := b.read(element(".mine .clock") + ".textContent")
	b.poll(element(".mine .clock")+".textContent", "a second less", func(got string) bool { return got < shown && got > "29:00" })

	b.click(square("b2"))
	b.sees(".mine .clock:not(.running)", "30:")
	b.sees(".player:not(.mine) .clock.running", "49:")
	s.Move(bob, id, apitest.Cell{0, 0}).Game(http.StatusCreated)
	b.sees(".mine .clock.running", "30:")
	s.Resign(bob, id).Game(http.StatusOK)
	b.click(`[aria-label="To the start"]`)
	b.sees(".mine .clock", "50:00")
	b.click(`[aria-label="One move on"]`)
	b.sees(".mine .clock", "30:")
	b.sees(".player:not(.mine) .clock", "50:00")
}

func browseChallenges(t *testing.T, s stage) {
	ann, bob, pest := s.Register("Ann"), s.Register("Bob"), s.Register("Pest")
	b := s.visitor().as(ann).open("/help")
	b.read("window.stayed = true")
	withdrawn := challenge(s.Server, bob, ann)
	b.sees("#announcer", "Bob challenges you")
	s.Resign(bob, withdrawn).Game(http.StatusOK)
	b.counts(".challenge", 0)

	b.click("#challenge-" + challenge(s.Server, bob, ann) + " [value=decline]")
	b.counts(".challenge", 0)
	for range 5 {
		challenge(s.Server, pest, ann)
	}
	b.sees("#challenges", "4 more challenges")
	b.click(".challenge [value=block]")
	b.counts("#challenges *", 0)
	assert.Equal(t, "true", b.read("window.stayed"))

	// Over a game, a challenge leaves the board where it is.
	b.open("/games/" + s.Create(ann, bob).ID)
	const place = "document.getElementById('board').getBoundingClientRect().top"
	before, id := b.read(place), challenge(s.Server, bob, ann)
	b.counts(".challenge", 1)
	assert.Equal(t, before, b.read(place))
	b.click(".challenge [value=accept]")
	b.await("location.pathname", "/games/"+id)
	b.sees("#status", "Bob to move")
}
