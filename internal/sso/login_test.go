package sso_test

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/sso"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestAFirstLogInMakesAnAccountOnAnyServer(t *testing.T) {
	s := newSchool(t)
	b, second := s.browser(), s.Second()
	assert.Contains(t, b.get("/login?next=/games").text, `href="/login/oidc?next=%2fgames"`)
	answer := b.vouch("/login/oidc?next=/games", "ann")
	// From here on, a balancer sends this browser to the other server.
	b.Transport = &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, strings.TrimPrefix(second.URL(), "http://"))
	}}
	assert.Equal(t, "ann", b.get(answer).value("name"))
	p := b.post("/login/oidc/name", "name", " Annie ")
	assert.Equal(t, "Annie", p.me())
	assert.Equal(t, "/games", p.url.Path)
	assert.NotContains(t, s.Dump(), "school.example")

	again := s.browser()
	p = again.get(again.vouch("/login/oidc?next=//127.0.0.1:1/", "ann"))
	assert.Equal(t, "Annie", p.me())
	assert.Equal(t, s.URL()+"/", p.url.String())
}

func TestOnlyIssuerAndSubjectFindAnAccount(t *testing.T) {
	s := newSchool(t)
	s.newcomer("ann")
	namesake := s.browser()
	assert.Empty(t, namesake.logIn("ann 2").me())
	for name, refusal := range map[string]string{"ANN": "is taken", "computer": "is reserved", "a/b": "must not contain"} {
		p := namesake.post("/login/oidc/name", "name", name)
		assert.Contains(t, p.alert(), refusal)
		assert.Equal(t, name, p.value("name"))
	}
	assert.Equal(t, "ann b", namesake.post("/login/oidc/name", "name", "ann b").me())

	s.Exec(`UPDATE identities SET issuer = issuer || 'former'`)
	assert.Equal(t, "/login/oidc/name", s.browser().logIn("ann").url.Path)
}

func TestAClosedServerAsksANewcomerForItsCode(t *testing.T) {
	s := newSchool(t, func(c *app.Config) { c.InviteCode, c.Private = "oak", true })
	b := s.browser()
	assert.Equal(t, "oak", b.get(b.vouch("/login/oidc?next="+url.QueryEscape("/?invite_code=oak"), "ann")).find(`name="invite_code" value="(.*?)"`))
	assert.Equal(t, "/login", b.get("/games").url.Path)
	p := b.post("/login/oidc/name", "name", "ann", "invite_code", "elm")
	assert.Contains(t, p.alert(), "invite code")
	assert.Equal(t, "ann", p.value("name"))
	assert.Equal(t, "ann", b.post("/login/oidc/name", "name", "ann", "invite_code", "oak").me())
	assert.Equal(t, "ann", s.browser().logIn("ann").me())

	s.Exec(`UPDATE players SET banned = true WHERE name = 'ann'`)
	assert.Equal(t, "This account is banned.", s.browser().logIn("ann").alert())
	assert.Equal(t, 2, s.count("tokens"))
}

func TestTheLimitsOnSignUpsAndLogInsHold(t *testing.T) {
	s := newSchool(t, func(c *app.Config) { c.RateLimit = 1 })
	for _, name := range strings.Fields("a b c d e") {
		s.Register(name)
	}
	b := s.browser()
	for range 10 {
		require.Equal(t, http.StatusOK, b.logIn("ann").status)
	}
	assert.Contains(t, b.post("/login/oidc/name", "name", "ann").alert(), "Too many sign-ups")
	assert.Contains(t, b.logIn("ann").alert(), "Too many log-ins")
	assert.Equal(t, 1, s.count("pending_sign_ups"))
}

// changed returns an address with another value for one parameter.
func changed(t *testing.T, address, name, value string) string {
	u, err := url.Parse(address)
	require.NoError(t, err)
	query := u.Query()
	query.Set(name, value)
	u.RawQuery = query.Encode()
	return u.String()
}

