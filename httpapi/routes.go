package httpapi

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// access is who may use a route.
type access int

const (
	anyone access = iota
	reader        // anyone, but with a token if the server is private
	owner         // with a token
	writer        // with a token, and within the rate limits
)

const movesRoute = "/v1/games/:id/moves"

func (a *API) addRoutes() {
	a.route("GET /healthz", anyone, a.health)
	a.route("GET /readyz", anyone, a.ready)
	a.route("GET /openapi.json", anyone, a.openAPI)
	a.route("GET /v1/info", anyone, a.info)
	if a.cfg.Metrics != nil {
		a.route("GET /metrics", anyone, a.metrics)
	}

	a.route("POST /v1/players", anyone, a.register)
	a.route("POST /v1/tokens", anyone, a.logIn)
	a.route("DELETE /v1/tokens/current", owner, a.logOut)
	a.route("GET /v1/me", owner, a.me)
	a.route("PUT /v1/me/password", writer, a.setPassword)
	a.route("DELETE /v1/me", writer, a.deleteMe)
	a.route("GET /v1/me/events", owner, a.myEvents)
	a.route("GET /v1/players/:name", reader, a.profile)
	a.route("GET /v1/players/:name/ratings", reader, a.ratings)
	a.route("GET /v1/players/:name/versus/:other", reader, a.versus)

	a.route("POST /v1/games", writer, a.createGame)
	a.route("POST "+movesRoute, writer, a.move)
	a.route("POST /v1/games/:id/join", writer, gameAction(a.service.Join))
	a.route("POST /v1/games/:id/resign", writer, gameAction(a.service.Resign))
	a.route("POST /v1/games/:id/draw", writer, drawAction(a.service.OfferDraw))
	a.route("DELETE /v1/games/:id/draw", writer, drawAction(a.service.DeclineDraw))
	a.route("POST /v1/games/:id/rematch", writer, a.rematch)
	a.route("GET /v1/games/:id", reader, a.game)
	a.route("GET /v1/games/:id/board", reader, a.board)
	a.route("GET /v1/games/:id/moves", reader, a.log)
	a.route("GET /v1/games/:id/events", reader, a.gameEvents)

	a.route("GET /v1/games", reader, a.games)
	a.route("GET /v1/leaderboard", reader, a.leaderboard)
	a.route("GET /v1/explorer", reader, a.explorer)

	a.route("GET /v1/games/:id/export", reader, a.exportGame)
	a.route("GET /v1/export", reader, a.exportGames)
	a.route("POST /v1/import", writer, a.importGames)

	a.route("POST /v1/analysis", writer, a.analyse)
	a.route("GET /v1/games/:id/analysis", reader, a.review)
}

func (a *API) route(pattern string, who access, handle func(*request) error) {
	a.routes = append(a.routes, pattern)
	method, path, _ := strings.Cut(pattern, " ")
	a.engine.Handle(method, path, func(c *gin.Context) {
		r := &request{c: c, ctx: c.Request.Context(), query: params.Parse(c.Request.URL.RawQuery)}
		err := a.admit(r, who)
		if err == nil {
			err = handle(r)
		}
		if err != nil {
			fail(c, err)
		}
	})
}

// admit finds the caller, where the route needs one.
func (a *API) admit(r *request, who access) (err error) {
	if who == anyone || who == reader && !a.cfg.Private {
		return nil
	}
	token, ok := bearerToken(r.c.Request)
	if !ok {
		return domain.Errorf(domain.CodeUnauthorized, "This route needs the header Authorization: Bearer TOKEN.")
	}
	r.login.Token = token
	if r.login.Player, err = a.service.Authenticate(r.ctx, token); err != nil || who != writer {
		return err
	}
	return a.service.AdmitWrite(r.login.Player, r.c.ClientIP())
}

// bearerToken also takes the pages' cookie, but only for reading: another site
// can make a browser send it, and cannot see the answer.
func bearerToken(r *http.Request) (string, bool) {
	header := r.Header.Get("Authorization")
	if header == "" && r.Method == http.MethodGet {
		if cookie, err := r.Cookie(wire.TokenCookie); err == nil {
			return cookie.Value, true
		}
	}
	scheme, token, _ := strings.Cut(header, " ")
	token = strings.TrimSpace(token)
	return token, strings.EqualFold(scheme, "Bearer") && token != ""
}
