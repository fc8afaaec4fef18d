package notice_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/receivers"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	day      = 24 * time.Hour
	channels = "/v1/me/channels"
)

type (
	cell   = apitest.Cell
	player = apitest.Player
)

type channel struct {
	ID, Kind, Secret, Status string
	Kinds                    []string
	LastSuccess              *time.Time `json:"last_success"`
	LastError                string     `json:"last_error"`
}

type listed struct {
	ID, Kind, Text string
	GameID         string `json:"game_id"`
	TournamentID   string `json:"tournament_id"`
	Read           bool
}

type noticePage struct {
	apitest.List[listed]
	Unread int
}

// world is a server that sends mail and may reach loopback, with two players.
type world struct {
	*apitest.Server
	t        *testing.T
	mailbox  *receivers.Mailbox
	ann, bob player
}

func start(t *testing.T) world {
	t.Helper()
	t.Parallel()
	box := receivers.NewMailbox(t)
	s := apitest.Start(t, func(c *app.Config) {
		c.PublicURL, c.SMTPURL, c.MailFrom = "https://games.example.org/", box.URL, "Games <games@example.org>"
		c.NoticeNetworks = []string{"127.0.0.0/8"}
	})
	return world{s, t, box, s.Register("ann"), s.Register("bob")}
}

func (w world) as(p player, method, path, body string) apitest.Reply {
	w.t.Helper()
	return w.Do(apitest.Request{Method: method, Path: path, Token: p.Token, Body: body})
}

func (w world) add(p player, members ...string) channel {
	w.t.Helper()
	return apitest.Decode[channel](w.Post(p, channels, "{"+strings.Join(members, ",")+"}"), http.StatusCreated)
}

func webhookAt(url string) string  { return `"kind":"webhook","url":` + apitest.Quote(url) }
func mailTo(address string) string { return `"kind":"email","address":` + apitest.Quote(address) }

func (w world) hook(p player, more ...string) (*receivers.Hook, channel) {
	w.t.Helper()
	hook := receivers.NewHook(w.t)
	c := w.add(p, append(more, webhookAt(hook.URL))...)
	hook.Trust(c.Secret)
	return hook, c
}

func (w world) device(p player) *receivers.Device {
	w.t.Helper()
	device := receivers.NewDevice(w.t)
	w.add(p, `"kind":"push","subscription":`+device.Subscription)
	return device
}

// address adds an address and confirms it.
func (w world) address(p player, address string, more ...string) {
	w.t.Helper()
	w.add(p, append(more, mailTo(address))...)
	require.Equal(w.t, 204, w.follow(w.mailbox.Next(), "/mail/confirm").Status)
	w.settle()
}

func (w world) param(link, name string) string {
	w.t.Helper()
	u, err := url.Parse(link)
	require.NoError(w.t, err)
	return u.Query().Get(name)
}

// follow does through the API what a link in a mail does.
func (w world) follow(m receivers.Mail, path string) apitest.Reply {
	w.t.Helper()
	return w.Post(player{}, "/v1"+path, `{"token":`+apitest.Quote(w.param(m.Link(path), "token"))+`}`)
}

func (w world) channels(p player) []channel {
	w.t.Helper()
	return apitest.Decode[apitest.List[channel]](w.as(p, "GET", channels, ""), 200).Items
}

func (w world) notices(p player, query string) noticePage {
	w.t.Helper()
	return apitest.Decode[noticePage](w.as(p, "GET", "/v1/me/notices"+query, ""), 200)
}

func (w world) texts(p player) (texts []string) {
	w.t.Helper()
	for _, n := range w.notices(p, "").Items {
		texts = append(texts, n.Text)
	}
	return texts
}

func (w world) await(sql string) {
	w.t.Helper()
	for began := time.Now(); !apitest.Value[bool](w.Server, sql); time.Sleep(10 * time.Millisecond) {
		require.Less(w.t, time.Since(began), apitest.Patience/2, sql)
	}
}

// settle waits until every check and notice that is due has been dealt with.
func (w world) settle() {
	w.t.Helper()
	w.await(`SELECT NOT EXISTS (SELECT FROM open_games WHERE check_at <= clock())
		AND NOT EXISTS (SELECT FROM outbox JOIN channels AS c ON c.id = channel_id WHERE due_at <= clock())`)
}

func (w world) pass(d time.Duration) {
	w.t.Helper()
	w.settle()
	w.Advance(d)
	w.settle()
}

func types(calls []receivers.Call) (kinds []string) {
	for _, call := range calls {
		kinds = append(kinds, call.Type)
	}
	return kinds
}
