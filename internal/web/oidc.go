package web

import (
	"errors"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/sso"
)

const (
	providerPath = "/login/oidc"
	callbackPath = providerPath + "/callback"
	newcomerPath = providerPath + "/name"
)

// mountProvider adds the pages for log-in through a provider, if the server has one.
func (s *Site) mountProvider(page addPage) {
	if s.cfg.Parts.SSO == nil {
		return
	}
	page("GET "+providerPath, access.Anyone, s.leaveToLogIn, s.loginPage)
	page("GET "+callbackPath, access.Anyone, s.comeBack, s.account)
	page("GET "+newcomerPath, access.Public, s.askName, s.account)
	page("POST "+newcomerPath, access.Anyone, s.signUpNewcomer, s.account)
	page("POST /account/link", access.Write, s.leaveToLink, s.account)
	page("POST /account/unlink", access.Write, s.unlink, s.account)
}

// Provider is the name of the provider through which players can log in, or "".
func (v *visit) Provider() string {
	if v.site.cfg.Parts.SSO == nil {
		return ""
	}
	return v.site.cfg.Parts.SSO.Name()
}

// leaveToLogIn is reached by a link, since the content policy lets no form lead to another site.
func (s *Site) leaveToLogIn(v *visit) error {
	if v.LoggedIn() {
		return v.redirect(v.next())
	}
	e := errand{secret: sso.NewSecret(), next: v.next()}
	destination, err := s.cfg.Parts.SSO.StartLogIn(v.ctx, v.trip(e))
	if err != nil {
		return err
	}
	v.setErrand(e)
	return v.redirect(destination)
}

// leaveToLink answers a form. Browsers hold a form's redirects to the content policy
// too, so it answers with a page that moves on by itself.
func (s *Site) leaveToLink(v *visit) error {
	e := errand{secret: sso.NewSecret(), next: "/account", linking: true}
	destination, err := s.cfg.Parts.SSO.StartLink(v.ctx, v.pass.Login, v.Field("current"), v.trip(e))
	if err != nil {
		return err
	}
	v.setErrand(e)
	v.c.Header("Refresh", "0; url="+destination)
	return render(v, "provider_leave", "Link your account", destination)
}

// comeBack takes the provider's answer.
func (s *Site) comeBack(v *visit) error {
	e, answer := v.errand(), v.c.Request.URL.Query()
	if e.linking && v.LoggedIn() {
		if err := s.cfg.Parts.SSO.FinishLink(v.ctx, v.pass.Login, v.trip(e), answer); err != nil {
			return err
		}
		return v.endErrand(e)
	}
	if e.linking {
		return sso.ErrExpired
	}
	if err := v.refuseSecondLogIn(); err != nil {
		return err
	}
	login, newcomer, err := s.cfg.Parts.SSO.FinishLogIn(v.ctx, v.trip(e), answer)
	if err != nil {
		return err
	}
	if newcomer != "" {
		v.setErrand(errand{secret: newcomer, next: e.next})
		return v.redirect(newcomerPath)
	}
	v.setLogin(login)
	return v.endErrand(e)
}

// refuseSecondLogIn keeps a log-in that was made meanwhile, which may be the only way into its account.
func (v *visit) refuseSecondLogIn() error {
	if v.LoggedIn() {
		return domain.Errorf(domain.CodeForbidden, "You are logged in already. To use another account, log out first.")
	}
	return nil
}

func (s *Site) askName(v *visit) error {
	if v.LoggedIn() {
		return v.redirect(v.errand().next)
	}
	name, err := s.cfg.Parts.SSO.SuggestedName(v.ctx, v.errand().secret)
	if err != nil {
		return err
	}
	if v.has("name") {
		name = v.Field("name")
	}
	return render(v, "provider_name", "Choose your name", name)
}

func (s *Site) signUpNewcomer(v *visit) error {
	if err := v.refuseSecondLogIn(); err != nil {
		return err
	}
	e := v.errand()
	login, err := s.cfg.Parts.SSO.SignUp(v.ctx, e.secret, domain.SignUp{Name: v.Field("name"), InviteCode: v.Field("invite_code"), Address: v.c.ClientIP()})
	switch {
	case err == nil:
		v.setLogin(login)
		return v.endErrand(e)
	case errors.Is(err, sso.ErrExpired):
		return err
	}
	// The form is shown again from here, since a private server would fall back on its log-in page.
	if err := v.explain(err); err != nil {
		return err
	}
	if err := v.pass.Admit(access.Public); err != nil {
		return err
	}
	return s.askName(v)
}

func (s *Site) unlink(v *visit) error {
	if err := s.cfg.Parts.SSO.Unlink(v.ctx, v.Me(), v.Field("current"), v.c.ClientIP()); err != nil {
		return err
	}
	v.Notice = "Your account is unlinked. From now on, log in with your password."
	return s.account(v)
}

// linked reports whether the visitor can log in through the provider.
func (s *Site) linked(v *visit) (bool, error) {
	if s.cfg.Parts.SSO == nil {
		return false, nil
	}
	return s.cfg.Parts.SSO.Linked(v.ctx, v.Me())
}
