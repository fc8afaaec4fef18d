package web

import (
	"github.com/tictactoe/tictactoe/domain"
)

func (s *Site) loginPage(v *visit) error {
	if v.LoggedIn() && v.Problem.Status == 0 && v.Field("reset_code") == "" {
		return v.redirect(v.next())
	}
	return render(v, "login", "Log in", struct{}{})
}

func (s *Site) logIn(v *visit) error {
	login, err := s.service.LogIn(v.ctx, domain.Credentials{
		Name: v.Field("name"), Password: v.Field("password"), ResetCode: v.Field("reset_code"), Address: v.c.ClientIP(),
	})
	if err != nil {
		return err
	}
	v.setLogin(login)
	return v.redirect(v.next())
}

// welcome follows a sign-up, which admitting a newcomer has done.
func (s *Site) welcome(v *visit) error { return v.redirect(v.next()) }

type accountPage struct {
	LacksPassword bool
	Linked        bool // to the provider
	Token         string
}

// AccountTabs are the pages of settings that the visitor may use, with one of them chosen.
func (v *visit) AccountTabs(chosen string) []option {
	if v.Managed() {
		return options(chosen, "/account:Account", "/account/play:Playing")
	}
	return options(chosen, "/account:Account", "/account/play:Playing", "/account/channels:Notices")
}

func (s *Site) account(v *visit) error { return s.showAccount(v, "") }

func (s *Site) showAccount(v *visit, token string) error {
	if !v.LoggedIn() {
		return s.loginPage(v)
	}
	lacks, err := s.lacksPassword(v)
	if err != nil {
		return err
	}
	linked, err := s.linked(v)
	if err != nil {
		return err
	}
	return render(v, "account", "Account", accountPage{LacksPassword: lacks, Linked: linked, Token: token})
}

// cannotLogInAgain reports whether the visitor's account has neither a password nor a link to the provider.
func (s *Site) cannotLogInAgain(v *visit) (bool, error) {
	if lacks, err := s.lacksPassword(v); err != nil || !lacks {
		return false, err
	}
	linked, err := s.linked(v)
	return !linked, err
}

func (s *Site) lacksPassword(v *visit) (bool, error) {
	if !v.LoggedIn() {
		return false, nil
	}
	has, err := s.service.HasPassword(v.ctx, v.Me())
	return !has, err
}

// setPassword returns the handler of a password's form, which stands on a page.
func (s *Site) setPassword(page func(*visit) error) func(*visit) error {
	return func(v *visit) error {
		request := domain.PasswordRequest{Password: v.Field("password"), Current: v.Field("current"), Address: v.c.ClientIP()}
		if err := s.service.SetPassword(v.ctx, v.pass.Login, request); err != nil {
			return err
		}
		v.Notice = "Your password is set. Other devices and bots are logged out."
		return page(v)
	}
}

func (s *Site) botToken(v *visit) error {
	token, err := s.service.IssueToken(v.ctx, v.pass.Login)
	if err != nil {
		return err
	}
	return s.showAccount(v, token)
}

func (s *Site) logOut(v *visit) error { return v.leave(s.service.LogOut(v.ctx, v.pass.Login.Token)) }

func (s *Site) deleteAccount(v *visit) error {
	named, err := s.service.Player(v.ctx, v.Field("name"))
	if err != nil && domain.CodeOf(err) != domain.CodeNotFound {
		return err
	}
	if named.Key != v.Me().Key {
		return domain.Errorf(domain.CodeInvalidValue, "Type your own name to delete your account.")
	}
	return v.leave(s.service.DeleteAccount(v.ctx, v.Me()))
}

// leave forgets the log-in, unless the call that ended it failed.
func (v *visit) leave(err error) error {
	if err != nil {
		return err
	}
	v.setLogin(domain.Login{})
	return v.redirect("/")
}
