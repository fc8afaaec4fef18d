package web

import (
	"net/url"

	"github.com/tictactoe/tictactoe/domain"
)

const cardPath = "/card"

// cardAddress is what a card's QR code holds. The name and the password are in the
// fragment, which a browser sends to no server and puts in no referrer. card.js reads it.
func cardAddress(origin, name, password string) string {
	return origin + cardPath + "#" + url.Values{"name": {name}, "password": {password}}.Encode()
}

type cardPage struct {
	// AtOnce lets the script send the form without a press.
	AtOnce        bool
	LacksPassword bool
}

// offerCard shows the form that a scanned card fills in. It waits for a press if another site
// led here, or may have done so while someone is logged in, or if their account would be lost.
func (s *Site) offerCard(v *visit) error {
	lacks, err := s.cannotLogInAgain(v)
	if err != nil {
		return err
	}
	from := v.c.GetHeader("Sec-Fetch-Site") // Browsers send it only over HTTPS, and to localhost.
	scanned := from == "none" || from == "" && !v.LoggedIn()
	return render(v, "card", "Log in with your card", cardPage{AtOnce: scanned && !lacks && v.Problem.Status == 0, LacksPassword: lacks})
}

// useCard logs a card's owner in, and logs out whoever had the device before.
func (s *Site) useCard(v *visit) error {
	login, err := s.service.LogIn(v.ctx, domain.Credentials{Name: v.Field("name"), Password: v.Field("password"), Address: v.c.ClientIP()})
	if domain.CodeOf(err) == domain.CodeUnauthorized {
		return domain.Errorf(domain.CodeUnauthorized, "The name or the password is wrong, or this card was replaced. Ask your organiser for a new one.")
	}
	if err == nil && v.LoggedIn() {
		err = s.service.LogOut(v.ctx, v.pass.Login.Token)
	}
	if err != nil {
		return err
	}
	v.setLogin(login)
	return v.redirect("/")
}
