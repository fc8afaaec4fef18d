package web_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// stage is a server of its own, and a browser to visit it with.
type stage struct {
	*apitest.Server
	t        *testing.T
	chromium context.Context
}

func (s stage) visitor() *tab { return newTab(s.chromium, s.t, s.Server) }

func TestBrowser(t *testing.T) {
	chromium := startChromium(t)
	for name, test := range map[string]func(*testing.T, stage){
		"a whole game through a restart": browseWholeGame,
		"the computer and undo":          browseComputer,
		"draw, rematch and resignation":  browseEndings,
		"front page and next game":       browseFrontPage,
		"the practice board":             browsePractice,
		"a move fetches no page":         browseLightMoves,
		"a Swap2 opening under renju":    browseSwap2,
		"a reply before the answer":      browseReplyBeforeAnswer,
		"a mark that is refused":         browseRefusedMark,
		"a button after a refused form":  browseToggleAfterRefusal,
		"a hidden tab fetches nothing":   browseHiddenTab,
		"a worker that never starts":     browseDeadWorker,
		"a refresh that fails":           browseFailedRefresh,
		"an invitation on a phone":       browseInvitationOnPhone,
		"eight tabs":                     browseManyTabs,
		"names and a live table":         browseLeaderboard,
		"a clock on a wrong device":      browseClock,
		"banks of time":                  browseBanks,
		"challenges on any page":         browseChallenges,
		"notices come live":              browseNotices,
		"push on an iPhone":              browsePushOnIPhone,
		"a game fits a phone":            browseGameOnPhone,
		"second tap":                     browseSecondTap,
		"narrow pages and odd names":     browseNarrowPages,
		"the analysis board":             browseAnalysis,
		"a review and its lessons":       browseReviewAndLesson,
		"an embed updates itself":        browseEmbed,
		"the console is heard":           browseConsole,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, stage{apitest.Start(t), t, chromium})
		})
	}
}

// browseWholeGame has Ann use the mouse, and Bob only the keyboard.
func browseWholeGame(t *testing.T, s stage) {
	ann, bob, spectator := s.visitor(), s.visitor(), s.visitor()
	id := inviteAndJoin(s, ann, bob)
	spectator.open("/games/" + id)
	everyone := []*tab{ann, bob, spectator}

	ann.sees("title", "Your turn · Ann vs Bob")
	assert.NotContains(t, bob.read("document.title"), "Your turn")
	bob.tabTo(square("b2"))
	bob.press(kb.Enter) // Off turn, and later on a mark, a key does nothing.
	bob.sees("#announcer", "It is not your turn.")
	bob.counts(".cell.x, .cell.o", 0)

	ann.click(square("b2"))
	for _, b := range everyone {
		b.counts(square("b2")+".x.last", 1)
		b.sees("#announcer", "X played b2.")
	}
	bob.sees("title", "Your turn")
	bob.press(kb.Enter)
	bob.sees("#announcer", "b2 is taken.")
	bob.counts(".cell.o", 0)

	// Bob's move is made while the server is down. It shows at once and arrives by itself. A second one is ignored.
	require.NoError(t, s.Down())
	bob.press(kb.ArrowUp, kb.Enter, kb.ArrowLeft, kb.Enter, kb.ArrowRight)
	bob.counts(square("b3")+".o", 1)
	bob.counts(".cell.o", 1)
	for _, b := range everyone {
		b.counts("#offline:not([hidden])", 1)
	}
	s.Restart()
	for _, b := range everyone {
		b.counts(square("b3")+".o.last", 1)
		b.counts("#offline[hidden]", 1)
		t.Cleanup(func() { b.excuse(`net::ERR_(CONNECTION_|EMPTY_RESPONSE|INCOMPLETE_CHUNKED)|status of 503`) })
	}

	ann.click(square("a3"))
	bob.sees("#announcer", "X played a3. Your turn.")
	bob.press(kb.ArrowRight, " ")
	ann.sees("#announcer", "O played c3. Your turn.")
	ann.click(square("c1"))
	ann.sees(".state", "You won")
	ann.sees("#rating", "(+")
	bob.sees(".state", "You lost")
	spectator.sees("#message", "Ann made 3 in a row.")
	for _, b := range everyone {
		b.counts("#board.won .stroke", 1)
		b.await(`[...document.querySelectorAll('.cell.won')].map(cell => cell.ariaLabel).join('; ')`,
			"a3: X, winning line; b2: X, winning line; c1: X, last move, winning line")
	}
	assert.Equal(t, 6, s.StoredRows(id), "the join, and each move once")

	replayByKeys(bob)
	replayAndPlayOn(s, spectator, id)

	ann.open("/leaderboard")
	ann.sees(".ranking tbody tr:first-child.mine", "Ann (you)")
	ann.sees(".ranking tbody tr:last-child", "0–0–1")
}

func inviteAndJoin(s stage, ann, bob *tab) string {
	ann.open("/").click("[name=name]")
	ann.press("Ann")
	ann.click(".new summary")
	ann.tabTo("[name=first]")
	ann.press(kb.ArrowDown) // "I do"
	ann.click("#make-link")
	id := ann.gameID("")
	ann.await(element("#invitation")+".value", s.URL()+"/games/"+id)

	bob.open("/games/" + id).tabTo("[name=name]")
	bob.press("Bob", kb.Enter)
	bob.sees(".player.mine", "Bob")
	return id
}

// showsPly waits until the board, the move list and the address agree on a ply.
func (b *tab) showsPly(ply string) {
	b.t.Helper()
	b.await(`[location.search, document.querySelectorAll('.cell.x, .cell.o').length,
		document.querySelector('#moves [aria-current]')?.dataset.go ?? 0]`, "?ply="+ply+","+ply+","+ply)
}

