package httpapi

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
)

// statusAbandoned is counted and logged, as nginx does, for a request whose caller left before the answer.
const statusAbandoned = 499

// observe counts and logs each request. It logs no query, header or body, where secrets are.
func (a *API) observe(c *gin.Context) {
	began := time.Now()
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("X-Frame-Options", "DENY") // An embed takes it off again.
	defer func() {
		status, level := c.Writer.Status(), slog.LevelInfo
		if status == http.StatusServiceUnavailable && c.Request.Context().Err() != nil {
			status = statusAbandoned
		}
		if a.cfg.Metrics != nil {
			a.cfg.Metrics.Observe(c.Request.Method, c.FullPath(), status, time.Since(began))
		}
		switch {
		case status == http.StatusServiceUnavailable && onlyBusy(c.Errors.Last()):
			level = slog.LevelWarn
		case status >= http.StatusInternalServerError && c.Request.Context().Err() == nil:
			level = slog.LevelError
		case routine(c) && (status == statusAbandoned || status < http.StatusBadRequest && len(c.Errors) == 0):
			level = slog.LevelDebug
		}
		if !a.cfg.Logger.Enabled(c.Request.Context(), level) {
			return
		}
		attrs := append(make([]slog.Attr, 0, 6), slog.String("method", c.Request.Method), slog.String("route", c.FullPath()),
			slog.Int("status", status), slog.Duration("took", time.Since(began)))
		if last := c.Errors.Last(); last != nil {
			attrs = append(attrs, errorAttr(last.Err))
		}
		a.cfg.Logger.LogAttrs(c.Request.Context(), level, "request", attrs...)
	}()
	c.Next()
}

// onlyBusy reports whether a 503 was the server's own choice, with no failure behind it.
func onlyBusy(last *gin.Error) bool {
	return last != nil && domain.CodeOf(last.Err) == domain.CodeUnavailable && errors.Unwrap(last.Err) == nil
}

// routine reports whether a request is a read, or a move, which the game's own log records.
func routine(c *gin.Context) bool {
	return c.Request.Method == http.MethodGet || c.FullPath() == movesRoute
}

// errorAttr gives only the code of a refusal, since its detail may quote input.
func errorAttr(err error) slog.Attr {
	refusal, ok := errors.AsType[*domain.Error](err)
	switch {
	case !ok:
		return slog.String("error", err.Error())
	case refusal.Cause != nil:
		return slog.String("error", refusal.Cause.Error())
	}
	return slog.String("code", string(refusal.Code))
}

func (a *API) recoverPanic(c *gin.Context) {
	defer func() {
		cause := recover()
		if err, ok := cause.(error); ok && errors.Is(err, http.ErrAbortHandler) {
			panic(cause)
		}
		if cause != nil {
			fail(c, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	c.Next()
}
