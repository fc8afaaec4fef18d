package httpapi

import (
	"cmp"
	"context"
	"time"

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
	Opponent    string             `json:"opponent"`
	Mark        string             `json:"mark"`
	First       string             `json:"first"`
	Rated       *bool              `json:"rated"`
	TimeLimit   *integer           `json:"move_time_limit_seconds"`
	Level       domain.Level       `json:"level"`
	Opening     pairs              `json:"opening"`
	Clock       *clockBody         `json:"clock"`
	Challenge   bool               `json:"challenge"`
	Listed      *bool              `json:"listed"`
	Seek        bool               `json:"seek"`
	OpeningRule domain.OpeningRule `json:"opening_rule"`
}

type clockBody struct {
	Initial   *integer `json:"initial_seconds"`
	Increment integer  `json:"increment_seconds"`
	Max       *integer `json:"max_seconds"`
}

func (b *clockBody) clock() (*domain.Clock, error) {
	switch {
	case b == nil:
		return nil, nil
	case b.Initial == nil:
		return nil, missing("clock.initial_seconds")
	}
	// A number that is far out of range must not wrap around into it.
	seconds := func(n integer) time.Duration { return time.Duration(min(max(n, -1), 1<<30)) * time.Second }
	clock := domain.Clock{Initial: seconds(*b.Initial), Increment: seconds(b.Increment)}
	if b.Max != nil {
		clock.Max = cmp.Or(seconds(*b.Max), -time.Second) // To the rules, 0 is no maximum.
	}
	return &clock, nil
}

// request returns the game that a body asks for.
func (b gameBody) request() (domain.GameRequest, error) {
	opening, openingErr := b.Opening.cells("opening")
	clock, clockErr := b.Clock.clock()
	return domain.GameRequest{
		Opponent: b.Opponent, Variant: b.variantBody.request(), Mark: b.Mark, First: b.First, Unrated: b.Rated != nil && !*b.Rated,
		TimeLimitSeconds: (*int)(b.TimeLimit), Clock: clock, Level: b.Level, Opening: opening,
		Challenge: b.Challenge, Unlisted: b.Listed != nil && !*b.Listed, Seek: b.Seek, OpeningRule: b.OpeningRule,
	}, cmp.Or(openingErr, clockErr)
}

func (a *API) createGame(r *request) error {
	body, err := readBody[gameBody](r)
	if err != nil {
		return err
	}
	request, err := body.request()
	if err != nil {
		return err
	}
	request.IdempotencyKey = r.c.GetHeader("Idempotency-Key")
	return r.replyNewGame(a.service.CreateGame(r.ctx, r.login.Player, request))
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

func (a *API) stones(r *request) error {
	seq := r.query.Int("seq")
	body, err := readBody[struct {
		Cells pairs `json:"cells"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Cells == nil:
		return missing("cells")
	}
	cells, err := body.Cells.cells("cells")
	if err != nil {
		return err
	}
	game, err := a.service.PlaceStones(r.ctx, r.login.Player, r.c.Param("id"), cells, seq)
	return r.replyGame(game, false, err)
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

// seqAction is a gameAction that also takes ?seq.
func seqAction(act func(context.Context, domain.Player, string, *int) (*domain.Game, error)) func(*request) error {
	return func(r *request) error {
		seq := r.query.Int("seq")
		return gameAction(func(ctx context.Context, caller domain.Player, id string) (*domain.Game, error) {
			return act(ctx, caller, id, seq)
		})(r)
	}
}
