package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) register(r *request) error {
	body, err := readBody[struct {
		Name *string `json:"name"`
	}](r)
	if err != nil {
		return err
	}
	if body.Name == nil {
		return missing("name")
	}
	return r.replyLogin(a.service.Register(r.ctx, domain.SignUp{Name: *body.Name}))
}

func (r *request) replyLogin(login domain.Login, err error) error {
	if err != nil {
		return err
	}
	r.c.Header("Cache-Control", "no-store")
	return reply(r, http.StatusCreated, wire.Login{Player: wire.NewPlayer(login.Player), Token: login.Token})
}
