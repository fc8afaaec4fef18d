package httpapi

import (
	"encoding/json"
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) addClubRoutes() {
	route := func(pattern string, need access.Need, handle func(*request) error) {
		a.route(pattern, need, a.ifClubs(handle))
	}
	route("POST /v1/clubs", access.Write, a.foundClub)
	route("GET /v1/me/clubs", access.ReadOwn, a.myClubs)
	route("GET /v1/clubs/:id", access.ReadOwn, a.club)
	route("PATCH /v1/clubs/:id", access.Write, a.changeClub)
	route("DELETE /v1/clubs/:id", access.Write, a.deleteClub)
	route("POST /v1/clubs/:id/join", access.Write, a.joinClub)
	route("GET /v1/clubs/:id/log", access.ReadOwn, a.clubLog)
	route("GET /v1/clubs/:id/members", access.ReadOwn, a.members)
	route("POST /v1/clubs/:id/members", access.Write, a.addMembers)
	route("PATCH /v1/clubs/:id/members/:name", access.Write, a.changeMember)
	route("DELETE /v1/clubs/:id/members/:name", access.Write, a.removeMember)
	route("POST /v1/clubs/:id/roster", access.Write, a.enrol)
	route("POST /v1/clubs/:id/reset", access.Write, a.resetCards)
}

var errNoClubs = domain.Errorf(domain.CodeForbidden, "This server has no clubs or admins.")

// keepsClubs is false on the server of another program, which has no Parts.
func (a *API) keepsClubs() bool { return a.parts.Clubs.Store != nil }

// ifClubs guards a route whose answer may hold real names or passwords.
func (a *API) ifClubs(handle func(*request) error) func(*request) error {
	return func(r *request) error {
		if !a.keepsClubs() {
			return errNoClubs
		}
		r.c.Header("Cache-Control", "no-store")
		return handle(r)
	}
}

type clubReply struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// JoinCode is left out for those who may not see it.
	JoinCode  *wire.Text `json:"join_code,omitempty"`
	Role      wire.Text  `json:"role"`
	Members   int        `json:"members"`
	CreatedAt wire.Time  `json:"created_at"`
}

func newClubReply(c club.Club) clubReply {
	shown := clubReply{ID: c.ID, Name: c.Name, Role: wire.Text(c.Role), Members: c.Members, CreatedAt: wire.Time{Time: c.CreatedAt}}
	if c.MayOrganise() {
		shown.JoinCode = new(wire.Text(c.JoinCode))
	}
	return shown
}

func (r *request) replyClub(c club.Club, err error) error {
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, newClubReply(c))
}

func (a *API) foundClub(r *request) error {
	body, err := readBody[struct {
		Name *string `json:"name"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Name == nil:
		return missing("name")
	}
	c, created, err := a.parts.Clubs.Found(r.ctx, r.login.Player, *body.Name, r.c.GetHeader("Idempotency-Key"))
	if err == nil && created {
		return reply(r, http.StatusCreated, newClubReply(c))
	}
	return r.replyClub(c, err)
}

func (a *API) myClubs(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	clubs, err := a.parts.Clubs.Mine(r.ctx, r.login.Player)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.List[clubReply]{Items: wire.Map(clubs, newClubReply)})
}

func (a *API) club(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	return r.replyClub(a.parts.Clubs.Club(r.ctx, r.login.Player, r.c.Param("id")))
}

func (a *API) changeClub(r *request) error {
	body, err := readBody[struct {
		Name     *string         `json:"name"`
		JoinCode json.RawMessage `json:"join_code"`
	}](r)
	if err != nil {
		return err
	}
	update := club.Update{Name: body.Name}
	switch string(body.JoinCode) {
	case "":
	case "null", "false":
		update.Joinable = new(false)
	case "true", `"renew"`, `"new"`:
		update.Joinable = new(true)
	default:
		return domain.Errorf(domain.CodeInvalidValue, `join_code must be "renew" for a new code, or null for none.`)
	}
	return r.replyClub(a.parts.Clubs.Update(r.ctx, r.login.Player, r.c.Param("id"), update))
}

func (a *API) deleteClub(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.parts.Clubs.Delete(r.ctx, r.login.Player, r.c.Param("id")))
}

func (a *API) joinClub(r *request) error {
	body, err := readBody[struct {
		Code *string `json:"code"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Code == nil:
		return missing("code")
	}
	return r.replyClub(a.parts.Clubs.Join(r.ctx, r.login.Player, r.c.Param("id"), *body.Code))
}

func (a *API) clubLog(r *request) error {
	page := r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	return r.replyActs(a.parts.Clubs.Log(r.ctx, r.login.Player, r.c.Param("id"), page))
}

// gameFilter reads the filters of a list of games, and lets only its members ask for a club's.
func (a *API) gameFilter(r *request) domain.GameFilter {
	filter := r.query.GameFilter()
	if id := a.clubParameter(r); id != "" {
		c, err := a.parts.Clubs.Club(r.ctx, r.login.Player, id)
		filter.Club = c.Key
		r.query.Fail(err)
	}
	return filter
}

func (a *API) clubParameter(r *request) string {
	id := r.query.Text("club")
	if id != "" && !a.keepsClubs() {
		r.query.Fail(errNoClubs)
		return ""
	}
	return id
}
