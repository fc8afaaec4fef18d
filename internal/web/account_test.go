package web_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const loggedOut = "Log in"

func TestAnAccountFromSignUpToDeletion(t *testing.T) {
	s, _, _ := annAndBob(t)
	g, name := newGuest(t, s, apitest.Player{}), `a?b#c%d+e`
	p := g.get("/account").press("signup", "name", name, "new_password", "short").refused(422, "8").keeps("signup", "name", name)
	p = p.press("signup").ok()
	assert.Equal(t, []string{"/account", name}, []string{p.address, p.me()})

	p = p.press("set-password", "password", "short").refused(422, "8").press("set-password", "password", "correct horse").ok()
	p = p.press("set-password", "current", "wrong", "password", "battery staple").refused(403, "current password")
	p = p.press("set-password", "current", "correct horse", "password", "battery staple").ok()
	bot := apitest.Player{Token: p.press("make-token").ok().first("id", "token").attr("value")}
	assert.NotContains(t, g.get("/account").body, bot.Token)
	assert.Equal(t, loggedOut, p.press("logout").ok().me())
	assert.Equal(t, 200, s.Me(bot).Status)

	p = g.get("/account").press("login", "name", name, "password", "correct horse").refused(401, "password").keeps("login", "name", name, "password", "")
	p = p.press("login", "password", "battery staple").ok()
	p = p.press("delete", "name", "ann").refused(422, "your own name").keeps("delete", "name", "ann")
	assert.True(t, node{p.first("id", "delete").form().Parent}.has("open"), "the refused form shows")
	assert.Equal(t, loggedOut, p.press("delete", "name", name).ok().me())
	assert.Equal(t, 401, s.AwaitRefusal(bot).Status)
}

func TestResetCodesAndBans(t *testing.T) {
	s, ann, bob := annAndBob(t)
	operator := operatorOf(t, s)
	code, err := operator.ResetPlayer(t.Context(), "ann")
	require.NoError(t, err)
	require.NoError(t, operator.SetBanned(t.Context(), "bob", true))
	s.AwaitRefusal(ann)
	s.AwaitRefusal(bob)

	typed := []string{"name", "ann", "reset_code", strings.ToLower(code) + " "}
	p := newGuest(t, s, ann).get("/account").press("reset", "name", "ann", "reset_code", "wrong", "password", "correct horse").refused(401, "code")
	p = p.press("reset", append(typed, "password", "short")...).refused(422, "8").keeps("reset", typed...)
	assert.Equal(t, "ann", p.press("reset", "password", "correct horse").ok().me())
	assert.Equal(t, 201, s.LogIn("ann", "correct horse").Status)

	p = newGuest(t, s, bob).get("/").ok()
	assert.Equal(t, loggedOut, p.me())
	assert.Contains(t, p.first("class", "notice").text(), "banned")
}

var needNoLogin = []string{"/v1/players", "/v1/tokens", "/v1/password-resets", "/v1/mail/confirm", "/v1/mail/unsubscribe"}

func TestTheCookie(t *testing.T) {
	s, _, _ := annAndBob(t)
	for _, scheme := range []string{"https", "http"} {
		g := newGuest(t, s, apitest.Player{})
		g.header.Set("X-Forwarded-Proto", scheme)
		cookie, err := http.ParseSetCookie(g.post("/signup", "name="+scheme).header.Get("Set-Cookie"))
		require.NoError(t, err)
		assert.True(t, cookie.HttpOnly)
		assert.Equal(t, http.SameSiteLaxMode, cookie.SameSite)
		assert.Equal(t, scheme == "https", cookie.Secure)

		player := apitest.Player{Token: cookie.Value}
		g = newGuest(t, s, player)
		assert.Contains(t, g.get("/v1/me").ok().body, scheme)
		for _, route := range s.Routes() {
			if method, path, _ := strings.Cut(route, " "); method != http.MethodGet && !slices.Contains(needNoLogin, path) {
				assert.Equal(t, 401, g.send(method, path, "application/json", "{}").status, route)
			}
		}
		g.get("/account").press("logout").ok()
		assert.Equal(t, 401, s.AwaitRefusal(player).Status)
	}
}

