package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func browseSecondTap(t *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	large, small := s.Create(ann, bob, `"rows":15,"win_length":5`).ID, s.Create(ann, bob).ID
	b := s.visitor().phone().as(ann).open("/games/" + large)

	b.click(square(7, 7))
	b.sees("#tap-hint", "Tap the same cell again")
	b.click(square(3, 14))
	b.counts(square(3, 14)+".chosen", 1)
	b.counts(".chosen", 1)
	assert.Zero(t, s.Game(large).Ply)
	b.click(square(3, 14))
	b.counts(square(3, 14)+".x.last", 1)

	b.open("/games/" + s.Create(ann, bob, `"rows":50,"cols":3`).ID).click(square(0, 0))
	b.sees("#tap-hint", "Tap the same cell again")
	b.await(element("#tap-hint")+".getBoundingClientRect().bottom <= innerHeight", "true")

	b.open("/games/" + small).click(square(1, 1))
	b.counts(square(1, 1)+".x.last", 1)
}

func browseNarrowPages(t *testing.T, s stage) {
	const markup = "<img src=x onerror=alert(1)>"
	odd, long := s.Register(markup), s.Register(strings.Repeat("W", 32))
	won := s.Win(odd, long).ID
	s.Win(long, odd)
	wide := s.Create(long, odd, `"rows":3,"cols":50,"move_time_limit_seconds":86400`).ID
	waiting := s.Post(odd, "/v1/games", "{}").Game(http.StatusCreated).ID
	s.Post(long, "/v1/games", "{}").Game(http.StatusCreated)
	s.AwaitExplorer()

	b := s.visitor().phone()
	fits := func(path string) {
		b.read("document.querySelectorAll('details').forEach(details => { details.open = true; })")
		assert.Equal(t, "360", b.read("document.documentElement.scrollWidth"), "the width of %s", path)
		assert.Equal(t, "0", b.read("document.querySelectorAll('[onerror]').length"), "markup in %s", path)
	}
	for _, path := range []string{"/", "/login", "/games/" + waiting, "/api", "/nowhere"} {
		b.open(path)
		fits(path)
	}
	b.complains("status of 404.*/nowhere")

	b.as(odd)
	for _, path := range []string{
		"/", "/games", "/games/" + won, "/games/" + waiting, "/explorer", "/explorer?variant=15x15x5", "/account",
		"/leaderboard?period=dates", "/players/" + url.PathEscape(markup), "/players/" + long.Name, "/games/" + wide,
	} {
		b.open(path).sees(".me", markup)
		fits(path)
	}

	// A live update keeps the name as text too, and scrolls a wide board to the new move.
	s.Play(wide, long, odd, apitest.Cell{1, 49})
	b.sees("title", "Your turn · "+long.Name+" vs "+markup)
	b.sees(".seats", markup)
	b.await(element(".last")+".getBoundingClientRect().right <= 360", "true")
	b.await(element(".rank:last-child b")+".getBoundingClientRect().left >= 0", "true")
	fits("a live update")

	// So does the replay.
	s.Play(wide, odd, long, apitest.Cell{1, 0})
	b.open("/games/" + wide + "?ply=2").click(`[aria-label="One move back"]`)
	b.await(element(square(1, 49)+".last")+".getBoundingClientRect().right <= 360", "true")
}
