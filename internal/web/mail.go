package web

// unsubscribePath also takes the one-click request of RFC 8058, which a mail program sends with no
// cookie and from any origin, and which must not be redirected.
const unsubscribePath = "/mail/unsubscribe"

// mailPage is where a link in a mail leads. Opening it only shows a button, since scanners open every link.
type mailPage struct {
	Done bool
	// Address and Player are those of a channel that was just confirmed.
	Address, Player string
}

func (s *Site) offerConfirm(v *visit) error {
	return render(v, "confirm", "Confirm your address", mailPage{})
}

func (s *Site) confirm(v *visit) error {
	c, err := s.cfg.Parts.Notices.Confirm(v.ctx, v.Field("token"))
	if err != nil {
		return err
	}
	return render(v, "confirm", "Your address is confirmed", mailPage{Done: true, Address: c.Target, Player: c.Player.Name})
}

func (s *Site) offerUnsubscribe(v *visit) error {
	return render(v, "unsubscribe", "Stop these mails", mailPage{})
}

func (s *Site) unsubscribe(v *visit) error {
	if err := s.cfg.Parts.Notices.Unsubscribe(v.ctx, v.Field("token")); err != nil {
		return err
	}
	return render(v, "unsubscribe", "You are unsubscribed", mailPage{Done: true})
}

// askReset answers alike whether or not the player has an address.
func (s *Site) askReset(v *visit) error {
	if err := s.cfg.Parts.Notices.AskReset(v.ctx, v.Field("name"), v.c.ClientIP()); err != nil {
		return err
	}
	v.Notice = "If that account has a confirmed address, a mail with a link is on its way."
	return render(v, "login", "Log in", struct{}{})
}
