package httpapi

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/upload"
)

// open takes each request through the gate, for routes and pages alike.
func (a *API) open(c *gin.Context) {
	ctx, pass := a.parts.Gate.Open(c.Request.Context(), c.ClientIP())
	defer pass.Close()
	c.Request = c.Request.WithContext(ctx)
	answer := &answerWriter{ResponseWriter: c.Writer, request: c.Request}
	c.Writer = answer
	c.Next()
	answer.begin()
}

// answerWriter does what must come before anything is sent to a client, who may be slow.
type answerWriter struct {
	gin.ResponseWriter
	request *http.Request
}

func (w *answerWriter) begin() {
	limit.EndTurn(w.request.Context())
	if !w.Written() {
		upload.Discard(w.ResponseWriter, w.request)
		w.WriteHeaderNow()
	}
}

func (w *answerWriter) Write(p []byte) (int, error) {
	w.begin()
	return w.ResponseWriter.Write(p)
}

func (w *answerWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