func TestFormsFromAnotherOriginDoNothing(t *testing.T) {
	s, ann, bob := annAndBob(t)
	game := "/games/" + s.Create(ann, bob).ID
	newGuest(t, s, ann).get("/account/channels").ok() // The server makes its push key when that is first needed.
	before := s.Dump()
	for _, header := range [][2]string{{"Origin", "https://other.invalid"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}} {
		for _, as := range []apitest.Player{ann, {}} {
			g := newGuest(t, s, as)
			g.header.Set(header[0], header[1])
			for _, address := range []string{
				"/play", game + "/join", game + "/from", game + "/move", game + "/act", "/import", "/display", "/login", "/signup",
				"/account/password", "/account/token", "/account/logout", "/account/delete", game + "/decline", "/account/play",
				"/account/holiday", "/account/block", "/account/channels", "/account/channels/password", "/notices/read", "/login/forgot", "/mail/confirm",
			} {
				g.post(address, "name=cy&cell=0,0&action=resign&password=correct+horse").refused(403, "another site")
			}
		}
	}
	assert.Equal(t, before, s.Dump())

	g := newGuest(t, s, ann)
	g.header.Set("Origin", s.URL())
	assert.Equal(t, 1, g.get(game).press("0,0").game().Ply)
	assert.Equal(t, "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "+
		"manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'", g.get(game).header.Get("Content-Security-Policy"))
}

func TestNextNeverLeavesTheSite(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	after := func(next string) string {
		return g.send(http.MethodGet, "/login?next="+url.QueryEscape(next), "", "").header.Get("Location")
	}
	for _, next := range []string{
		"", "https://other.invalid", "//other.invalid", `/\other.invalid`, "/\t/other.invalid", "javascript:alert(1)", " //other.invalid",
		"/.//other.invalid", `/a/../\other.invalid`, `/#/../\other.invalid`, "/#/..//other.invalid", "/#/../\t/other.invalid", "/\r\nA: b", "/%zz/..//other.invalid",
	} {
		assert.Regexp(t, onSite, after(next), next)
	}
	for _, next := range []string{"/games?player=a%2Bb&tz=Europe/Paris", "/players/a%5Cb%3F"} {
		assert.Equal(t, next, after(next))
	}
}

func TestAClosedServer(t *testing.T) {
	s, ann, bob := annAndBob(t)
	game := "/games/" + s.Post(ann, "/v1/games", "{}").Game(201).ID
	s.Win(ann, bob)
	invite := func(c *app.Config) { c.InviteCode = "open sesame" }
	closed, private := s.Second(invite), s.Second(invite, func(c *app.Config) { c.Private = true })
	for _, address := range []string{"/play", "/signup", game + "/join", game + "/from"} {
		newGuest(t, closed, apitest.Player{}).post(address, "name=cy&ply=0&invite_code=no").refused(403, "invite code")
		p := newGuest(t, private, apitest.Player{}).post(address, "name=cy&ply=0").refused(403, "invite code")
		assert.NotRegexp(t, `\bann\b`, p.text(), address)
	}
	assert.Equal(t, "cy", newGuest(t, closed, apitest.Player{}).get("/").press("make-link", "name", "cy", "invite_code", " open sesame").ok().me())

	g := newGuest(t, private, apitest.Player{})
	for _, address := range []string{"/", game, "/games?player=ann", "/explorer", "/leaderboard", "/players/ann", "/players/nobody", "/next"} {
		assert.Equal(t, "/login?next="+url.QueryEscape(address), g.get(address).ok().address)
	}
	p := g.get(game).press("signup", "name", "dee", "invite_code", "open sesame").press("join").ok()
	assert.Equal(t, game, p.address)
}

func TestRateLimitsHoldForForms(t *testing.T) {
	s, ann, _ := annAndBob(t, func(c *app.Config) { c.RateLimit = 1 })
	exhaust := func(send func() shown) shown {
		p := send()
		for i := 0; i < 10 && p.status != 429; i++ {
			p = send()
		}
		assert.NotEmpty(t, p.header.Get("Retry-After"))
		return p.refused(429, " ")
	}
	g, visitor := newGuest(t, s, ann), newGuest(t, s, apitest.Player{})
	exhaust(func() shown { return g.post("/play", "against=anyone&board=4x4x4") }).keeps("make-link", "board", "4x4x4")
	s.Post(ann, "/v1/games", "{}").Problem(429, "rate_limited")
	assert.Equal(t, loggedOut, g.get("/account").press("logout").ok().me(), "logging out is not limited")
	exhaust(func() shown { return visitor.post("/play", "name=ann") })
	exhaust(func() shown { return visitor.post("/login", "name=ann&password=wrong") })
	assert.NotContains(t, visitor.post("/login", "name="+strings.Repeat("a", 64<<10)).refused(413, "64 KiB").alert(), "import")
}
