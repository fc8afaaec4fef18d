package web_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// startChromium runs a browser until the test ends. scripts/test looks for the same names.
func startChromium(t *testing.T) context.Context {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		// The sandbox does not start for root or in most containers, and only our own pages are opened.
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.DisableGPU, chromedp.WSURLReadTimeout(apitest.Patience),
			// Each window would otherwise draw its toolbar as pages of its own, at a high cost in time.
			chromedp.Flag("disable-features", "Translate,InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton,"+
				"WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"),
			chromedp.Flag("allow-pre-commit-input", true)) // Or else input is dropped until a page is first painted.
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		t.Cleanup(stop)
		chromium, closeTab := chromedp.NewContext(allocator)
		t.Cleanup(closeTab)
		require.NoError(t, chromedp.Do(chromium, chromedp.Navigate("about:blank")))
		return chromium
	}
	const missing = "No browser was found: install chromium, or set CHROMIUM to a browser's path."
	require.NotEqual(t, "true", os.Getenv("CI"), missing)
	t.Skip(missing)
	return nil
}

// tab is one visitor's window, with cookies of its own. Anything that it logs as
// an error or a warning fails the test.
type tab struct {
	t      *testing.T
	ctx    context.Context
	origin string
	touch  bool

	mu         sync.Mutex
	complaints []string
}

func newTab(chromium context.Context, t *testing.T, s *apitest.Server) *tab {
	return openTab(chromium, t, s.URL(), chromedp.WithNewBrowserContext())
}

// sibling opens another tab of the same browser, which shares its cookies and connections.
func (b *tab) sibling() *tab { return openTab(b.ctx, b.t, b.origin) }

func openTab(parent context.Context, t *testing.T, origin string, options ...chromedp.ContextOption) *tab {
	ctx, closeTab := chromedp.NewContext(parent, options...)
	b := &tab{t: t, ctx: ctx, origin: origin}
	t.Cleanup(func() {
		b.mu.Lock()
		assert.Empty(t, b.complaints, "the browser's console")
		b.mu.Unlock()
		closeTab()
	})
	require.NoError(t, chromedp.Listen(ctx, b.hear))
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	require.NoError(t, err)
	b.do(chromedp.EmulateViewport(1100, 800))
	return b
}

func (b *tab) hear(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, fmt.Sprintf("exception: %s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		b.complaints = append(b.complaints, "console."+string(e.Type))
	case *page.EventJavascriptDialogOpening:
		b.complaints = append(b.complaints, "dialog: "+e.Message)
	case *cdplog.EventEntryAdded: // Failed requests and policy violations.
		if e.Entry.Level == "error" || e.Entry.Level == "warning" {
			b.complaints = append(b.complaints, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

// excuse forgets the complaints so far that match a pattern, and returns how many there were.
func (b *tab) excuse(pattern string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	before := len(b.complaints)
	b.complaints = slices.DeleteFunc(b.complaints, regexp.MustCompile(pattern).MatchString)
	return before - len(b.complaints)
}

// complains waits for a complaint that is expected, and forgets it.
func (b *tab) complains(pattern string) {
	b.t.Helper()
	require.Eventually(b.t, func() bool { return b.excuse(pattern) > 0 }, apitest.Patience, 25*time.Millisecond, pattern)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, apitest.Patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

// phone makes the tab a touch screen of 360 pixels.
func (b *tab) phone() *tab {
	b.touch = true
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return b
}

// as logs the tab in with a player's token. A cookie that a script sets can miss the next request.
func (b *tab) as(player apitest.Player) *tab {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, network.SetCookie, network.SetCookieParams{Name: "tictactoe", Value: player.Token, URL: b.origin + "/"})
	require.NoError(b.t, err)
	return b
}

func (b *tab) open(path string) *tab {
	b.t.Helper()
	b.do(chromedp.Navigate(b.origin + path))
	return b
}

// poll evaluates an expression as text until it is accepted. It outlasts a change of page,
// and counts only a page whose scripts have run.
func (b *tab) poll(expression, wanted string, accept func(string) bool) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, apitest.Patience)
	defer cancel()
	script := "if (document.readyState !== 'complete') throw 'loading'; String(" + expression + ")"
	for last := ""; ; time.Sleep(25 * time.Millisecond) {
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string](script))
		if err == nil && accept(got) {
			return got
		}
		require.NoError(b.t, ctx.Err(), "%s\nwanted: %s\nlast: %s", expression, wanted, last)
		last = fmt.Sprintf("%q, %v", got, err)
	}
}

