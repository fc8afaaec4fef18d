package web

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/sso"
)

const (
	errandCookie = "tictactoe-oidc"
	// maxNextBytes keeps the cookie within what browsers store, even if every byte is escaped.
	maxNextBytes = 1200
)

// errand is what a browser keeps in a cookie while it logs in through the provider. Its owner can
// change it, so linking only says what to try: the database knows whether they gave their password.
type errand struct {
	secret  sso.Secret
	next    string // where to go afterwards
	linking bool
}

func (v *visit) errand() errand {
	var fields url.Values
	if cookie, err := v.c.Request.Cookie(errandCookie); err == nil {
		fields, _ = url.ParseQuery(cookie.Value) // What cannot be read is left out.
	}
	return errand{secret: sso.Secret(fields.Get("secret")), next: onThisSite(fields.Get("next")), linking: fields.Get("linking") == "true"}
}

func (v *visit) setErrand(e errand) {
	if len(e.next) > maxNextBytes {
		e.next = "/"
	}
	fields := url.Values{"secret": {string(e.secret)}, "next": {e.next}, "linking": {strconv.FormatBool(e.linking)}}
	v.setErrandCookie(fields.Encode(), int(sso.Validity.Seconds()))
}

// endErrand removes the cookie, and leads to where the visitor wanted to go.
func (v *visit) endErrand(e errand) error {
	v.setErrandCookie("", -1)
	return v.redirect(e.next)
}

func (v *visit) setErrandCookie(value string, seconds int) {
	v.c.Header("Cache-Control", "no-store")
	http.SetCookie(v.c.Writer, &http.Cookie{ //nolint:gosec // Secure is set wherever there is HTTPS.
		Name: errandCookie, Value: value, Path: providerPath, MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: access.Secure(v.c.Request),
	})
}

// trip leads back to the host that the browser is at, since only that one gets the cookie.
func (v *visit) trip(e errand) sso.Trip {
	return sso.Trip{Secret: e.secret, Callback: v.Origin() + callbackPath, Address: v.c.ClientIP()}
}