func TestAnAnswerCountsOnlyForItsOwnLogIn(t *testing.T) {
	s := newSchool(t)
	s.newcomer("ann")
	b, expired := s.browser(), sso.ErrExpired.Error()
	answer := b.vouch("/login/oidc", "ann")
	assert.Equal(t, expired, s.browser().get(answer).alert(), "another browser")
	assert.Equal(t, expired, b.get(changed(t, answer, "state", "other")).alert())
	assert.Equal(t, expired, b.get(changed(t, answer, "code", "other")).alert())
	assert.Contains(t, b.get(changed(t, answer, "error", "access_denied")).alert(), "cancelled")

	for _, name := range []string{"nonce", "code_challenge"} {
		halting := browser{s, &http.Client{Jar: b.Jar, Transport: b.Transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
		start := halting.get("/login/oidc").header.Get("Location")
		assert.Contains(t, start, "code_challenge_method=S256")
		assert.Equal(t, expired, b.get(b.vouch(changed(t, start, name, strings.Repeat("a", 43)), "ann")).alert(), name)
	}

	answer = b.vouch("/login/oidc", "ann")
	b.post("/signup", "name", "guest")
	assert.Equal(t, "guest", b.get(answer).me(), "an account with no password is not lost")

	slow := s.browser()
	assert.Equal(t, expired, slow.post("/login/oidc/name", "name", "bob").alert())
	slow.logIn("bob")
	s.Advance(sso.Validity)
	assert.Equal(t, expired, slow.post("/login/oidc/name", "name", "bob").alert())
	s.newcomer("cat")
	assert.Zero(t, s.count("pending_sign_ups"))
}

func TestAFailingProviderStopsOnlyItsOwnLogIns(t *testing.T) {
	s := newSchool(t)
	s.down.Store(true)
	s.Restart()
	assert.Eventually(t, func() bool { return strings.Contains(s.Log(), "--oidc-issuer") }, apitest.Patience, 10*time.Millisecond)
	assert.Equal(t, http.StatusServiceUnavailable, s.browser().get("/login/oidc").status)
	s.RegisterWithPassword("bob", password)
	assert.Equal(t, "bob", s.browser().post("/login", "name", "bob", "password", password).me())
	s.down.Store(false)
	s.newcomer("ann")

	s.Restart(func(c *app.Config) { c.OIDC.ClientSecret += "-not" })
	p := s.browser().logIn("ann")
	assert.Contains(t, p.alert(), "not working")
	assert.Contains(t, s.Log(), "check --oidc-client-id and --oidc-client-secret")
	assert.NotContains(t, s.Log()+p.text, clientSecret)

	s.Restart(func(c *app.Config) { c.OIDC = sso.Config{} })
	assert.NotContains(t, s.browser().get("/login").text, "/login/oidc")
	assert.Equal(t, http.StatusNotFound, s.browser().get("/login/oidc").status)
}

func TestAHangingProviderHoldsUpOnlyItsOwnLogIns(t *testing.T) {
	s := newSchool(t)
	b := s.browser()
	answer := b.vouch("/login/oidc", "ann")
	asked, back := make(chan struct{}), make(chan page, 1)
	hang, resume := context.WithCancel(t.Context())
	s.stall.Store(new(sync.OnceFunc(func() { close(asked); <-hang.Done() })))
	go func() {
		defer close(back)
		back <- b.get(answer)
	}()
	<-asked
	assert.Equal(t, http.StatusOK, s.player("bob", "").get("/games").status)
	assert.Empty(t, back)
	resume()
	assert.Equal(t, "ann", (<-back).value("name"))
}

func TestBadSettingsNameTheirFlag(t *testing.T) {
	for cfg, flag := range map[sso.Config]string{
		{ClientSecret: clientSecret}:                                        "--oidc-issuer",
		{Issuer: "https://school.example"}:                                  "--oidc-client-id",
		{Issuer: "school.example", ClientID: "games"}:                       "--oidc-issuer",
		{Issuer: "http://school.example", ClientID: "games"}:                "--oidc-issuer",
		{Issuer: "https://a:" + clientSecret + "@b.example", ClientID: "a"}: "--oidc-issuer",
	} {
		_, err := sso.New(cfg, nil, nil)
		require.ErrorContains(t, err, flag)
		assert.NotContains(t, err.Error(), clientSecret)
	}
}
