package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) analyse(r *request) error {
	body, err := readBody[struct {
		variantBody
		Moves pairs `json:"moves"`
	}](r)
	if err != nil {
		return err
	}
	if body.Moves == nil {
		return missing("moves")
	}
	moves, err := body.Moves.cells("moves")
	if err != nil {
		return err
	}
	found, err := a.parts.Computer.Study(r.ctx, body.request(), moves)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewAnalysis(found))
}

func (a *API) review(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	game, err := a.service.Game(r.ctx, r.c.Param("id"))
	if err != nil {
		return err
	}
	review, err := a.parts.Reviews.Await(r.ctx, game.ID)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewReview(review.Moves, game.Variant))
}
