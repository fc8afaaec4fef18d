package httpapi

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/params"
)

const movesRoute = "/v1/games/:id/moves"

func (a *API) addRoutes() {
	a.route("GET /healthz", access.Anyone, a.health)
	a.route("GET /readyz", access.Anyone, a.ready)
	a.route("GET /openapi.json", access.Anyone, a.openAPI)
	a.route("GET /v1/info", access.Anyone, a.info)
	if a.cfg.Metrics != nil {
		a.route("GET /metrics", access.Anyone, a.metrics)
	}

	a.route("POST /v1/players", access.Anyone, a.register)
	a.route("POST /v1/tokens", access.Anyone, a.logIn)
	a.route("DELETE /v1/tokens/current", access.LogOut, a.logOut)
	a.route("GET /v1/me", access.ReadOwn, a.me)
	a.route("PATCH /v1/me", access.Write, a.changeMe)
	a.route("PUT /v1/me/holiday", access.Write, a.takeHoliday)
	a.route("DELETE /v1/me/holiday", access.Write, a.endHoliday)
	a.route("GET /v1/me/blocks", access.ReadOwn, a.blocks)
	a.route("PUT /v1/me/blocks/:name", access.Write, a.block)
	a.route("DELETE /v1/me/blocks/:name", access.Write, a.unblock)
	a.route("PUT /v1/me/password", access.Write, a.setPassword)
	a.route("DELETE /v1/me", access.Write, a.deleteMe)
	a.route("GET /v1/me/events", access.WatchOwn, a.myEvents)
	a.route("GET /v1/players", access.Read, a.names)
	a.route("GET /v1/players/:name", access.Read, a.profile)
	a.route("GET /v1/players/:name/ratings", access.Read, a.ratings)
	a.route("GET /v1/players/:name/versus/:other", access.Read, a.versus)

	a.route("GET /v1/me/notices", access.ReadOwn, a.ifNotices(a.notices))
	a.route("POST /v1/me/notices/read", access.Write, a.ifNotices(a.readNotices))
	a.route("GET /v1/me/channels", access.ReadOwn, a.ifNotices(a.channels))
	a.route("POST /v1/me/channels", access.Write, a.ifNotices(a.addChannel))
	a.route("DELETE /v1/me/channels/:id", access.Write, a.ifNotices(a.deleteChannel))
	a.route("POST /v1/me/channels/:id/test", access.Write, a.ifNotices(a.testChannel))
	a.route("POST /v1/mail/confirm", access.Anyone, a.ifNotices(a.confirmMail))
	a.route("POST /v1/mail/unsubscribe", access.Anyone, a.ifNotices(a.unsubscribe))
	a.route("POST /v1/password-resets", access.Anyone, a.ifNotices(a.askReset))

	a.route("POST /v1/games", access.Write, a.createGame)
	a.route("POST "+movesRoute, access.Write, a.move)
	a.route("POST /v1/games/:id/stones", access.Write, a.stones)
	a.route("POST /v1/games/:id/swap", access.Write, seqAction(a.service.Swap))
	a.route("POST /v1/games/:id/join", access.Write, gameAction(a.service.Join))
	a.route("POST /v1/games/:id/decline", access.Write, gameAction(a.parts.Challenges.Decline))
	a.route("POST /v1/games/:id/resign", access.Write, gameAction(a.service.Resign))
	a.route("POST /v1/games/:id/draw", access.Write, seqAction(a.service.OfferDraw))
	a.route("DELETE /v1/games/:id/draw", access.Write, seqAction(a.service.DeclineDraw))
	a.route("POST /v1/games/:id/rematch", access.Write, a.rematch)
	a.route("POST /v1/games/:id/undo", access.Write, a.undo)
	a.route("GET /v1/games/:id", access.Read, a.game)
	a.route("GET /v1/games/:id/board", access.Read, a.board)
	a.route("GET /v1/games/:id/moves", access.Read, a.log)
	a.route("GET /v1/games/:id/events", access.Watch, a.gameEvents)

	a.route("GET /v1/games", access.Read, a.games)
	a.route("GET /v1/leaderboard", access.Read, a.leaderboard)
	a.route("GET /v1/explorer", access.Read, a.explorer)
	a.route("GET /v1/variants", access.Read, a.variants)

	a.route("GET /v1/games/:id/export", access.Read, a.exportGame)
	a.route("GET /v1/export", access.Download, a.exportGames)
	a.route("POST /v1/import", access.Write, a.importGames)
	a.route("DELETE /v1/games/:id", access.Write, a.deleteImport)

	a.route("POST /v1/analysis", access.Write, a.analyse)
	a.route("GET /v1/games/:id/analysis", access.Read, a.review)
	a.route("GET /v1/practice", access.Read, a.practise)

	a.addClubRoutes()
	a.addAdminRoutes()
	a.addTournamentRoutes()
}

func (a *API) route(pattern string, need access.Need, handle func(*request) error) {
	a.routes = append(a.routes, pattern)
	method, path, _ := strings.Cut(pattern, " ")
	a.engine.Handle(method, path, func(c *gin.Context) {
		r := &request{c: c, ctx: c.Request.Context(), query: params.Parse(c.Request.URL.RawQuery)}
		err := r.admit(need)
		if err == nil {
			err = handle(r)
		}
		if err != nil {
			access.PassOf(r.ctx).Failed(err)
			fail(c, err)
		}
	})
}

// admit finds the caller and lets them in. Where no log-in is needed, a token that does
// not work is no error: one that does only gives its player their own share of the server.
func (r *request) admit(need access.Need) error {
	pass := access.PassOf(r.ctx)
	if need != access.Anyone {
		err := pass.Identify(tokens(r.c.Request, pass)...)
		if err != nil && (!pass.Allows(need) || domain.CodeOf(err) == domain.CodeUnavailable) {
			return err
		}
		r.login = pass.Login
	}
	return pass.Admit(need)
}

// tokens returns the bearer token. With none, it takes the pages' cookies, but only for
// reading: another site can make a browser send them, and cannot see the answer.
func tokens(r *http.Request, pass *access.Pass) []string {
	header := r.Header.Get("Authorization")
	if header == "" && r.Method == http.MethodGet {
		return pass.CookieTokens(r)
	}
	scheme, token, _ := strings.Cut(header, " ")
	if token = strings.TrimSpace(token); strings.EqualFold(scheme, "Bearer") && token != "" {
		return []string{token}
	}
	return nil
}
