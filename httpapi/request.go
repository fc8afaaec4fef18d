package httpapi

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// request is one call of a route.
type request struct {
	c     *gin.Context
	ctx   context.Context
	query *params.Reader
	login domain.Login // zero for a visitor
}

// reply answers with JSON.
func reply[T any](r *request, status int, body T) error {
	text, err := json.Marshal(body)
	if err == nil {
		r.c.Data(status, "application/json; charset=utf-8", append(text, '\n'))
	}
	return err
}

// replyGame answers with the outcome of a call that returns a game: 201 if the
// call made something new, and otherwise 200.
func (r *request) replyGame(game *domain.Game, created bool, err error) error {
	if err != nil {
		return err
	}
	status := http.StatusOK
	if created {
		status = http.StatusCreated
	}
	return reply(r, status, wire.NewGame(game))
}

// replyNothing answers 204 unless the call failed.
func (r *request) replyNothing(err error) error {
	if err == nil {
		r.c.Status(http.StatusNoContent)
	}
	return err
}

// attach makes the answer a download. The name must need no escaping.
func (r *request) attach(name, contentType string) {
	r.c.Header("Content-Type", contentType)
	r.c.Header("Content-Disposition", `attachment; filename="`+name+`"`)
}

// fail answers with the problem that err stands for. If the answer has begun, it
// cuts the connection, so that a part is never taken for the whole.
func fail(c *gin.Context, err error) {
	_ = c.Error(err) // For the log.
	c.Abort()
	if c.Writer.Written() {
		panic(http.ErrAbortHandler)
	}
	problem := wire.NewProblem(err)
	c.Header("Content-Disposition", "")
	if problem.RetryAfter > 0 {
		c.Header("Retry-After", strconv.Itoa(problem.RetryAfter))
	}
	if problem.Status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.Header("Content-Type", "application/problem+json")
	c.Status(problem.Status)
	_ = json.NewEncoder(c.Writer).Encode(problem) // It fails only if the client is gone.
}
