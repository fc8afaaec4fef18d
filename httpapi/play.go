package httpapi

import (
	"github.com/tictactoe/tictactoe/domain"
)

type variantBody struct {
	Rows      *integer    `json:"rows"`
	Cols      *integer    `json:"cols"`
	WinLength *integer    `json:"win_length"`
	Rule      domain.Rule `json:"rule"`
}

func (b variantBody) request() domain.VariantRequest {
	return domain.VariantRequest{Rows: (*int)(b.Rows), Cols: (*int)(b.Cols), WinLength: (*int)(b.WinLength), Rule: b.Rule}
}

type gameBody struct {
	variantBody
	Opponent string `json:"opponent"`
	Mark     string `json:"mark"`
	First    string `json:"first"`
	Rated    *bool  `json:"rated"`
}

func (a *API) createGame(r *request) error {
	body, err := readBody[gameBody](r)
	if err != nil {
		return err
	}
	game, created, err := a.service.CreateGame(r.ctx, r.caller, domain.GameRequest{
		Opponent:       body.Opponent,
		Variant:        body.request(),
		Mark:           body.Mark,
		First:          body.First,
		Unrated:        body.Rated != nil && !*body.Rated,
		IdempotencyKey: r.c.GetHeader("Idempotency-Key"),
	})
	if created {
		r.c.Header("Location", "/v1/games/"+game.ID)
	}
	return r.replyGame(game, created, err)
}

func (a *API) move(r *request) error {
	body, err := readBody[struct {
		Row *integer `json:"row"`
		Col *integer `json:"col"`
		Ply *integer `json:"ply"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Row == nil:
		return missing("row")
	case body.Col == nil:
		return missing("col")
	}
	move := domain.MoveRequest{Cell: domain.Cell{Row: int(*body.Row), Col: int(*body.Col)}, Ply: (*int)(body.Ply)}
	return r.replyGame(a.service.Move(r.ctx, r.caller, r.c.Param("id"), move))
}

func (a *API) resign(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	game, err := a.service.Resign(r.ctx, r.caller, r.c.Param("id"))
	return r.replyGame(game, false, err)
}
