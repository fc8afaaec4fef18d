package notice_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestWebhookHearsOfEachTurnOnceFromTwoServers(t *testing.T) {
	w := start(t)
	hook, _ := w.hook(w.bob)
	endings, _ := w.hook(w.bob, `"kinds":[" Game_Over"]`)
	other := w.Second()
	game := w.Create(w.ann, w.bob, `"move_time_limit_seconds":600`)
	apitest.Together(6, func(i int) apitest.Reply {
		return []*apitest.Server{w.Server, other}[i%2].MoveAt(w.ann, game.ID, cell{0, 0}, 1)
	})
	call := hook.Next()
	assert.Equal(t, []any{"your_turn", "bob", game.ID, 1}, []any{call.Type, call.Data.Player.Name, call.Data.Game.ID, call.Data.Game.Ply})
	other.Play(game.ID, w.bob, w.ann, cell{1, 0}, cell{0, 1}, cell{1, 1}, cell{0, 2})
	w.settle()
	assert.ElementsMatch(t, []string{"your_turn", "game_over"}, types(hook.Drain()))
	assert.Equal(t, []string{"game_over"}, types(endings.Drain()))

	game = w.Create(w.bob, player{Name: "computer"}, `"first":"opponent"`, `"level":"random"`)
	w.settle()
	calls := hook.Drain()
	require.Len(t, calls, 1)
	assert.Equal(t, 1, calls[0].Data.Game.Ply)
}

func TestNothingIsSentForAWriteThatDoesNotCommit(t *testing.T) {
	w := start(t)
	game := w.Play(w.Create(w.ann, w.bob).ID, w.ann, w.bob, cell{0, 0}, cell{1, 0})
	hook, _ := w.hook(w.bob)
	w.Exec(`CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON moves INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse_change()`)
	assert.Equal(t, 500, w.Move(w.ann, game.ID, cell{0, 1}).Status)
	assert.Equal(t, 500, w.Post(w.ann, game.Path()+"/draw", "").Status)
	assert.Equal(t, 500, w.Resign(w.ann, game.ID).Status)
	assert.Equal(t, 3, apitest.Value[int](w.Server, `SELECT last_value FROM outbox_id_seq`), "each had queued its notice")
	w.settle()
	assert.Empty(t, hook.Drain())
	assert.Empty(t, w.texts(w.bob))
}

func TestFailuresAreRetriedForADayAndThenTheOwnerIsTold(t *testing.T) {
	w := start(t)
	hook, c := w.hook(w.bob)
	device := w.device(w.bob)
	hook.Status.Store(500)
	w.Create(w.ann, w.bob, `"first":"opponent"`, `"move_time_limit_seconds":40000`, `"rated":false`)
	w.Exec(`UPDATE open_games SET check_at = NULL`) // The game stays as it is.
	first := hook.Next()
	var waits []time.Duration
	for tries := 1; tries <= 4; tries++ {
		w.await(fmt.Sprintf(`SELECT EXISTS (SELECT FROM outbox WHERE failures >= %d)`, tries))
		waits = append(waits, apitest.Value[time.Duration](w.Server, `SELECT due_at - last_failure FROM outbox, channels AS c WHERE c.id = channel_id`))
		w.Advance(waits[tries-1])
		assert.Equal(t, first, hook.Next())
	}
	assert.IsIncreasing(t, waits)
	w.pass(23 * time.Hour)
	assert.Equal(t, "active", w.channels(w.bob)[0].Status)
	w.pass(time.Hour)
	dead := w.channels(w.bob)[0]
	assert.Equal(t, []string{"off", "the receiver answered 500"}, []string{dead.Status, dead.LastError})
	const told = "One of your webhook channels was switched off, because the receiver answered 500."
	assert.Equal(t, []string{told}, w.texts(w.bob))
	assert.Equal(t, told, device.Next().Title)

	hook.Drain()
	hook.Status.Store(0)
	w.Create(w.ann, w.bob, `"challenge":true`)
	w.pass(time.Minute)
	assert.Empty(t, hook.Drain())
	tested := apitest.Decode[channel](w.Post(w.bob, channels+"/"+c.ID+"/test", ""), 200)
	assert.Equal(t, []string{"active", "test"}, []string{tested.Status, hook.Next().Type})
	hook.Status.Store(http.StatusGone)
	w.Create(w.ann, w.bob, `"challenge":true`)
	w.settle()
	assert.Equal(t, "off", w.channels(w.bob)[0].Status)
}

func TestAFailingReceiverGetsOneRequestAtATimeAndLosesNothing(t *testing.T) {
	w := start(t)
	hook, _ := w.hook(w.bob)
	hook.Status.Store(503)
	w.Exec(`UPDATE channels SET failures = 20`)
	for range 12 {
		w.Create(w.ann, w.bob, `"challenge":true`)
	}
	w.await(`SELECT failures = 21 FROM channels`)
	assert.Len(t, hook.Drain(), 1)
	hook.Status.Store(0)
	w.Advance(time.Minute)
	w.settle()
	assert.Len(t, hook.Drain(), 12)
}

func TestManyChannelsDoNotMultiplyAPlayersRequests(t *testing.T) {
	w := start(t)
	var requests atomic.Int32
	stranger := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer stranger.Close()
	for i := range 10 {
		w.add(w.bob, webhookAt(stranger.URL+"/"+strconv.Itoa(i)))
	}
	hook, _ := w.hook(w.ann)
	w.Restart(func(c *app.Config) { c.RateLimit = 2 }) // Four requests at once, and then one in 15 seconds.
	w.Create(w.ann, w.bob, `"challenge":true`)
	w.await(`SELECT count(*) <= 6 FROM outbox`)
	w.Create(w.bob, w.ann, `"challenge":true`)
	assert.Equal(t, "challenge", hook.Next().Type, "each player has a rate of their own")
	assert.InDelta(t, 4, requests.Load(), 1)

	w.Restart(func(c *app.Config) { c.RateLimit = 0 })
	w.settle()
	assert.EqualValues(t, 10, requests.Load(), "the others have only waited")
}

