package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/roster"
	"github.com/tictactoe/tictactoe/internal/wire"
)

type memberReply struct {
	wire.Player
	Role    club.Role `json:"role"`
	Managed bool      `json:"managed"`
	// RealName is left out for those who may not see it.
	RealName *wire.Text `json:"real_name,omitempty"`
}

func newMemberReply(m club.Member, toOrganiser bool) memberReply {
	shown := memberReply{Player: wire.NewPlayer(m.Player), Role: m.Role, Managed: m.Managed}
	if toOrganiser {
		shown.RealName = new(wire.Text(m.RealName))
	}
	return shown
}

func (r *request) replyMembers(members []club.Member, toOrganiser bool, err error) error {
	if err != nil {
		return err
	}
	items := wire.Map(members, func(m club.Member) memberReply { return newMemberReply(m, toOrganiser) })
	return reply(r, http.StatusOK, wire.List[memberReply]{Items: items})
}

func (a *API) members(r *request) error {
	r.query.Page() // The list is one page, whatever a caller asks for.
	if err := r.query.Err(); err != nil {
		return err
	}
	c, err := a.parts.Clubs.Club(r.ctx, r.login.Player, r.c.Param("id"))
	if err != nil {
		return err
	}
	members, err := a.parts.Clubs.Members(r.ctx, r.login.Player, c.ID)
	return r.replyMembers(members, c.MayOrganise(), err)
}

type pupilNames struct {
	Names []string `json:"names"`
}

func (a *API) addMembers(r *request) error {
	body, err := readBody[pupilNames](r)
	switch {
	case err != nil:
		return err
	case body.Names == nil:
		return missing("names")
	}
	members, err := a.parts.Clubs.Add(r.ctx, r.login.Player, r.c.Param("id"), body.Names)
	return r.replyMembers(members, true, err)
}

func (a *API) changeMember(r *request) error {
	body, err := readBody[struct {
		Role     *string `json:"role"`
		RealName *string `json:"real_name"`
		Name     *string `json:"name"`
	}](r)
	if err != nil {
		return err
	}
	m, err := a.parts.Clubs.UpdateMember(r.ctx, r.login.Player, r.c.Param("id"), r.c.Param("name"), club.MemberUpdate(body))
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, newMemberReply(m, true))
}

func (a *API) removeMember(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.parts.Clubs.Remove(r.ctx, r.login.Player, r.c.Param("id"), r.c.Param("name")))
}

type cardReply struct {
	RealName wire.Text `json:"real_name"`
	Name     wire.Text `json:"name"`
	Password wire.Text `json:"password"`
}

func newCardReply(c club.Card) cardReply {
	return cardReply{wire.Text(c.RealName), wire.Text(c.Name), wire.Text(c.Password)}
}

type cardsReply struct {
	Items []cardReply `json:"items"`
}

type rosterReply struct {
	cardsReply
	Existing int      `json:"existing"`
	Notes    []string `json:"notes"`
}

func (a *API) enrol(r *request) error {
	dryRun, encoding := r.query.Bool("dry_run"), r.query.Text("encoding")
	if err := r.query.Err(); err != nil {
		return err
	}
	c, err := a.parts.Clubs.Organised(r.ctx, r.login.Player, r.c.Param("id"))
	if err != nil {
		return err
	}
	leave, err := a.rosters.Enter(r.ctx)
	if err != nil {
		return err
	}
	defer leave()
	file, err := r.readAll(roster.MaxBytes)
	if err != nil {
		return err
	}
	list, err := roster.Read(file, encoding)
	if err != nil {
		return err
	}
	request, status := club.Roster{People: list.People, Address: r.c.ClientIP()}, http.StatusCreated
	if dryRun != nil && *dryRun {
		request.DryRun, status = true, http.StatusOK
	}
	done, err := a.parts.Clubs.Enrol(r.ctx, r.login.Player, c.ID, request)
	if err != nil {
		return err
	}
	return reply(r, status, rosterReply{cardsReply{wire.Map(done.Cards, newCardReply)}, done.Existing, append([]string{}, list.Notes...)})
}

func (a *API) resetCards(r *request) error {
	body, err := readBody[pupilNames](r)
	if err != nil {
		return err
	}
	cards, err := a.parts.Clubs.Reset(r.ctx, r.login.Player, r.c.Param("id"), body.Names)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, cardsReply{wire.Map(cards, newCardReply)})
}
