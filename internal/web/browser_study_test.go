package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func browseAnalysis(_ *testing.T, s stage) {
	b := s.visitor().open("/analysis")
	b.sees("#headline", "A draw")

	// The board does not wait: while no request is answered, it takes moves and steps.
	b.read("void (window.answer = fetch, window.fetch = (...request) => new Promise(resolve => { window.release = () => resolve(answer(...request)); }))")
	b.click(square("b2"))
	b.click(square("a3"))
	b.counts(square("a3")+".o.last", 1)
	b.press(kb.ArrowLeft)
	b.click(square("b3"))
	b.counts(".cell.x, .cell.o", 2)
	b.read("void (window.fetch = (...request) => answer(...request), release())")
	b.sees("#tree .branch [aria-current]", "b3")
	b.sees("#headline", "X wins in 3 moves")
	b.await("location.search", "?line=b2-a3&line=b2-b3&moves=b2-b3&variant=3x3x3")

	b.click("#expected button:last-child")
	b.sees("#status", "X won")
	b.click(`#tree [value="0.2"]`)
	b.counts(square("a3")+".o.last", 1)
	b.tabTo("#board .cell")
	b.press(kb.ArrowRight, kb.Enter)
	b.sees("#tree [aria-current]", "3 ")
	b.counts(".cell.x.last:focus", 1)
	b.press(kb.Backspace)
	b.await("new URLSearchParams(location.search).get('moves')", "b2-a3")
	b.do(chromedp.Reload())
	b.sees("#tree .branch", "b3")
}

func browseReviewAndLesson(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	b := s.visitor().phone().as(bob).open(sloppyGame(s.Server, ann, bob) + "?turn=1")
	const fits = "document.documentElement.scrollWidth"
	b.counts("#moves em", 3)
	b.click(`#graph [data-go="6"]`)
	b.sees("#verdict", "c3 forces a draw")
	b.counts(square("c3")+".better", 1)
	b.await("location.search", "?ply=6&turn=1")
	b.await(element("#analyse")+".search", "?ply=6&turn=1")
	b.await("new URLSearchParams("+element("#search")+".search).getAll('move')", "b2,b1,b3,a3,a1,c1")
	b.await(fits, "360")

	b.click("#review .primary")
	b.sees("#task", "Find a better move")
	b.click(square("a2"))
	b.sees("#announcer", "No: a2 allows a forced win.")
	b.counts(".cell.o", 0)
	b.click(square("a1"))
	b.sees("#task", "Solved")
	b.click("#onward")
	b.sees("#in-game", "6. c1")
	b.click("#show")
	b.sees("#feedback", "The solution is c3.")
	b.await(fits, "360")
	b.click("#solution a")
	b.sees("#tree .branch [aria-current]", "c3")
	b.await(fits, "360")
}
