package web_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// guest is a browser with cookies and no script.
type guest struct {
	t      *testing.T
	s      *apitest.Server
	client *http.Client
	header http.Header // sent with every request
}

// newGuest returns a browser that is logged in as a player, unless that is zero.
func newGuest(t *testing.T, s *apitest.Server, as apitest.Player) *guest {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	if as.Token != "" {
		site, err := url.Parse(s.URL())
		require.NoError(t, err)
		jar.SetCookies(site, []*http.Cookie{{Name: "tictactoe", Value: as.Token}})
	}
	client := &http.Client{
		Jar: jar, Transport: &http.Transport{}, Timeout: apitest.Patience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	t.Cleanup(client.CloseIdleConnections)
	return &guest{t, s, client, http.Header{"Accept": {"text/html"}, "Accept-Encoding": {"gzip"}}}
}

// annAndBob runs a server with two players, in parallel with the other tests.
func annAndBob(t *testing.T, options ...apitest.Option) (s *apitest.Server, ann, bob apitest.Player) {
	t.Parallel()
	s = apitest.Start(t, options...)
	return s, s.Register("ann"), s.Register("bob")
}

func operatorOf(t *testing.T, s *apitest.Server) *domain.Service {
	return app.NewService(s.For(t).Store(), app.Config{})
}

// shown is an answer, as a browser would show it.
type shown struct {
	node
	guest       *guest
	address     string
	status      int
	header      http.Header
	body        string
	transferred int
}

// send makes one request, and follows no redirect.
func (g *guest) send(method, address, contentType, body string) shown {
	g.t.Helper()
	req, err := http.NewRequestWithContext(g.t.Context(), method, g.s.URL()+address, strings.NewReader(body))
	require.NoError(g.t, err)
	if req.Header = g.header.Clone(); contentType != "" {
		req.Header.Set("Content-Type", contentType)
	}
	res, err := g.client.Do(req)
	require.NoError(g.t, err)
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	require.NoError(g.t, err)
	transferred := len(text)
	if res.Header.Get("Content-Encoding") == "gzip" {
		unzipped, err := gzip.NewReader(bytes.NewReader(text))
		require.NoError(g.t, err)
		text, err = io.ReadAll(unzipped)
		require.NoError(g.t, err)
	}
	root := &html.Node{}
	if strings.HasPrefix(res.Header.Get("Content-Type"), "text/html") {
		root, err = html.Parse(bytes.NewReader(text))
		require.NoError(g.t, err)
	}
	return shown{node{root}, g, address, res.StatusCode, res.Header, string(text), transferred}
}

func (g *guest) get(address string) shown {
	g.t.Helper()
	return g.send(http.MethodGet, address, "", "").follow()
}

// post sends fields, given as a query string, whether or not a page has such a form.
func (g *guest) post(address, fields string) shown {
	g.t.Helper()
	return g.send(http.MethodPost, address, "application/x-www-form-urlencoded", fields)
}

func (g *guest) upload(file, winLength, rule string) shown {
	g.t.Helper()
	return g.postParts("/import", url.Values{"file": {file}, "win_length": {winLength}, "rule": {rule}})
}

// postParts sends a multipart form. The field "file" is sent as a file.
func (g *guest) postParts(address string, fields url.Values) shown {
	g.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name := range fields {
		create := form.CreateFormField
		if name == "file" {
			create = func(name string) (io.Writer, error) { return form.CreateFormFile(name, "upload.txt") }
		}
		part, err := create(name)
		require.NoError(g.t, err)
		_, err = io.WriteString(part, fields.Get(name))
		require.NoError(g.t, err)
	}
	require.NoError(g.t, form.Close())
	return g.send(http.MethodPost, address, form.FormDataContentType(), body.String())
}

// follow goes where redirects lead, which must be on the site.
func (p shown) follow() shown {
	p.guest.t.Helper()
	for hops := 0; p.status == http.StatusSeeOther; hops++ {
		require.Less(p.guest.t, hops, 5, "%s redirects in a circle", p.address)
		require.Regexp(p.guest.t, onSite, p.header.Get("Location"))
		p = p.guest.send(http.MethodGet, p.header.Get("Location"), "", "")
	}
	return p
}

const onSite = `^/($|[^/\\\s])`

// press sends the form of the button with this id or value, after typing into
// fields of that form, which are given as names and values.
func (p shown) press(button string, typed ...string) shown {
	t := p.guest.t
	t.Helper()
	pressed := cmp.Or(p.first("id", button), p.first("value", button))
	require.NotNil(t, pressed.Node, "%s has no button %s: %s", p.address, button, p.alert())
	require.False(t, pressed.has("disabled"), button)
	form := pressed.form()
	fields := form.fields()
	for i := 0; i < len(typed); i += 2 {
		require.Contains(t, fields, typed[i])
		fields.Set(typed[i], typed[i+1])
	}
	if pressed.has("name") {
		fields.Set(pressed.attr("name"), pressed.attr("value"))
	}
	if !form.has("method") {
		address, _, _ := strings.Cut(form.attr("action"), "#")
		return p.guest.get(address + "?" + fields.Encode())
	}
	if form.has("enctype") {
		return p.guest.postParts(form.attr("action"), fields).follow()
	}
	return p.guest.post(cmp.Or(pressed.attr("formaction"), form.attr("action")), fields.Encode()).follow()
}

// ok requires a page with no refusal on it.
func (p shown) ok() shown {
	p.guest.t.Helper()
	require.Equal(p.guest.t, http.StatusOK, p.status, "%s: %s", p.address, p.alert())
	require.Empty(p.guest.t, p.alert())
	return p
}

// refused requires a status, and an alert that names the cause.
func (p shown) refused(status int, cause string) shown {
	p.guest.t.Helper()
	require.Equal(p.guest.t, status, p.status, "%s: %s", p.address, p.alert())
	require.Contains(p.guest.t, p.alert(), cause)
	return p
}

// keeps requires that the form of a button holds these names and values.
func (p shown) keeps(button string, typed ...string) shown {
	p.guest.t.Helper()
	require.NotNil(p.guest.t, p.first("id", button).Node, button)
	fields := p.first("id", button).form().fields()
	for i := 0; i < len(typed); i += 2 {
		require.Equal(p.guest.t, typed[i+1], fields.Get(typed[i]), typed[i])
	}
	return p
}

// game is the game of this page, as the API has it.
func (p shown) game() apitest.Game {
	p.guest.t.Helper()
	return p.guest.s.Game(strings.TrimPrefix(p.ok().address, "/games/"))
}

func (p shown) alert() string { return p.first("role", "alert").text() }

// me is the name in the page's header.
func (p shown) me() string { return p.first("class", "me").text() }
