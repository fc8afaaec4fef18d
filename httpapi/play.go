package httpapi

import (
	"context"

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
	Opponent  string       `json:"opponent"`
	Mark      string       `json:"mark"`
	First     string       `json:"first"`
	Rated     *bool        `json:"rated"`
	TimeLimit *integer     `json:"move_time_limit_seconds"`
	Level     domain.Level `json:"level"`
	Opening   pairs        `json:"opening"`
}

func (a *API) createGame(r *request) error {
	body, err := readBody[gameBody](r)
	if err != nil {
		return err
	}
	opening, err := body.Opening.cells("opening")
	if err != nil {
		return err
	}
	return r.replyNewGame(a.service.CreateGame(r.ctx, r.login.Player, domain.GameRequest{
		Opponent:         body.Opponent,
		Variant:          body.request(),
		Mark:             body.Mark,
		First:            body.First,
		Unrated:          body.Rated != nil && !*body.Rated,
		TimeLimitSeconds: (*int)(body.TimeLimit),
		Level:            body.Level,
		Opening:          opening,
		IdempotencyKey:   r.c.GetHeader("Idempotency-Key"),
	}))
}

func (a *API) rematch(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNewGame(a.service.Rematch(r.ctx, r.login.Player, r.c.Param("id")))
}

func (r *request) replyNewGame(game *domain.Game, created bool, err error) error {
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
	return r.replyGame(a.service.Move(r.ctx, r.login.Player, r.c.Param("id"), move))
}

// gameAction is the route for something that a player does to a game with no more said.
func gameAction(act func(context.Context, domain.Player, string) (*domain.Game, error)) func(*request) error {
	return func(r *request) error {
		if _, err := readBody[noBody](r); err != nil {
			return err
		}
		game, err := act(r.ctx, r.login.Player, r.c.Param("id"))
		return r.replyGame(game, false, err)
	}
}

// drawAction is a gameAction that also takes ?seq.
func drawAction(act func(context.Context, domain.Player, string, *int) (*domain.Game, error)) func(*request) error {
	return func(r *request) error {
		seq := r.query.Int("seq")
		return gameAction(func(ctx context.Context, caller domain.Player, id string) (*domain.Game, error) {
			return act(ctx, caller, id, seq)
		})(r)
	}
}
