package httpapi

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// access is who may use a route.
type access int

const (
	anyone access = iota
	reader
	writer // with a token
)

func (a *API) addRoutes() {
	a.route("GET /healthz", anyone, a.health)
	a.route("GET /readyz", anyone, a.ready)
	a.route("GET /openapi.json", anyone, a.openAPI)
	a.route("GET /v1/info", anyone, a.info)

	a.route("POST /v1/players", anyone, a.register)
	a.route("GET /v1/players/:name", reader, a.profile)

	a.route("POST /v1/games", writer, a.createGame)
	a.route("POST /v1/games/:id/moves", writer, a.move)
	a.route("POST /v1/games/:id/resign", writer, a.resign)
	a.route("GET /v1/games/:id", reader, a.game)
	a.route("GET /v1/games/:id/board", reader, a.board)
	a.route("GET /v1/games/:id/moves", reader, a.log)

	a.route("GET /v1/games", reader, a.games)
	a.route("GET /v1/leaderboard", reader, a.leaderboard)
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
	if who != writer {
		return nil
	}
	token, ok := bearerToken(r.c.Request)
	if !ok {
		return domain.Errorf(domain.CodeUnauthorized, "This route needs the header Authorization: Bearer TOKEN.")
	}
	r.caller, err = a.service.Authenticate(r.ctx, token)
	return err
}

func bearerToken(r *http.Request) (string, bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	return token, strings.EqualFold(scheme, "Bearer") && token != ""
}
