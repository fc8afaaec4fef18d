package sso_test

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zitadel/oidc/v3/example/server/exampleop"
	"github.com/zitadel/oidc/v3/example/server/storage"
	"golang.org/x/net/html"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/sso"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	clientSecret = "only-the-two-servers-know"
	password     = "correct horse"
)

// pupils are the provider's users: anyone at all. They all have the same address, and
// "ann" and "ann 2" also have the same user name.
type pupils struct{}

func (pupils) ExampleClientID() string                       { return "service" }
func (p pupils) GetUserByUsername(name string) *storage.User { return p.GetUserByID(name) }
func (pupils) GetUserByID(id string) *storage.User {
	name, _, _ := strings.Cut(id, " ")
	return &storage.User{ID: id, Username: name + "@school.example", Email: "all@school.example", EmailVerified: true, Password: password}
}

// school is a server together with a real provider.
type school struct {
	*apitest.Server
	t      *testing.T
	issuer string
	down   atomic.Bool // the provider answers only 502
	// stall, if it is set, runs before each of the provider's answers.
	stall atomic.Pointer[func()]
}

func newSchool(t *testing.T, options ...apitest.Option) *school {
	provider := httptest.NewUnstartedServer(nil)
	t.Cleanup(provider.Close)
	s := &school{t: t, issuer: "http://" + provider.Listener.Addr().String() + "/"}
	s.Server = apitest.Start(t, append([]apitest.Option{func(c *app.Config) {
		c.OIDC = sso.Config{Issuer: s.issuer, ClientID: "games", ClientSecret: clientSecret}
	}}, options...)...)
	clients := map[string]*storage.Client{"games": storage.WebClient("games", clientSecret, s.URL()+"/login/oidc/callback")}
	routes := exampleop.SetupServer(s.issuer, storage.NewStorageWithClients(pupils{}, clients), slog.New(slog.DiscardHandler), false)
	provider.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stall := s.stall.Load(); stall != nil {
			(*stall)()
		}
		if s.down.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		routes.ServeHTTP(w, r)
	})
	provider.Start()
	return s
}

func (s *school) count(table string) int {
	return apitest.Value[int](s.Server, `SELECT count(*) FROM `+table)
}

// browser runs no script. It follows redirects, but stops before the provider's answer is delivered.
type browser struct {
	s *school
	*http.Client
}

type page struct {
	status int
	url    *url.URL
	header http.Header
	text   string
}

func (s *school) browser() browser {
	jar, err := cookiejar.New(nil)
	require.NoError(s.t, err)
	transport := &http.Transport{DisableKeepAlives: true}
	return browser{s, &http.Client{Jar: jar, Transport: transport, Timeout: apitest.Patience, CheckRedirect: func(r *http.Request, _ []*http.Request) error {
		if r.URL.Path == "/login/oidc/callback" {
			return http.ErrUseLastResponse
		}
		return nil
	}}}
}

func (b browser) send(method, address string, form url.Values) page {
	if strings.HasPrefix(address, "/") {
		address = b.s.URL() + address
	}
	request, err := http.NewRequestWithContext(b.s.t.Context(), method, address, strings.NewReader(form.Encode()))
	require.NoError(b.s.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer, err := b.Do(request)
	require.NoError(b.s.t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	require.NoError(b.s.t, err)
	return page{answer.StatusCode, answer.Request.URL, answer.Header, html.UnescapeString(string(text))}
}

func (b browser) get(address string) page { return b.send(http.MethodGet, address, nil) }

// post sends a form, given as pairs of a name and a value.
func (b browser) post(address string, fields ...string) page {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return b.send(http.MethodPost, address, form)
}

// vouch logs in at the provider, to which start leads, and returns the address of its answer.
func (b browser) vouch(start, pupil string) string {
	id := b.get(start).url.Query().Get("authRequestID")
	require.NotEmpty(b.s.t, id, "%s does not lead to the provider's form", start)
	return b.post(b.s.issuer+"login/username", "id", id, "username", pupil, "password", password).header.Get("Location")
}

func (b browser) logIn(pupil string) page { return b.get(b.vouch("/login/oidc", pupil)) }

// startLink sends the account page's form, and returns where the next page moves on to.
func (b browser) startLink(current string) string {
	p := b.post("/account/link", "current", current)
	destination, moves := strings.CutPrefix(p.header.Get("Refresh"), "0; url=")
	require.True(b.s.t, moves, p.text)
	return destination
}

func (b browser) link(pupil, current string) page { return b.get(b.vouch(b.startLink(current), pupil)) }

// newcomer returns a browser that has made an account through the provider.
func (s *school) newcomer(name string) browser {
	b := s.browser()
	b.logIn(name)
	require.Equal(s.t, name, b.post("/login/oidc/name", "name", name).me())
	return b
}

// player returns a browser that has made an ordinary account.
func (s *school) player(name, password string) browser {
	b := s.browser()
	require.Equal(s.t, name, b.post("/signup", "name", name, "new_password", password).me())
	return b
}

func (p page) find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(p.text); match != nil {
		return match[1]
	}
	return ""
}

// me is the name of whoever the page says is logged in.
func (p page) me() string             { return p.find(`aria-label="Your account, (.*?)"`) }
func (p page) alert() string          { return p.find(`role="alert"[^>]*>(.*?)</p>`) }
func (p page) value(id string) string { return p.find(`id="` + id + `"[^>]* value="(.*?)"`) }
