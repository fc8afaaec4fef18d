package access

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/domain"
)

func sending(t *testing.T, cookies string) *http.Request {
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	r.Header.Set("Cookie", cookies)
	return r
}

func TestTheLikeliestCookiesAreTriedFirst(t *testing.T) {
	for cookies, want := range map[string][]string{
		"other=x; tictactoes=y; tictactoe=":                                                        nil,
		"tictactoe_there=c; tictactoe=b; tictactoe_here=a":                                         {"a", "b", "c"},
		"tictactoe=a; tictactoe_here=a":                                                            {"a"},
		"tictactoe_1=1; tictactoe_2=2; tictactoe_3=3; tictactoe_4=4; tictactoe_5=5; tictactoe=old": {"old", "1", "2", "3", "4"},
	} {
		assert.Equal(t, want, open(t, newGate(false)).CookieTokens(sending(t, cookies)), cookies)
	}
}

func TestWhichCookiesALogInChanges(t *testing.T) {
	for name, c := range map[string]struct {
		cookies, token string
		want           []string
	}{
		"the first":              {"", "ann", []string{"tictactoe_here=ann", "tictactoe=ann"}},
		"beside another server":  {"tictactoe=theirs; tictactoe_there=theirs", "ann", []string{"tictactoe_here=ann"}},
		"as someone else":        {"tictactoe=ann; tictactoe_here=ann", "bob", []string{"tictactoe_here=bob", "tictactoe=bob"}},
		"out":                    {"tictactoe=ann; tictactoe_here=ann", "", []string{"tictactoe_here=", "tictactoe="}},
		"out, beside another":    {"tictactoe=theirs; tictactoe_here=ann", "", []string{"tictactoe_here="}},
		"out of a restored copy": {"tictactoe_there=ann; tictactoe_here=ann", "", []string{"tictactoe_here="}},
	} {
		r, w, p := sending(t, c.cookies), httptest.NewRecorder(), open(t, newGate(false))
		_ = p.Identify(p.CookieTokens(r)...) // Some of these are visitors.
		r.Header.Set("X-Forwarded-Proto", "https")
		p.Remember(w, r, domain.Login{Token: c.token})
		var set []string
		for _, cookie := range w.Result().Cookies() {
			set = append(set, cookie.Name+"="+cookie.Value)
			assert.True(t, cookie.HttpOnly && cookie.Secure && cookie.SameSite == http.SameSiteLaxMode, name)
			assert.Equal(t, c.token == "", cookie.MaxAge < 0, name)
		}
		assert.Equal(t, c.want, set, name)
		assert.Equal(t, c.token, p.Login.Token, name)
	}
}
