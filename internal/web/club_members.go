package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/roster"
)

type membersPage struct {
	clubFrame
	Members []club.Member
	// HasCards says that the visitor may make new cards, and that some member has one.
	HasCards bool
	JoinLink string
	JoinQR   qrCode
}

func (s *Site) members(v *visit) error {
	frame, err := s.openClub(v, "/members")
	if err != nil {
		return err
	}
	page := membersPage{clubFrame: frame}
	if page.Members, err = s.cfg.Parts.Clubs.Members(v.ctx, v.Me(), frame.Club.ID); err != nil {
		return err
	}
	// Organisers come first, and then everyone by the name that the visitor knows them by.
	slices.SortStableFunc(page.Members, func(a, b club.Member) int {
		return cmp.Or(cmp.Compare(b.Role, a.Role), byRealName(cmp.Or(a.RealName, a.Name), cmp.Or(b.RealName, b.Name)))
	})
	page.HasCards = frame.Club.MayOrganise() && slices.ContainsFunc(page.Members, func(m club.Member) bool { return m.MadeHere })
	if frame.Club.JoinCode != "" {
		invite := s.cfg.InviteCode
		if frame.Club.Invites {
			invite = ""
		}
		page.JoinLink = v.Origin() + link(joinPath, nil, "code", frame.Club.JoinCode, "invite_code", invite)
		if page.JoinQR, err = newQRCode(page.JoinLink); err != nil {
			return err
		}
	}
	return render(v, "club_members", frame.title("Members"), page)
}

func byRealName(a, b string) int { return cmp.Compare(roster.Key(a), roster.Key(b)) }

// toMembers goes to the list of members, unless the form was refused.
func (v *visit) toMembers(err error) error {
	return v.goTo("/clubs/"+v.c.Param("id")+"/members", err)
}

func (s *Site) addMembers(v *visit) error {
	_, err := s.cfg.Parts.Clubs.Add(v.ctx, v.Me(), v.c.Param("id"), typedLines(v.Field("names")))
	return v.toMembers(err)
}

func (s *Site) setJoinCode(v *visit) error {
	_, err := s.cfg.Parts.Clubs.Update(v.ctx, v.Me(), v.c.Param("id"), club.Update{Joinable: new(v.Field("code") == "renew")})
	return v.toMembers(err)
}

func (s *Site) leaveClub(v *visit) error {
	return v.goTo("/clubs", s.cfg.Parts.Clubs.Remove(v.ctx, v.Me(), v.c.Param("id"), v.Me().Name))
}

type memberPage struct {
	clubFrame
	Member club.Member
}

// findMember finds a member for an organiser. Forms name members by their id, so that no page holds a banned name.
func (s *Site) findMember(v *visit, id string) (memberPage, error) {
	frame, err := s.organisedClub(v, "/members")
	if err != nil {
		return memberPage{}, err
	}
	members, err := s.cfg.Parts.Clubs.Members(v.ctx, v.Me(), frame.Club.ID)
	if err != nil {
		return memberPage{}, err
	}
	i := slices.IndexFunc(members, func(m club.Member) bool { return m.ID == id })
	if i < 0 {
		return memberPage{}, domain.Errorf(domain.CodeNotFound, "The club has no such member.")
	}
	return memberPage{frame, members[i]}, nil
}

func (s *Site) member(v *visit) error {
	page, err := s.findMember(v, v.c.Param("member"))
	if err != nil {
		return err
	}
	return render(v, "club_member", page.title(shownName(page.Member.Player)), page)
}

func (s *Site) saveMember(v *visit) error {
	page, err := s.findMember(v, v.c.Param("member"))
	if err != nil {
		return err
	}
	update := club.MemberUpdate{RealName: new(v.Field("real_name"))}
	if name := strings.TrimSpace(v.Field("name")); name != "" {
		update.Name = &name
	}
	if role := v.Field("role"); role != "" {
		update.Role = &role
	}
	_, err = s.cfg.Parts.Clubs.UpdateMember(v.ctx, v.Me(), page.Club.ID, page.Member.Name, update)
	return v.toMembers(err)
}

func (s *Site) removeMember(v *visit) error {
	page, err := s.findMember(v, v.c.Param("member"))
	if err != nil {
		return err
	}
	return v.toMembers(s.cfg.Parts.Clubs.Remove(v.ctx, v.Me(), page.Club.ID, page.Member.Name))
}