func (b *tab) read(expression string) string {
	b.t.Helper()
	return b.poll(expression, "any value", func(string) bool { return true })
}

func (b *tab) await(expression, wanted string) {
	b.t.Helper()
	b.poll(expression, wanted, func(got string) bool { return got == wanted })
}

func element(selector string) string {
	return "document.querySelector(" + apitest.Quote(selector) + ")"
}

// sees waits until an element's text holds the wanted text.
func (b *tab) sees(selector, wanted string) {
	b.t.Helper()
	b.poll(element(selector)+".textContent", wanted, func(got string) bool { return strings.Contains(got, wanted) })
}

// counts waits until so many elements match.
func (b *tab) counts(selector string, n int) {
	b.t.Helper()
	b.await("document.querySelectorAll("+apitest.Quote(selector)+").length", fmt.Sprint(n))
}

// gameID waits for the page of a game other than the given one.
func (b *tab) gameID(other string) string {
	b.t.Helper()
	path := b.poll("location.pathname", "a new game", func(got string) bool {
		return strings.HasPrefix(got, "/games/") && got != "/games/"+other
	})
	return strings.TrimPrefix(path, "/games/")
}

// click presses the middle of an element with the mouse or a finger, once nothing covers it.
func (b *tab) click(selector string) {
	b.t.Helper()
	place := b.poll(`(target => {
		target.scrollIntoView({block: 'center', inline: 'nearest'});
		const box = target.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
		return target.contains(document.elementFromPoint(x, y)) ? x + ' ' + y : '';
	})(`+element(selector)+`)`, "a place in sight", func(got string) bool { return got != "" })
	var x, y float64
	_, err := fmt.Sscan(place, &x, &y)
	require.NoError(b.t, err)
	b.deliver("click", func() {
		if b.touch {
			b.do(chromedp.TapXY(x, y))
		} else {
			b.do(chromedp.MouseClickXY(x, y))
		}
	})
}

// deliver sends input until the page gets an event from it, whatever the page then does. On a busy
// machine, Chromium drops the first input to a new page, and can take a tap for a long press.
func (b *tab) deliver(event string, send func()) {
	b.t.Helper()
	b.read(`addEventListener('` + event + `', () => { window.unheard = false; }, {capture: true, once: true}), window.unheard = true`)
	for range 5 {
		send()
		for began := time.Now(); time.Since(began) < 5*time.Second; time.Sleep(25 * time.Millisecond) {
			if b.read("window.unheard") != "true" {
				return
			}
		}
	}
	require.FailNow(b.t, "five tries made no "+event)
}

// press types as a keyboard does.
func (b *tab) press(keys ...string) {
	b.t.Helper()
	typed := []rune(strings.Join(keys, ""))
	b.deliver("keydown", func() { b.strike(typed[0]) })
	for _, key := range typed[1:] {
		b.strike(key)
	}
}

// strike presses one key. chromedp.KeyEvent sends a key's character apart from its going
// down, so that a page could not prevent it.
func (b *tab) strike(key rune) {
	b.t.Helper()
	events := kb.Encode(key)
	if len(events) == 3 { // Down, character, up.
		events[0].Text = events[1].Text
		events = slices.Delete(events, 1, 2)
	}
	for _, event := range events {
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
		require.NoError(b.t, err)
	}
}

// tabTo presses Tab until the focus is on a matching element.
func (b *tab) tabTo(selector string) {
	b.t.Helper()
	for presses := 0; b.read("document.activeElement.matches("+apitest.Quote(selector)+")") != "true"; presses++ {
		if presses == 40 {
			require.FailNow(b.t, "Tab does not reach "+selector, b.read("document.activeElement.outerHTML"))
		}
		b.press(kb.Tab)
	}
}

// square selects a cell by the name that a screen reader says.
func square(name string) string { return fmt.Sprintf(`#board [aria-label^="%s:"]`, name) }
