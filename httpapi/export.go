package httpapi

import (
	"io"

	"github.com/tictactoe/tictactoe/internal/record"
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
	filter, format := a.gameFilter(r), record.Format(r.query.Word("format", "ndjson", "csv", "sgf"))
	if err := r.query.Err(); err != nil {
		return err
	}
	r.attach("games."+string(format), format.ContentType())
	out := newStreamWriter(r)
	defer out.abandonWhen(a.stopping)()
	return out.withPauses(func(out io.Writer) error {
		file := record.NewWriter(out, format)
		if err := a.service.Export(r.ctx, filter, file.Write); err != nil {
			return err
		}
		return file.Close()
	})
}