func replayByKeys(b *tab) {
	b.press(kb.ArrowLeft)
	b.showsPly("4")
	b.counts(".won", 0)
	b.sees("#announcer", "Move 4: O at c3.")
	b.tabTo("#slider")
	b.press(kb.Home)
	b.showsPly("0")
	b.press(kb.ArrowRight)
	b.showsPly("1")
	b.press(kb.End)
	b.showsPly("5")
	b.counts(".cell.won", 3)
	b.counts("#play-on:disabled", 1)
}

func replayAndPlayOn(s stage, b *tab, id string) {
	// After X in the centre, only a corner holds the draw.
	b.sees(`#moves [data-go="2"]`, "?")
	b.counts("#moves em", 1)
	b.click("#slider") // Its middle lies between two plies.
	b.await("/^.ply=[23]$/.test(location.search)", "true")
	b.click(`#moves [data-go="4"]`)
	b.showsPly("4")
	b.click(`#moves [data-go="2"]`)
	b.showsPly("2")
	b.sees("#verdict", "O’s blunder allows a forced win")
	b.counts(".cell.better.for-O", 1)
	b.do(chromedp.Reload())
	b.showsPly("2")
	b.sees("#verdict", "blunder")

	b.click(`[aria-label="One move back"]`)
	b.showsPly("1")
	b.counts(".better", 0)
	b.click("[name=name]")
	b.press("Cat")
	b.click("#play-on")
	game := s.Game(b.gameID(id))
	b.sees("#status", "Your turn")
	b.sees(".player.mine[data-side=O]", "Cat")
	b.counts(square("b2")+".x", 1)
	assert.Equal(s.t, 1, game.Ply)
}

func browseComputer(t *testing.T, s stage) {
	b := s.visitor().open("/")
	b.click("[name=name]")
	b.press("Ann")
	b.click(".new summary")
	b.click("#play-computer")
	first := b.gameID("")
	b.sees("#status", "Your turn")
	before := s.Game(first).Ply // Who starts is drawn at random.

	b.click("button.cell:not(.x, .o)")
	b.counts(".cell.x, .cell.o", before+2)
	b.click("#undo")
	second := b.gameID(first)
	b.counts(".cell.x, .cell.o", before)
	b.sees("#status", "Your turn")
	assert.Equal(t, before, s.Game(second).Ply)
	assert.Equal(t, "aborted", s.Game(first).Status)
}

func browseEndings(t *testing.T, s stage) {
	x, o := s.Register("Ann"), s.Register("Bob")
	id := s.Play(s.Create(x, o, `"move_time_limit_seconds":3600`).ID, x, o, apitest.Cell{0, 0}, apitest.Cell{1, 1}).ID
	ann, bob := s.visitor().as(x).open("/games/"+id+"?ply=1"), s.visitor().as(o).open("/games/"+id)
	bob.sees(".player.active .clock", "59:")

	// Acting from an earlier ply returns to the live game, address and all.
	ann.tabTo("#draw")
	ann.press(kb.Enter)
	ann.sees(".actions", "You have offered a draw.")
	ann.await("location.search", "")
	ann.counts("button.cell:focus", 1) // The button that had the focus is gone.
	bob.sees("#announcer", "Ann offers a draw.")
	bob.click("#decline")
	bob.sees("#draw", "Offer a draw")
	ann.click("#draw")
	bob.sees("#draw", "Accept the draw")
	bob.click("#draw")
	ann.sees("#message", "Both sides agreed to it.")

	ann.click("#rematch")
	rematch := ann.gameID(id)
	bob.sees("#rematch", "Join the rematch")
	bob.sees("#challenges", "Ann challenges you")
	bob.click("#rematch")
	require.Equal(t, rematch, bob.gameID(id))

	ann.sees("#status", "Bob to move")
	s.Play(rematch, o, x, apitest.Cell{0, 0}, apitest.Cell{1, 1})
	bob.counts(".cell.x, .cell.o", 2)
	// The question must not lapse on a slow machine.
	bob.read("void (window.setTimeout = (wait => (f, ms) => wait(f, ms > 5000 ? 1e6 : ms))(setTimeout))")
	bob.click("#resign")
	bob.sees("#resign", "Really resign?")
	bob.sees("#announcer", "Really resign? Press again to confirm.")
	assert.Equal(t, "active", s.Game(rematch).Status)
	bob.click("#resign")
	ann.sees("#message", "Bob resigned.")
	assert.Equal(t, "resignation", s.Game(rematch).Ending)
}

func browseFrontPage(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	b := s.visitor().as(ann).open("/")
	b.click("[name=opponent]")
	b.press("Bo")
	first := s.Create(bob, ann).ID
	b.sees("#game-"+first, "Their turn")
	s.Move(bob, first, apitest.Cell{0, 0}).Game(http.StatusCreated)
	b.sees("#game-"+first, "Your turn")
	b.sees("title", "(1) ")

	// Typing went undisturbed, and Enter challenges the opponent who was typed.
	b.press("b", kb.Enter)
	second := b.gameID("")
	b.sees(".player:not(.mine)", "Bob")
	b.click("#next")
	assert.Equal(t, first, b.gameID(second))
}

// browseConsole shows that a policy violation and an exception would fail the other tests.
func browseConsole(t *testing.T, s stage) {
	b := s.visitor().open("/")
	b.read("document.body.setAttribute('style', 'color: red'), setTimeout(() => { throw new Error('on purpose'); })")
	for _, pattern := range []string{"Content Security Policy", "on purpose"} {
		b.complains(pattern)
	}
	assert.NotEqual(t, "rgb(255, 0, 0)", b.read("getComputedStyle(document.body).color"))
}
