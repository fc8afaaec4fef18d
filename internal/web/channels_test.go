package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/receivers"
)

// onLoopback lets webhooks and push reach the receivers that a test starts.
func onLoopback(c *app.Config) { c.NoticeNetworks = []string{"127.0.0.0/8"} }

func (p shown) channels() string { return p.first("id", "channels").text() }

func TestAWebhookIsAddedTestedAndDeleted(t *testing.T) {
	s, ann, bob := annAndBob(t, onLoopback)
	var failing atomic.Bool
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if failing.Load() {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	t.Cleanup(hook.Close)
	g := newGuest(t, s, ann)
	p := g.get("/account/channels").ok()
	assert.Nil(t, p.first("id", "add-email").Node, "the server has no SMTP server")
	assert.Nil(t, newGuest(t, s, apitest.Player{}).get("/login").first("id", "forgot").Node)
	p.press("add-webhook", "target", "no address").refused(422, "url").keeps("add-webhook", "target", "no address")
	g.post("/account/channels", "medium=webhook&target="+hook.URL).refused(422, "at least one kind")

	p = p.press("add-webhook", "target", " "+hook.URL+"/bot ", "kinds", "your_turn").ok()
	assert.Regexp(t, `^whsec_`, p.first("id", "secret").attr("value"))
	assert.Contains(t, p.channels(), hook.URL+"/bot Webhook · your turn Nothing was sent yet.")
	assert.NotContains(t, g.get("/account/channels").body, "whsec_")
	assert.Contains(t, p.press("test").ok().channels(), "Last delivered")
	failing.Store(true)
	assert.Regexp(t, `Failed on .*502`, p.press("test").channels())

	newGuest(t, s, bob).post("/account/channels/delete", p.first("value", "test").form().fields().Encode()).refused(404, "no such channel")
	assert.Empty(t, p.press("delete").ok().channels())
}

// mailed returns the address of the link to a path in the next mail.
func mailed(t *testing.T, box *receivers.Mailbox, path string) string {
	address, err := url.Parse(box.Next().Link(path))
	require.NoError(t, err)
	return address.RequestURI()
}

func TestAnAddressIsConfirmedResetsThePasswordAndUnsubscribes(t *testing.T) {
	t.Parallel()
	box := receivers.NewMailbox(t)
	s := apitest.Start(t, func(c *app.Config) {
		c.SMTPURL, c.MailFrom, c.PublicURL, c.Private = box.URL, "games@example.org", "https://games.example.org", true
	})
	g, reader := newGuest(t, s, s.RegisterWithPassword("ann", "correct horse")), newGuest(t, s, apitest.Player{})
	p := g.get("/account/channels").press("add-email", "target", "ann@example.org", "current", "wrong")
	assert.Contains(t, p.alert(), "password")
	assert.Contains(t, p.keeps("add-email", "target", "ann@example.org").press("add-email", "current", "correct horse").ok().channels(), "Open the link")

	link := reader.get(mailed(t, box, "/mail/confirm")).ok()
	assert.Contains(t, g.get("/account/channels").channels(), "Open the link", "opening it changes nothing")
	assert.Contains(t, link.press("confirm").ok().text(), "now go to ann@example.org")
	reader.get("/mail/confirm?token=cut").press("confirm").refused(404, "link")

	asked := reader.get("/login").press("forgot", "name", "nobody").ok().first("class", "notice").text()
	assert.Equal(t, asked, reader.get("/login").press("forgot", "name", " ANN").ok().first("class", "notice").text())
	g = newGuest(t, s, apitest.Player{})
	assert.Equal(t, "ann", g.get(mailed(t, box, "/login")).press("reset", "password", "another horse").ok().me())

	g.get("/account/channels").press("test").ok()
	stop := mailed(t, box, "/mail/unsubscribe")
	page := reader.get(stop).ok()
	assert.NotEmpty(t, g.get("/account/channels").channels())
	reader.header.Set("Origin", "https://mail.example.org")
	oneClick := strings.Join([]string{"--b", `Content-Disposition: form-data; name="List-Unsubscribe"`, "", "One-Click", "--b--", ""}, "\r\n")
	reader.send(http.MethodPost, stop, "multipart/form-data; boundary=b", oneClick).ok()
	assert.Empty(t, g.get("/account/channels").channels())
	reader.post(stop, "List-Unsubscribe=One-Click").ok()
	assert.Contains(t, page.press("unsubscribe").ok().text(), "You are unsubscribed")
}
