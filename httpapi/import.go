package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/upload"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const maxImportBytes = 64 << 20

func (a *API) importGames(r *request) error {
	options, err := record.NewOptions(r.query.Int("win_length"), r.query.Text("rule"), r.query.Text("encoding"))
	r.query.Fail(err)
	if err := r.query.Err(); err != nil {
		return err
	}
	if r.c.Request.ContentLength > maxImportBytes {
		return tooLarge(maxImportBytes)
	}
	file, err := a.parts.Uploads.Receive(r.ctx, r.c.ClientIP(), upload.Body(r.c.Writer, r.c.Request), maxImportBytes, tooLarge(maxImportBytes))
	if err != nil {
		return err
	}
	defer file.Close()
	done, err := record.Import(r.ctx, a.service, r.login.Player, file, options)
	if err != nil {
		return err
	}
	return reply(r, http.StatusCreated, wire.NewImport(done))
}

func (a *API) deleteImport(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.parts.Imports.Delete(r.ctx, r.login.Player, r.c.Param("id")))
}
