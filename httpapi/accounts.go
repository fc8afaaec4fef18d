package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) register(r *request) error {
	body, err := readBody[struct {
		Name       *string `json:"name"`
		Password   *string `json:"password"`
		InviteCode string  `json:"invite_code"`
	}](r)
	if err != nil {
		return err
	}
	if body.Name == nil {
		return missing("name")
	}
	return r.replyLogin(a.service.Register(r.ctx, domain.SignUp{
		Name: *body.Name, Password: body.Password, InviteCode: body.InviteCode, Address: r.c.ClientIP(),
	}))
}

func (a *API) logIn(r *request) error {
	body, err := readBody[struct {
		Name      *string `json:"name"`
		Password  *string `json:"password"`
		ResetCode string  `json:"reset_code"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Name == nil:
		return missing("name")
	case body.Password == nil:
		return missing("password")
	}
	return r.replyLogin(a.service.LogIn(r.ctx, domain.Credentials{
		Name: *body.Name, Password: *body.Password, ResetCode: body.ResetCode, Address: r.c.ClientIP(),
	}))
}

func (r *request) replyLogin(login domain.Login, err error) error {
	if err != nil {
		return err
	}
	r.c.Header("Cache-Control", "no-store")
	return reply(r, http.StatusCreated, wire.Login{Player: wire.NewPlayer(login.Player), Token: login.Token})
}

func (a *API) logOut(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.service.LogOut(r.ctx, r.login.Token))
}

func (a *API) setPassword(r *request) error {
	body, err := readBody[struct {
		Password *string `json:"password"`
		Current  string  `json:"current"`
	}](r)
	if err != nil {
		return err
	}
	if body.Password == nil {
		return missing("password")
	}
	return r.replyNothing(a.service.SetPassword(r.ctx, r.login, domain.PasswordRequest{
		Password: *body.Password, Current: body.Current, Address: r.c.ClientIP(),
	}))
}

func (a *API) deleteMe(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.service.DeleteAccount(r.ctx, r.login.Player))
}
