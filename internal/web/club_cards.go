package web

import (
	"net/netip"
	"net/url"
	"slices"

	"github.com/tictactoe/tictactoe/internal/club"
)

type cardsPage struct {
	clubFrame
	Cards []loginCard
	// Host is where the cards lead. Local says that no other device can reach it.
	Host  string
	Local bool
}

type loginCard struct {
	club.Card
	QR qrCode
}

// newCards gives a new password to one member, or to all whose accounts the club made.
func (s *Site) newCards(v *visit) error {
	frame, err := s.organisedClub(v, "/members")
	if err != nil {
		return err
	}
	var names []string
	if v.Field("everyone") == "" {
		page, err := s.findMember(v, v.Field("member"))
		if err != nil {
			return err
		}
		names = []string{page.Member.Name}
	}
	cards, err := s.cfg.Parts.Clubs.Reset(v.ctx, v.Me(), frame.Club.ID, names)
	if err != nil {
		return err
	}
	slices.SortStableFunc(cards, func(a, b club.Card) int { return byRealName(a.RealName, b.RealName) })
	return s.showCards(v, frame, cards)
}

// lostCards answers a return to the address of cards, whose passwords are gone by then.
func (s *Site) lostCards(v *visit) error {
	v.Notice = "Cards are shown only once. If you have not printed them, make new ones here."
	return s.members(v)
}

func (s *Site) showCards(v *visit, frame clubFrame, cards []club.Card) error {
	if len(cards) == 0 {
		v.Notice = "These accounts were made already. If you have not printed their cards, make new ones here."
		return s.members(v)
	}
	host := (&url.URL{Host: v.c.Request.Host}).Hostname()
	address, _ := netip.ParseAddr(host) // A name is no loopback address.
	page := cardsPage{clubFrame: frame, Host: v.c.Request.Host, Local: host == "localhost" || address.IsLoopback()}
	for _, card := range cards {
		code, err := newQRCode(cardAddress(v.Origin(), card.Name, card.Password))
		if err != nil {
			return err
		}
		page.Cards = append(page.Cards, loginCard{card, code})
	}
	return render(v, "club_cards", frame.title("Cards"), page)
}
