package httpapi

import (
	"bytes"
	"io"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	maxImportBytes = 64 << 20
	// maxImports is how many files a server holds in memory at once.
	maxImports = 2
	// importWait is how long an import waits for its turn.
	importWait = 2 * time.Second
	// uploadTime is how long a file may take to arrive, and importTime that and all the rest.
	uploadTime = 10 * time.Minute
	importTime = 30 * time.Minute
)

func (a *API) exportGame(r *request) error {
	format := record.Format(r.query.Word("format", "json", "sgf", "psq"))
	if err := r.query.Err(); err != nil {
		return err
	}
	stored, game, err := a.service.Record(r.ctx, r.c.Param("id"))
	if err != nil {
		return err
	}
	r.attach(game.ID+"."+string(format), format.ContentType())
	file := record.NewWriter(r.c.Writer, format)
	if err := file.Write(stored, game); err != nil {
		return err
	}
	return file.Close()
}

func (a *API) exportGames(r *request) error {
	filter, format := r.query.GameFilter(), record.Format(r.query.Word("format", "ndjson", "csv", "sgf"))
	if err := r.query.Err(); err != nil {
		return err
	}
	r.attach("games."+string(format), format.ContentType())
	out := newPatientWriter(r)
	defer out.abandonWhen(a.stopping)()
	file := record.NewWriter(out, format)
	if err := a.service.Export(r.ctx, filter, file.Write); err != nil {
		return err
	}
	return file.Close()
}

func (a *API) importGames(r *request) error {
	options, err := record.NewOptions(r.query.Int("win_length"), r.query.Text("rule"), r.query.Text("encoding"))
	r.query.Fail(err)
	if err := r.query.Err(); err != nil {
		return err
	}
	select {
	case a.imports <- struct{}{}:
		defer func() { <-a.imports }()
	case <-time.After(importWait):
		return &domain.Error{Code: domain.CodeUnavailable, Detail: "The server is busy with other imports. Try again.", RetryAfter: importWait}
	case <-r.ctx.Done():
		return r.ctx.Err()
	}
	control := http.NewResponseController(r.c.Writer)
	_ = control.SetWriteDeadline(time.Now().Add(importTime)) // A writer without deadlines needs none lengthened.
	body := r.c.Request.Body
	r.c.Request.Body = upload{body, control, time.Now().Add(uploadTime)}
	file, err := r.readAll(maxImportBytes)
	// The server looks at the body that it made to tell whether the connection can be kept.
	if r.c.Request.Body = body; err != nil {
		return err
	}
	done, err := record.Import(r.ctx, a.service, r.login.Player, bytes.NewReader(file), options)
	if err != nil {
		return err
	}
	return reply(r, http.StatusCreated, wire.NewImport(done))
}

// upload is a body that may take until its end to arrive, so long as it never stalls.
type upload struct {
	io.ReadCloser
	control *http.ResponseController
	end     time.Time
}

func (u upload) Read(p []byte) (int, error) {
	_ = u.control.SetReadDeadline(time.Now().Add(min(stallLimit, time.Until(u.end))))
	return u.ReadCloser.Read(p)
}
