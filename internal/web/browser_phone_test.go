package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func browseSecondTap(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	large, small := s.Create(ann, bob, `"rows":15,"win_length":5`).ID, s.Create(ann, bob).ID
	b := s.visitor().phone().as(ann).open("/games/" + large)

	b.click(square("h8"))
	b.sees("#tap-hint", "Tap h8 again")
	b.click(square("o12"))
	b.counts(square("o12")+".chosen", 1)
	b.counts(".chosen", 1)
	assert.Zero(t, s.Game(large).Ply)
	b.click(square("o12"))
	b.counts(square("o12")+".x.last", 1)

	b.open("/games/" + s.Create(ann, bob, `"rows":50,"cols":3`).ID).click(square("a50"))
	b.sees("#tap-hint", "Tap a50 again")
	b.await(element("#tap-hint")+".getBoundingClientRect().bottom <= innerHeight", "true")

	b.open("/games/" + small).click(square("b2"))
	b.counts(square("b2")+".x.last", 1)
}

func browseGameOnPhone(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	b := s.visitor().phone().as(ann)
	for _, screen := range [][2]int64{{360, 560}, {740, 360}} {
		b.do(chromedp.EmulateViewport(screen[0], screen[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		for _, size := range []string{`"rows":3`, `"rows":15`, `"rows":50`, `"rows":20,"cols":5`} {
			b.open("/games/" + s.Create(ann, bob, size, `"move_time_limit_seconds":3600`).ID)
			assert.Equal(t, "true,true,true", b.read(`[...document.querySelectorAll('.player, #board')]
				.map(part => part.getBoundingClientRect()).map(box => box.bottom <= innerHeight && box.right <= innerWidth)`), "%s on %v", size, screen)
		}
	}
}

func browseNarrowPages(t *testing.T, s stage) {
	const markup = "<img src=x onerror=alert(1)>"
	odd, long := s.Register(markup), s.Register(strings.Repeat("W", 32))
	won := s.Win(odd, long).ID
	s.Win(long, odd)
	wide := s.Create(long, odd, `"rows":3,"cols":50,"move_time_limit_seconds":86400`).ID
	waiting := s.Post(odd, "/v1/games", "{}").Game(http.StatusCreated).ID
	s.Post(long, "/v1/games", "{}").Game(http.StatusCreated)
	challenge(s.Server, long, odd, threeDays)
	s.AwaitExplorer()

	b := s.visitor().phone()
	fits := func(path string) {
		b.read("document.querySelectorAll('details').forEach(details => { details.open = true; })")
		assert.Equal(t, "360", b.read("document.documentElement.scrollWidth"), "the width of %s, which overflows in %s", path,
			b.read("[...document.querySelectorAll('body *')].filter(e => e.getBoundingClientRect().right > 360).map(e => e.tagName + '.' + e.className)"))
		assert.Equal(t, "0", b.read("document.querySelectorAll('[onerror]').length"), "markup in %s", path)
	}
	for _, path := range []string{"/", "/login", "/games/" + waiting, "/api", "/help", "/nowhere"} {
		b.open(path)
		fits(path)
	}
	b.complains("status of 404.*/nowhere")

	b.as(odd)
	for _, path := range []string{
		"/", "/games", "/games/" + won, "/games/" + waiting, "/explorer", "/explorer?variant=15x15x5", "/account",
		"/account/play", "/challenges", "/notices", "/account/channels",
		"/leaderboard?period=dates", "/players/" + url.PathEscape(markup), "/players/" + long.Name, "/games/" + wide,
	} {
		b.open(path).sees(".me", markup)
		fits(path)
	}

	// A live update keeps the name as text too, and the new move is in view.
	s.Play(wide, long, odd, apitest.Cell{1, 49})
	b.sees("title", "Your turn · "+long.Name+" vs "+markup)
	b.sees(".player.mine", markup)
	b.await(element(".last")+".getBoundingClientRect().right <= 360", "true")
	fits("a live update")

	// So it is in the replay.
	s.Play(wide, odd, long, apitest.Cell{1, 0})
	b.open("/games/" + wide + "?ply=2").click(`[aria-label="One move back"]`)
	b.await(element(square("ax2")+".last")+".getBoundingClientRect().right <= 360", "true")
}

func browseInvitationOnPhone(_ *testing.T, s stage) {
	ann := s.Register("Ann")
	path := "/games/" + s.Create(ann, apitest.Player{}).ID
	const inView = ".getBoundingClientRect().bottom < innerHeight"
	s.visitor().phone().open(path).await(element("#join")+inView, "true")
	s.visitor().phone().as(ann).open(path).await(element("#resign")+inView, "true")
}
