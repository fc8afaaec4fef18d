// Package web serves the pages: HTML from templates on the same service as the
// JSON routes. Every page works without its script, which adds live updates and keys.
//
// It may import domain and the packages under internal, but not store or httpapi.
package web

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/wiring"
)

// Config is what the pages work with.
type Config struct {
	Service *domain.Service
	Parts   *wiring.Parts
	// InviteCode, unless it is "", is needed to sign up.
	InviteCode string
	// Private says that every read of games and players needs a log-in.
	Private bool
	// Document returns the OpenAPI document as JSON.
	Document func() ([]byte, error)
}

// Site is all pages.
type Site struct {
	cfg       Config
	service   *domain.Service
	origins   *http.CrossOriginProtection
	reference func() (reference, error)
	boards    sharedBoards
	insights  *insightCache

	stopping context.Context
	stop     context.CancelFunc
}

// New returns the pages.
func New(cfg Config) *Site {
	s := &Site{cfg: cfg, service: cfg.Service, origins: http.NewCrossOriginProtection(), reference: lazyReference(cfg.Document)}
	s.insights = newInsightCache()
	s.stopping, s.stop = context.WithCancel(context.Background())
	return s
}

// EndStreams ends the pages' event streams, now and later, so that they hold up no shutdown.
func (s *Site) EndStreams() { s.stop() }

// addPage adds a page at a pattern such as "GET /games". If handle refuses a form, back
// shows the form's page again. It may be nil.
type addPage func(pattern string, need access.Need, handle, back func(*visit) error)

// Mount adds the pages to a router.
func (s *Site) Mount(router gin.IRoutes) {
	page := func(pattern string, need access.Need, handle, back func(*visit) error) {
		method, path, _ := strings.Cut(pattern, " ")
		router.Handle(method, path, func(c *gin.Context) { s.serve(c, need, handle, back) })
	}
	router.GET("/assets/:name", serveAsset)
	router.GET("/icons/:name", serveIcon)
	router.GET("/robots.txt", serveRobotRules)
	page("GET /", access.Read, s.front, nil)
	page("POST /play", access.WriteOrSignUp, s.newGame, s.front)
	page("GET /updates", access.Watch, s.updates, nil)
	page("POST /display", access.Anyone, s.saveDisplay, nil)
	page("GET /next", access.ReadOwn, s.nextGame, nil)
	page("GET /challenges", access.ReadOwn, s.challengeList, nil)

	page("GET /games/:id", access.Read, s.game, nil)
	page("POST /games/:id/join", access.WriteOrSignUp, s.join, s.game)
	page("POST /games/:id/decline", access.Write, s.decline, s.game)
	page("POST /games/:id/from", access.WriteOrSignUp, s.playOn, s.game)
	page("POST /games/:id/move", access.Write, s.move, s.game)
	page("POST /games/:id/swap2", access.Write, s.swap2, s.game)
	page("POST /games/:id/act", access.Write, s.act, s.game)

	page("GET /games/:id/review", access.Read, s.reviewProgress, nil)
	page("GET /games/:id/learn", access.Read, s.learn, nil)
	page("GET /games/:id/analyse", access.Read, s.analyseGame, nil)
	page("GET /analysis", access.Read, s.analysisBoard, nil)
	page("POST /analysis", access.Read, s.setUpAnalysis, s.analysisBoard)

	page("GET /games", access.Read, s.history, nil)
	page("POST /import", access.Write, s.importFile, s.history)
	page("POST /games/:id/delete", access.Write, s.deleteImport, s.game)
	page("GET /explorer", access.Read, s.explorer, nil)
	page("GET /leaderboard", access.Read, s.leaderboard, nil)
	page("GET /players/:name", access.Read, s.player, nil)

	page("GET /login", access.Public, s.loginPage, nil)
	page("POST /login", access.Anyone, s.logIn, s.loginPage)
	page("POST /login/forgot", access.Anyone, s.askReset, s.loginPage)
	page("POST /signup", access.WriteOrSignUp, s.welcome, s.loginPage)
	page("GET /account", access.ReadOwn, s.account, nil)
	page("POST /account/password", access.Write, s.setPassword(s.account), s.account)
	page("POST /account/token", access.Write, s.botToken, s.account)
	page("POST /account/logout", access.LogOut, s.logOut, s.account)
	page("POST /account/delete", access.Write, s.deleteAccount, s.account)

	page("GET /account/play", access.ReadOwn, s.preferences, nil)
	page("POST /account/play", access.Write, s.savePreferences, s.preferences)
	page("POST /account/holiday", access.Write, s.takeHoliday, s.preferences)
	page("POST /account/holiday/end", access.Write, s.endHoliday, s.preferences)
	page("POST /account/block", access.Write, s.block, s.preferences)
	page("POST /account/unblock", access.Write, s.unblock, s.preferences)

	page("GET /notices", access.ReadOwn, s.notices, nil)
	page("POST /notices/read", access.Write, s.readNotices, nil)
	page("GET /account/channels", access.ReadOwn, s.channels, nil)
	page("POST /account/channels", access.Write, s.addChannel, s.channels)
	page("POST /account/channels/test", access.Write, s.testChannel, s.channels)
	page("POST /account/channels/delete", access.Write, s.deleteChannel, s.channels)
	page("POST /account/channels/password", access.Write, s.setPassword(s.channels), s.channels)
	page("GET /mail/confirm", access.Public, s.offerConfirm, nil)
	page("POST /mail/confirm", access.Anyone, s.confirm, nil)
	page("GET "+unsubscribePath, access.Public, s.offerUnsubscribe, nil)
	page("POST "+unsubscribePath, access.Anyone, s.unsubscribe, nil)

	s.mountProvider(page)
	s.mountClubs(page)
	s.mountTournaments(page)
	s.mountAdmin(page)
	s.mountEmbeds(router)

	page("GET /help", access.Public, s.help, nil)
	page("GET /api", access.Public, s.apiReference, nil)
}

// NotFound answers an address that has no page.
func (s *Site) NotFound(c *gin.Context) {
	s.serve(c, access.Public, func(*visit) error { return domain.Errorf(domain.CodeNotFound, "There is no page at this address.") }, nil)
}

// serve runs a page's handler. If a form is refused, back shows the page that it
// came from again, with the reason.
func (s *Site) serve(c *gin.Context, need access.Need, handle, back func(*visit) error) {
	v := &visit{c: c, ctx: c.Request.Context(), site: s, pass: access.PassOf(c.Request.Context())}
	admitted, err := v.admit(need)
	if admitted {
		err = handle(v)
	}
	if err == nil {
		return
	}
	v.pass.Failed(err)
	v.refuse(err)
	if back != nil && !v.MayRead() {
		back = s.loginPage
	}
	// A page that needs a database which has just failed would only make the wait longer.
	if back != nil && v.Problem.Status != http.StatusInternalServerError && errors.Unwrap(err) == nil {
		if v.pass.Admit(access.Public) == nil && back(v) == nil {
			return
		}
	}
	if err := render(v, "error", v.Problem.Title, struct{}{}); err != nil {
		_ = c.Error(err) // For the log.
		c.Status(http.StatusInternalServerError)
	}
}