func TestASlowReceiverDelaysNobodyElseAndShowsInTheLag(t *testing.T) {
	w := start(t)
	release, held := make(chan struct{}), make(chan struct{}, 100)
	slow := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { held <- struct{}{}; <-release }))
	defer slow.Close()
	defer close(release)
	for i := range 10 {
		w.add(w.ann, webhookAt(slow.URL+"/"+strconv.Itoa(i)))
	}
	hook, _ := w.hook(w.bob)
	game := w.Create(w.ann, w.bob)
	for range 10 {
		<-held
	}
	w.Move(w.ann, game.ID, cell{0, 0}).Game(201)
	assert.Equal(t, "your_turn", hook.Next().Type)
	for _, c := range w.channels(w.ann) {
		assert.Empty(t, c.LastError, "its request is still open")
	}
	w.Exec(`UPDATE outbox SET due_at = due_at - interval '100 seconds'`)
	lag := regexp.MustCompile(`(?m)^tictactoe_outbox_lag_seconds 1\d\d\.`)
	require.Eventually(t, func() bool { return lag.Match(w.Get("/metrics").Body) }, apitest.Patience, 50*time.Millisecond)
}

func TestPrivateAddressesAreNotReached(t *testing.T) {
	w := start(t)
	var reached atomic.Int32
	inner := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer inner.Close()
	outer := httptest.NewServer(http.RedirectHandler(inner.URL, http.StatusTemporaryRedirect))
	defer outer.Close()
	test := func(c channel) string {
		return apitest.Decode[channel](w.Post(w.ann, channels+"/"+c.ID+"/test", ""), 200).LastError
	}
	assert.Equal(t, "the receiver answered 307, and redirects are not followed", test(w.add(w.ann, webhookAt(outer.URL))))

	byName := strings.Replace(inner.URL, "127.0.0.1", "localhost", 1)
	added := []channel{w.add(w.ann, webhookAt(inner.URL)), w.add(w.ann, webhookAt(byName))}
	device := w.device(w.ann)
	w.Restart(func(c *app.Config) { c.NoticeNetworks = nil })
	for _, c := range append(added, w.channels(w.ann)[3]) {
		assert.Equal(t, "it leads to a private address", test(c))
	}
	for _, members := range []string{webhookAt(inner.URL), webhookAt(byName), `"kind":"push","subscription":` + device.Subscription} {
		assert.Contains(t, w.Post(w.bob, channels, "{"+members+"}").Problem(422, "invalid_value"), "--notice-networks")
	}
	assert.Zero(t, reached.Load())
	assert.Empty(t, device.Drain())
}

func TestChannelsAreTheirOwnersAndBounded(t *testing.T) {
	w := start(t)
	hook, c := w.hook(w.ann)
	assert.Empty(t, w.channels(w.ann)[0].Secret)
	w.as(w.bob, "DELETE", channels+"/"+c.ID, "").Problem(404, "not_found")
	w.Post(w.bob, channels+"/"+c.ID+"/test", "").Problem(404, "not_found")
	again := apitest.Decode[channel](w.Post(w.ann, channels, `{`+webhookAt(" "+hook.URL)+`,"kinds":["challenge"]}`), 200)
	assert.Equal(t, []any{c.ID, c.Secret, []string{"challenge"}}, []any{again.ID, again.Secret, again.Kinds})

	keyed := func(path string) apitest.Reply {
		return w.Do(apitest.Request{
			Method: "POST", Path: channels, Token: w.ann.Token, Body: "{" + webhookAt(hook.URL+path) + "}", Header: map[string]string{"Idempotency-Key": "k"},
		})
	}
	assert.Equal(t, apitest.Decode[channel](keyed("/a"), 201), apitest.Decode[channel](keyed("/a"), 200))
	keyed("/b").Problem(422, "idempotency_conflict")
	replies := apitest.Together(12, func(i int) apitest.Reply {
		return w.Post(w.ann, channels, "{"+webhookAt(hook.URL+"/"+strconv.Itoa(i))+"}")
	})
	assert.Len(t, w.channels(w.ann), 10)
	for _, reply := range replies {
		assert.Contains(t, []int{201, 422}, reply.Status)
	}
	for range 20 {
		require.Equal(t, 200, w.Post(w.ann, channels+"/"+c.ID+"/test", "").Status)
	}
	w.Post(w.ann, channels+"/"+c.ID+"/test", "").Problem(429, "rate_limited")
	for range 2 {
		assert.Equal(t, 204, w.as(w.ann, "DELETE", channels+"/"+c.ID, "").Status)
	}
	assert.Len(t, w.channels(w.ann), 9)

	for members, cause := range map[string]string{
		`"kind":"pigeon"`:                             "kind must be",
		`"kind":"webhook"`:                            "url is needed",
		webhookAt("ftp://127.0.0.1/"):                 "must start with",
		webhookAt(hook.URL) + `,"kinds":[]`:           "at least one",
		webhookAt(hook.URL) + `,"kinds":["news"]`:     "kinds must be",
		mailTo("a@example.org\r\nBcc: b@example.org"): "one mail address",
		`"kind":"push","subscription":{"endpoint":"` + hook.URL + `","keys":{"p256dh":"AAAA","auth":"AAAA"}}`: "p256dh",
	} {
		assert.Contains(t, string(w.Post(w.bob, channels, "{"+members+"}").Body), cause)
	}
	assert.Empty(t, w.channels(w.bob))
}
