package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/picture"
	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) game(r *request) error {
	game, err := a.gameThen(r)
	return r.replyGame(game, false, err)
}

func (a *API) board(r *request) error {
	format := r.query.Word("format", "text", "svg", "png")
	game, err := a.gameThen(r)
	if err != nil {
		return err
	}
	if format == "text" {
		r.c.Data(http.StatusOK, "text/plain; charset=utf-8", []byte(game.Board.String()+"\n"))
		return nil
	}
	// A log only grows, so it still begins with the moves on that board.
	record, _, err := a.service.Record(r.ctx, game.ID)
	if err != nil {
		return err
	}
	drawn := picture.New(game.Board, record.Moves()[:game.Board.Ply()])
	if format == "svg" {
		r.c.Header("Content-Security-Policy", "default-src 'none'")
		r.c.Data(http.StatusOK, "image/svg+xml", drawn.SVG())
		return nil
	}
	file, err := drawn.PNG()
	if err == nil {
		r.c.Data(http.StatusOK, "image/png", file)
	}
	return err
}

// gameThen returns the game now, or at the point that the query names.
func (a *API) gameThen(r *request) (*domain.Game, error) {
	ply, at := r.query.Int("ply"), r.query.Time("at")
	switch err := r.query.Err(); {
	case err != nil:
		return nil, err
	case ply != nil && !at.IsZero():
		return nil, malformed("Give ply or at, not both.")
	case !at.IsZero():
		return a.service.GameAtTime(r.ctx, r.c.Param("id"), at)
	case ply != nil:
		return a.service.GameAtPly(r.ctx, r.c.Param("id"), *ply)
	}
	return a.service.Game(r.ctx, r.c.Param("id"))
}

func (a *API) log(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	record, _, err := a.service.Record(r.ctx, r.c.Param("id"))
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.List[wire.Move]{Items: wire.NewLog(record)})
}

func (a *API) games(r *request) error {
	filter, page := a.gameFilter(r), r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	games, err := a.service.Games(r.ctx, filter, page)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(games, wire.NewSummary))
}
