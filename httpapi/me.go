package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/challenge"
	"github.com/tictactoe/tictactoe/internal/wire"
)

var errNoSettings = domain.Errorf(domain.CodeForbidden, "This server keeps no settings, blocks or holidays.")

// keepsSettings is false on the server of another program, which has no Parts.
func (a *API) keepsSettings() bool { return a.parts.Holidays.Store != nil }

func (a *API) me(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	if !a.keepsSettings() {
		return reply(r, http.StatusOK, wire.OwnAccount{Player: wire.NewPlayer(r.login.Player), Challenges: string(challenge.Start), TimeZone: "UTC"})
	}
	policy, err := a.parts.Challenges.Policy(r.ctx, r.login.Player)
	if err != nil {
		return err
	}
	calendar, err := a.parts.Holidays.Calendar(r.ctx, r.login.Player)
	if err != nil {
		return err
	}
	role, err := a.parts.Clubs.Accounts.Role(r.ctx, r.login.Player)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.OwnAccount{
		Admin: role.Admin, Managed: role.Managed,
		Player: wire.NewPlayer(r.login.Player), Challenges: string(policy), TimeZone: calendar.Zone,
		Holiday: wire.Holiday{Until: wire.Time{Time: calendar.Until()}, DaysLeft: calendar.DaysLeft()},
	})
}

func (a *API) changeMe(r *request) error {
	if !a.keepsSettings() {
		return errNoSettings
	}
	body, err := readBody[struct {
		Challenges *string `json:"challenges"`
		TimeZone   *string `json:"time_zone"`
	}](r)
	var policy challenge.Policy
	if err == nil && body.Challenges != nil { // It is checked first, so that a refusal changes nothing.
		policy, err = challenge.ParsePolicy(*body.Challenges)
	}
	if err == nil && body.TimeZone != nil {
		err = a.parts.Holidays.SetZone(r.ctx, r.login.Player, *body.TimeZone)
	}
	if err == nil && policy != "" {
		err = a.parts.Challenges.SetPolicy(r.ctx, r.login.Player, policy)
	}
	if err != nil {
		return err
	}
	return a.me(r)
}

func (a *API) takeHoliday(r *request) error {
	if !a.keepsSettings() {
		return errNoSettings
	}
	body, err := readBody[struct {
		Until *string `json:"until"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Until == nil:
		return missing("until")
	}
	if _, err := a.parts.Holidays.Take(r.ctx, r.login.Player, *body.Until); err != nil {
		return err
	}
	return a.me(r)
}

func (a *API) endHoliday(r *request) error {
	if !a.keepsSettings() {
		return errNoSettings
	}
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	if _, err := a.parts.Holidays.End(r.ctx, r.login.Player); err != nil {
		return err
	}
	return a.me(r)
}

func (a *API) block(r *request) error {
	if !a.keepsSettings() {
		return errNoSettings
	}
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.parts.Challenges.Block(r.ctx, r.login.Player, r.c.Param("name")))
}

func (a *API) unblock(r *request) error {
	if !a.keepsSettings() {
		return errNoSettings
	}
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.parts.Challenges.Unblock(r.ctx, r.login.Player, r.c.Param("name")))
}

func (a *API) blocks(r *request) error {
	if !a.keepsSettings() {
		return errNoSettings
	}
	page := r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	players, err := a.parts.Challenges.Blocks(r.ctx, r.login.Player, page)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(players, wire.NewPlayer))
}
