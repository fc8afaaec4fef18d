// Package web serves the pages: HTML from templates on the same service as the
// JSON routes. Every page works without its script, which adds live updates and keys.
package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
)

// Config is what the pages work with.
type Config struct {
	Service *domain.Service
	// Private makes every page with games or players need a log-in.
	Private bool
	// Invite says that sign-up needs an invite code.
	Invite bool
	// Document returns the OpenAPI document as JSON.
	Document func() ([]byte, error)
}

// Site is all pages.
type Site struct {
	cfg       Config
	service   *domain.Service
	origins   *http.CrossOriginProtection
	reference func() (reference, error)
}

// New returns the pages.
func New(cfg Config) *Site {
	return &Site{cfg: cfg, service: cfg.Service, origins: http.NewCrossOriginProtection(), reference: lazyReference(cfg.Document)}
}

// access is who may see a page or send a form.
type access int

const (
	anyone access = iota
	reader        // anyone, but logged in if the server is private
	member        // logged in
	leaver        // a member, whom no rate limit holds back
	// newcomer is a member, or someone who signs up through the form's name field.
	newcomer
)

// Mount adds the pages to a router.
func (s *Site) Mount(router gin.IRoutes) {
	page := func(pattern string, who access, handle, back func(*visit) error) {
		method, path, _ := strings.Cut(pattern, " ")
		router.Handle(method, path, func(c *gin.Context) { s.serve(c, who, handle, back) })
	}
	router.GET("/assets/:name", serveAsset)
	page("GET /", reader, s.front, nil)
	page("POST /play", newcomer, s.newGame, s.front)
	page("GET /next", member, s.nextGame, nil)

	page("GET /games/:id", reader, s.game, nil)
	page("POST /games/:id/join", newcomer, s.join, s.game)
	page("POST /games/:id/from", newcomer, s.playOn, s.game)
	page("POST /games/:id/move", member, s.move, s.game)
	page("POST /games/:id/act", member, s.act, s.game)

	page("GET /games", reader, s.history, nil)
	page("POST /import", member, s.importFile, s.history)
	page("GET /explorer", reader, s.explorer, nil)
	page("GET /leaderboard", reader, s.leaderboard, nil)
	page("GET /players/:name", reader, s.player, nil)

	page("GET /login", anyone, s.loginPage, nil)
	page("POST /login", anyone, s.logIn, s.loginPage)
	page("POST /signup", newcomer, s.welcome, s.loginPage)
	page("GET /account", member, s.account, nil)
	page("POST /account/password", member, s.setPassword, s.account)
	page("POST /account/token", member, s.botToken, s.account)
	page("POST /account/logout", leaver, s.logOut, s.account)
	page("POST /account/delete", member, s.deleteAccount, s.account)
	page("GET /api", anyone, s.apiReference, nil)
}

// NotFound answers an address that has no page.
func (s *Site) NotFound(c *gin.Context) {
	s.serve(c, anyone, func(*visit) error { return domain.Errorf(domain.CodeNotFound, "There is no page at this address.") }, nil)
}

// serve runs a page's handler. If a form is refused, back shows the page that it
// came from again, with the reason.
func (s *Site) serve(c *gin.Context, who access, handle, back func(*visit) error) {
	v := &visit{c: c, ctx: c.Request.Context(), site: s}
	admitted, err := v.admit(who)
	if admitted {
		err = handle(v)
	}
	if err == nil {
		return
	}
	v.refuse(err)
	if back != nil && s.cfg.Private && !v.LoggedIn() {
		back = s.loginPage
	}
	// A page that needs a database which has just failed would only make the wait longer.
	if back != nil && v.Problem.Status != http.StatusInternalServerError && errors.Unwrap(err) == nil && back(v) == nil {
		return
	}
	if err := render(v, "error", v.Problem.Title, struct{}{}); err != nil {
		_ = c.Error(err) // For the log.
		c.Status(http.StatusInternalServerError)
	}
}
