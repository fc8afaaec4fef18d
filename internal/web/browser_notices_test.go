package web_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/receivers"
)

func browseNotices(_ *testing.T, s stage) {
	ann, bob := s.Register("Ann"), s.Register("Bob")
	id := s.Play(s.Create(ann, bob).ID, ann, bob, apitest.Cell{0, 0}, apitest.Cell{1, 1}).ID
	front := s.visitor().as(ann).open("/")
	s.Resign(bob, id).Game(http.StatusOK)
	front.sees("#unread", "1")
	front.sees("#away", "You won against Bob by resignation.")

	front.sibling().open("/games/" + id) // Looking at the game reads its notice.
	front.counts("#unread:empty", 1)
	front.counts("#away", 0)
}

// TestBrowserPush stands in for the browser's push service: the subscription leads to a server of the
// test's, and a message reaches the real service worker through the DevTools protocol. It has
// a browser of its own, since it uses the default profile and changes its permissions.
func TestBrowserPush(t *testing.T) {
	s := stage{apitest.Start(t, onLoopback), t, startChromium(t)}
	ann := s.RegisterWithPassword("Ann", "correct horse")
	device := receivers.NewDevice(t)

	b := openTab(s.chromium, t, s.URL()).as(ann) // A private window shows no notifications.
	registered := make(chan serviceworker.RegistrationID, 1)
	require.NoError(t, chromedp.Listen(b.ctx, func(event any) {
		if e, ok := event.(*serviceworker.EventWorkerRegistrationUpdated); ok {
			for _, r := range e.Registrations { // The browser has workers of its own.
				if r.ScopeURL == s.URL()+"/" && len(registered) == 0 {
					registered <- r.RegistrationID
				}
			}
		}
	}))
	_, err := chromedp.Call(b.ctx, serviceworker.Enable, struct{}{})
	require.NoError(t, err)
	_, err = chromedp.Call(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "notifications"}, Setting: browser.PermissionSettingGranted, Origin: s.URL(),
	})
	require.NoError(t, err)
	b.open("/account/channels").read(fmt.Sprintf(`void (PushManager.prototype.subscribe = async ({applicationServerKey}) => {
		sessionStorage.serverKey = applicationServerKey;
		return {toJSON: () => (%s)};
	})`, device.Subscription))
	b.click("#add-push")
	b.sees("#channels", "This device")
	b.counts("#push", 0)
	b.click("[value=test]")
	b.sees("#channels", "Last delivered")
	assert.Equal(t, b.read("sessionStorage.serverKey"), device.Next().ServerKey)

	require.NotEmpty(t, registered, "no service worker was registered")
	message := serviceworker.DeliverPushMessageParams{
		Origin: s.URL(), RegistrationID: <-registered, Data: `{"kind":"your_turn","title":"Your turn","body":"Bob <b>moved</b>","url":"/games/g","tag":"g"}`,
	}
	// Asking for the notifications while one is being shown can drop it, so each try delivers it anew.
	shown := ""
	for rest := 100 * time.Millisecond; shown == "" && rest < apitest.Patience/4; rest *= 2 {
		_, err = chromedp.Call(b.ctx, serviceworker.DeliverPushMessage, message)
		require.NoError(t, err)
		time.Sleep(rest)
		b.read(`void (window.notified = null, navigator.serviceWorker.ready.then(worker => worker.getNotifications())
			.then(all => { window.notified = all.map(n => [n.title, n.body, n.data]); }))`)
		shown = b.poll("window.notified", "an answer", func(got string) bool { return got != "null" })
	}
	assert.Equal(t, "Your turn,Bob <b>moved</b>,/games/g", shown)

	b.open("/account").click("#logout")
	b.sees(".me", "Log in")
	other := newGuest(t, s.Server, apitest.Player{}).get("/login").press("login", "name", "Ann", "password", "correct horse")
	assert.Empty(t, other.guest.get("/account/channels").ok().channels())
}

func browsePushOnIPhone(t *testing.T, s stage) {
	b := s.visitor().phone().as(s.Register("Ann"))
	_, err := chromedp.Call(b.ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)"})
	require.NoError(t, err)
	const explanation = "[data-push]:not([hidden])"
	b.open("/account/channels").sees(explanation, "Set a password first")
	b.counts(explanation, 1)
	b.click("#push [name=password]")
	b.press("correct horse")
	b.click("#set-password")
	b.sees("main > .notice", "Your password is set")
	b.sees(explanation+" li", "Add to Home Screen")
}
