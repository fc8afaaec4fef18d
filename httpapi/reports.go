package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) profile(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	profile, err := a.service.Profile(r.ctx, r.c.Param("name"))
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewProfile(profile))
}

func (a *API) leaderboard(r *request) error {
	filter, page := r.query.TableFilter(), r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	rows, err := a.service.Leaderboard(r.ctx, filter, page)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(rows, wire.NewTableRow))
}
