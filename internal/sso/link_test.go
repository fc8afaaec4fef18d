package sso_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/sso"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestLinkingAndUnlinkingNeedThePassword(t *testing.T) {
	s := newSchool(t)
	b := s.player("bob", password)
	assert.Contains(t, b.post("/account/link").alert(), "current is missing")
	assert.Contains(t, b.post("/account/link", "current", "a wrong guess").alert(), "is wrong")
	assert.Zero(t, s.count("pending_links"))
	assert.Contains(t, b.link("robert", password).text, "Your account is linked")
	assert.Equal(t, "bob", s.browser().logIn("robert").me())

	guest := s.player("guest", "")
	assert.Equal(t, sso.ErrLinked.Error(), guest.link("robert", "").alert())
	assert.Contains(t, guest.get("/account").text, "Lose this account?")
	assert.NotContains(t, guest.link("gus", "").text, "Lose this account?")
	assert.Equal(t, "guest", s.browser().logIn("gus").me())
	assert.Equal(t, sso.ErrLinked.Error(), guest.link("gil", "").alert())
	assert.Contains(t, guest.post("/account/unlink").alert(), "Set a password first")

	assert.Contains(t, b.post("/account/unlink", "current", "a wrong guess").alert(), "is wrong")
	assert.Equal(t, 2, s.count("identities"))
	assert.Contains(t, b.post("/account/unlink", "current", password).text, "Link my account")
	assert.Empty(t, s.browser().logIn("robert").me())
}

func TestALinkIsFinishedOnlyByTheLogInThatBeganIt(t *testing.T) {
	s := newSchool(t)
	b, expired := s.player("bob", password), sso.ErrExpired.Error()

	answer := b.vouch(b.startLink(password), "robert")
	b.post("/account/logout")
	assert.Equal(t, expired, b.get(answer).alert())
	b.post("/login", "name", "bob", "password", password)
	assert.Equal(t, expired, b.get(answer).alert())

	answer = b.vouch(b.startLink(password), "robert")
	s.Advance(sso.Validity)
	assert.Equal(t, expired, b.get(answer).alert())
	assert.Zero(t, s.count("identities"))

	b.post("/clubs", "name", "Class 4")
	s.Exec(`UPDATE players SET managed_by = (SELECT id FROM clubs) WHERE name = 'bob'`)
	assert.Contains(t, b.post("/account/link", "current", password).alert(), "a club manages")
}

func TestAnAccountWithNoPasswordLacksNothing(t *testing.T) {
	s := newSchool(t)
	b := s.newcomer("ann")
	token := b.post("/account/token").value("token")
	assert.Equal(t, "ann", apitest.Decode[apitest.Player](s.Me(apitest.Player{Token: token}), http.StatusOK).Name)
	assert.Empty(t, b.post("/account/delete", "name", "ann").me())
	assert.Zero(t, s.count("identities"))

	b = s.newcomer("ann")
	assert.Contains(t, b.post("/account/password", "password", password).text, "Unlink my account")
	assert.Equal(t, "ann", s.browser().logIn("ann").me())

	// A server of the first release deletes an account like this.
	s.Exec(`UPDATE players SET deleted = true, name_key = NULL WHERE name = 'ann'`)
	s.newcomer("ann")
}

func TestTheOperatorsResetRemovesTheLink(t *testing.T) {
	s := newSchool(t)
	s.newcomer("ann")
	_, err := domain.Extend(app.NewService(s.Store(), app.Config{})).Accounts.Reset(t.Context(), "ann")
	require.NoError(t, err)
	assert.Equal(t, "/login/oidc/name", s.browser().logIn("ann").url.Path)
}
