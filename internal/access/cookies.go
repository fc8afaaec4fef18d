package access

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// sharedCookie is the name under which every server looks for a token, also one of the first release.
	sharedCookie = "tictactoe"
	// cookieLife is the longest that browsers keep a cookie.
	cookieLife = 400 * 24 * time.Hour
	// maxCookies is how many of a request's cookies are tried.
	maxCookies = 5
)

// Cookies keep a browser's token. A browser sends a cookie to every port of a host, so
// each database has a name of its own for it, and changes no cookie of another's.
type Cookies struct {
	// Instance tells this database from others.
	Instance string
}

func (c Cookies) own() string { return sharedCookie + "_" + c.Instance }

// ours returns the request's cookies that may hold a token of this database, the likeliest
// first. Those named after another database may, if this one was restored from it.
func (c Cookies) ours(r *http.Request) []*http.Cookie {
	found := slices.Concat(r.CookiesNamed(c.own()), r.CookiesNamed(sharedCookie))
	for _, cookie := range r.Cookies() {
		if strings.HasPrefix(cookie.Name, sharedCookie+"_") && cookie.Name != c.own() {
			found = append(found, cookie)
		}
	}
	return found[:min(len(found), maxCookies)]
}

// CookieTokens returns the tokens in a request's cookies, for Identify.
func (p *Pass) CookieTokens(r *http.Request) []string {
	var tokens []string
	for _, cookie := range p.gate.cookies.ours(r) {
		if cookie.Value != "" && !slices.Contains(tokens, cookie.Value) {
			tokens = append(tokens, cookie.Value)
		}
	}
	return tokens
}

// OwnCookie returns the token in this database's own cookie, or "".
func (p *Pass) OwnCookie(r *http.Request) string {
	if cookie, err := r.Cookie(p.gate.cookies.own()); err == nil {
		return cookie.Value
	}
	return ""
}

// Remember makes the caller someone else, or a visitor if login is zero, and keeps that in
// their browser. It also renews a log-in that has not changed.
func (p *Pass) Remember(w http.ResponseWriter, r *http.Request, login domain.Login) {
	set := func(name string) {
		age := int(cookieLife.Seconds())
		if login.Token == "" {
			age = -1
		}
		http.SetCookie(w, &http.Cookie{ //nolint:gosec // Secure is set wherever there is HTTPS.
			Name: name, Value: login.Token, Path: "/", MaxAge: age, HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: Secure(r),
		})
	}
	own, before := p.gate.cookies.own(), []string{p.Login.Token, p.OwnCookie(r)}
	set(own)
	for _, cookie := range p.gate.cookies.ours(r) {
		// A token that has stopped working here may go on working where this database came from.
		mayChange := cookie.Name == sharedCookie || cookie.Name != own && login.Token != ""
		if mayChange && slices.Contains(before, cookie.Value) {
			set(cookie.Name)
		}
	}
	if len(r.CookiesNamed(sharedCookie)) == 0 && login.Token != "" {
		set(sharedCookie)
	}
	p.Become(login)
}

// Secure reports whether a request came over HTTPS. It believes anyone's
// X-Forwarded-Proto: a false one harms only its sender.
func Secure(r *http.Request) bool {
	return r.TLS != nil || strings.HasPrefix(strings.ToLower(r.Header.Get("X-Forwarded-Proto")), "https")
}
