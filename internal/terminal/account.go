package terminal

import (
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// identify finds out who plays: from the token if it works, or else by asking.
// Nothing here is repeated, so a wrong address fails at once.
func (o *online) identify(ctx context.Context) (err error) {
	for {
		first, cancel := context.WithTimeout(ctx, answerTime)
		o.me, err = client.Call[wire.Player](first, o.server, client.Request{Path: "/v1/me"})
		cancel()
		if domain.CodeOf(err) != domain.CodeUnauthorized {
			return err
		}
		if o.server.HasToken() {
			o.sayf("The token no longer works.")
		}
		for err = o.enter(ctx); domain.CodeOf(err) != ""; err = o.enter(ctx) {
			o.sayf("%v", err)
		}
		if err != nil {
			return err
		}
	}
}

// enter makes one attempt to log in or sign up.
func (o *online) enter(ctx context.Context) error {
	var isNew bool
	err := o.ask(ctx, "Log in (l) or sign up (s)?", "l", func(word string) error {
		switch strings.NewReplacer(" ", "", "-", "").Replace(word) {
		case "s", "signup":
			isNew = true
		case "l", "login":
		default:
			return refusef("Type l or s.")
		}
		return nil
	})
	if err != nil {
		return err
	}
	name, err := o.line(ctx, "Name:")
	if err != nil {
		return err
	}
	password, err := o.secret(ctx, "Password:")
	if err != nil {
		return err
	}
	var file string
	if isNew {
		file, err = o.signUp(ctx, name, password)
	} else {
		_, file, err = o.server.LogIn(ctx, name, password)
	}
	if err == nil {
		o.sayf("Your token is remembered in %s.", file)
	}
	return err
}

func (o *online) signUp(ctx context.Context, name, password string) (file string, err error) {
	again, err := o.secret(ctx, "Password again:")
	if err != nil {
		return "", err
	}
	if again != password {
		return "", refusef("The passwords differ.")
	}
	if _, file, err = o.server.SignUp(ctx, name, password, ""); domain.CodeOf(err) != domain.CodeForbidden {
		return file, err
	}
	invite, err := o.line(ctx, "Invite code:")
	if err != nil {
		return "", err
	}
	_, file, err = o.server.SignUp(ctx, name, password, strings.TrimSpace(invite))
	return file, err
}
