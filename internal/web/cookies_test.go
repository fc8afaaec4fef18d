package web_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// at returns the same browser at another server.
func (g *guest) at(s *apitest.Server) *guest { return &guest{g.t, s, g.client, g.header} }

func (g *guest) signUp(name string) { g.get("/login").press("signup", "name", name).ok() }

func (g *guest) name() string { return g.get("/").ok().me() }

func TestTwoServersOnOneHostKeepBothLogIns(t *testing.T) {
	s, _, _ := annAndBob(t)
	here := newGuest(t, s, apitest.Player{})
	there := here.at(apitest.Start(t))
	here.signUp("cy")
	assert.Equal(t, loggedOut, there.name())
	there.signUp("di")
	assert.Equal(t, []string{"cy", "di", "cy"}, []string{here.name(), there.name(), here.at(s.Second()).name()})
	here.post("/account/logout", "").follow().ok()
	assert.Equal(t, []string{loggedOut, "di"}, []string{here.name(), there.name()})
}

func TestARestoredCopyOnTheSameHostLeavesTheOriginalsLogIn(t *testing.T) {
	s, _, _ := annAndBob(t)
	copied := apitest.Start(t)
	copied.Exec(`UPDATE instance SET id = $1`, apitest.Value[string](s, `SELECT id FROM instance`))
	copied.Restart()
	g := newGuest(t, s, apitest.Player{})
	g.signUp("cy")
	assert.Equal(t, []string{loggedOut, "cy"}, []string{g.at(copied).name(), g.name()})
}

func TestAReleasedCookieWorksUntilItsOwnerLogsOut(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	assert.Equal(t, loggedOut, g.at(apitest.Start(t)).name())
	assert.Contains(t, g.get("/v1/me").body, ann.ID)
	assert.Equal(t, "ann", g.name())

	assert.Equal(t, loggedOut, g.post("/account/logout", "").follow().ok().me())
	site, err := url.Parse(s.URL())
	require.NoError(t, err)
	assert.Empty(t, g.client.Jar.Cookies(site))
	assert.Equal(t, loggedOut, newGuest(t, s, ann).name(), "a copy of the cookie is of no use")
}

func TestLoggingOutDoesNotFallBackOnAnEarlierLogIn(t *testing.T) {
	s, ann, _ := annAndBob(t)
	s.RegisterWithPassword("cy", "correct horse")
	g := newGuest(t, s, ann)
	assert.Equal(t, "cy", g.post("/login", "name=cy&password=correct+horse").follow().ok().me())
	assert.Equal(t, loggedOut, g.post("/account/logout", "").follow().ok().me())
}
