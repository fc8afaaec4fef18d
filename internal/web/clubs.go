package web

import (
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/club"
)

const joinPath = "/clubs/join"

type clubsPage struct {
	Clubs    []club.Club
	MayFound bool
}

func (s *Site) clubs(v *visit) (err error) {
	if !v.MayRead() {
		return s.loginPage(v)
	}
	var page clubsPage
	if page.Clubs, err = s.cfg.Parts.Clubs.Mine(v.ctx, v.Me()); err != nil {
		return err
	}
	// A visitor may turn out to be an admin.
	page.MayFound = !v.LoggedIn() || s.cfg.Parts.Clubs.MayFound(v.ctx, v.Me()) == nil
	return render(v, "clubs", "Clubs", page)
}

func (s *Site) foundClub(v *visit) error {
	c, _, err := s.cfg.Parts.Clubs.Found(v.ctx, v.Me(), v.Field("name"), "")
	return v.goTo(clubPath(c), err)
}

type joinPage struct {
	club.Club
	Address string
}

func (s *Site) offerJoin(v *visit) error {
	code := strings.TrimSpace(v.Field("code"))
	if code == "" {
		return v.redirect("/clubs")
	}
	c, err := s.cfg.Parts.Clubs.ByCode(v.ctx, v.Me(), code)
	if err != nil {
		return err
	}
	if c.Role != "" {
		return v.redirect(clubPath(c))
	}
	return render(v, "club_join", "Join "+c.Name, joinPage{c, link(joinPath, nil, "code", code)})
}

func (s *Site) joinClub(v *visit) error {
	c, err := s.cfg.Parts.Clubs.ByCode(v.ctx, v.Me(), v.Field("code"))
	if err == nil {
		c, err = s.cfg.Parts.Clubs.Join(v.ctx, v.Me(), c.ID, v.Field("code"))
	}
	return v.goTo(clubPath(c), err)
}

func (s *Site) clubSettings(v *visit) error {
	frame, err := s.organisedClub(v, "/settings")
	if err != nil {
		return err
	}
	return render(v, "club_settings", frame.title("Settings"), frame)
}

func (s *Site) renameClub(v *visit) error {
	c, err := s.cfg.Parts.Clubs.Update(v.ctx, v.Me(), v.c.Param("id"), club.Update{Name: new(v.Field("name"))})
	return v.goTo(clubPath(c), err)
}

func (s *Site) deleteClub(v *visit) error {
	frame, err := s.organisedClub(v, "")
	if err != nil {
		return err
	}
	if !strings.EqualFold(strings.Join(strings.Fields(v.Field("confirm")), " "), frame.Club.Name) {
		return domain.Errorf(domain.CodeInvalidValue, "Type the club's name to delete it.")
	}
	return v.goTo("/clubs", s.cfg.Parts.Clubs.Delete(v.ctx, v.Me(), frame.Club.ID))
}
