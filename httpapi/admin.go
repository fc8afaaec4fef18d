package httpapi

import (
	"net/http"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/admin"
	"github.com/tictactoe/tictactoe/internal/audit"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// adminHandler answers a caller who is an admin.
type adminHandler func(*request, access.Actor) error

func (a *API) addAdminRoutes() {
	route := func(pattern string, need access.Need, handle adminHandler) {
		a.route(pattern, need, a.ifClubs(func(r *request) error {
			actor, err := a.parts.Admin.Actor(r.ctx, r.login.Player)
			if err != nil {
				return err
			}
			if err := actor.MayAdminister(); err != nil {
				return err
			}
			return handle(r, actor)
		}))
	}
	route("GET /v1/admin/players", access.ReadOwn, a.findPlayers)
	route("GET /v1/admin/clubs", access.ReadOwn, a.allClubs)
	route("GET /v1/admin/log", access.ReadOwn, a.adminLog)
	route("POST /v1/admin/grant", access.Write, a.setAdmin(true))
	route("POST /v1/admin/revoke", access.Write, a.setAdmin(false))
	route("POST /v1/admin/ban", access.Write, a.setBanned(true))
	route("POST /v1/admin/unban", access.Write, a.setBanned(false))
	route("POST /v1/admin/reset", access.Write, a.resetPlayer)
	route("POST /v1/admin/rename", access.Write, a.renamePlayer)
	route("POST /v1/admin/decide", access.Write, a.decideGame)
	route("POST /v1/admin/void", access.Write, a.voidGames)
	route("POST /v1/admin/pause", access.Write, a.pauseClocks)
	route("POST /v1/admin/resume", access.Write, a.resumeClocks)
}

type foundPlayer struct {
	wire.Player
	Banned    bool      `json:"banned"`
	Admin     bool      `json:"admin"`
	Managed   bool      `json:"managed"`
	CreatedAt wire.Time `json:"created_at"`
}

func newFoundPlayer(p admin.Account) foundPlayer {
	return foundPlayer{wire.NewPlayer(p.Player), p.Banned, p.Admin, p.Managed, wire.Time{Time: p.CreatedAt}}
}

func (a *API) findPlayers(r *request, actor access.Actor) error {
	text := r.query.Text("name")
	if err := r.query.Err(); err != nil {
		return err
	}
	found, err := a.parts.Admin.Find(r.ctx, actor, text)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.List[foundPlayer]{Items: wire.Map(found, newFoundPlayer)})
}

func (a *API) allClubs(r *request, actor access.Actor) error {
	page := r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	clubs, err := a.parts.Clubs.All(r.ctx, actor.Player, page)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(clubs, newClubReply))
}

type actReply struct {
	At           wire.Time `json:"at"`
	By           wire.Text `json:"by"`
	Action       string    `json:"action"`
	Player       wire.Text `json:"player"`
	ClubID       wire.Text `json:"club_id"`
	GameID       wire.Text `json:"game_id"`
	TournamentID wire.Text `json:"tournament_id"`
	Detail       wire.Text `json:"detail"`
}

func (r *request) replyActs(acts domain.Page[audit.Act], err error) error {
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(acts, func(a audit.Act) actReply {
		return actReply{
			wire.Time{Time: a.At}, wire.Text(a.By.Name), a.Action, wire.Text(a.Player.Name),
			wire.Text(a.ClubID), wire.Text(a.GameID), wire.Text(a.TournamentID), wire.Text(a.Detail),
		}
	}))
}

func (a *API) adminLog(r *request, actor access.Actor) error {
	page := r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	return r.replyActs(a.parts.Admin.Log(r.ctx, actor, page))
}

// readName reads a body that names one player.
func readName(r *request) (string, error) {
	body, err := readBody[namedPlayer](r)
	if err == nil && body.Name == "" {
		err = missing("name")
	}
	return body.Name, err
}

// replyPlayer answers with the player whom a call has changed, unless it failed.
func (a *API) replyPlayer(r *request, name string, err error) error {
	if err != nil {
		return err
	}
	player, err := a.service.Player(r.ctx, name)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewPlayer(player))
}

func (a *API) setAdmin(granted bool) adminHandler {
	return func(r *request, actor access.Actor) error {
		name, err := readName(r)
		if err != nil {
			return err
		}
		return a.replyPlayer(r, name, a.parts.Admin.SetAdmin(r.ctx, actor, name, granted))
	}
}

func (a *API) setBanned(banned bool) adminHandler {
	return func(r *request, actor access.Actor) error {
		name, err := readName(r)
		if err != nil {
			return err
		}
		return a.replyPlayer(r, name, a.parts.Admin.SetBanned(r.ctx, actor, name, banned))
	}
}

type resetReply struct {
	ResetCode string `json:"reset_code"`
}

func (a *API) resetPlayer(r *request, actor access.Actor) error {
	name, err := readName(r)
	if err != nil {
		return err
	}
	code, err := a.parts.Admin.Reset(r.ctx, actor, name)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, resetReply{code})
}

func (a *API) renamePlayer(r *request, actor access.Actor) error {
	body, err := readBody[struct {
		Name    string `json:"name"`
		NewName string `json:"new_name"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Name == "":
		return missing("name")
	case body.NewName == "":
		return missing("new_name")
	}
	_, err = a.parts.Admin.Rename(r.ctx, actor, body.Name, body.NewName)
	return a.replyPlayer(r, body.Name, err)
}

func (a *API) decideGame(r *request, actor access.Actor) error {
	body, err := readBody[struct {
		Game   string `json:"game"`
		Winner string `json:"winner"`
		Draw   bool   `json:"draw"`
		Abort  bool   `json:"abort"`
	}](r)
	var game *domain.Game
	switch won := strings.TrimSpace(body.Winner) != ""; {
	case err != nil:
	case body.Game == "":
		err = missing("game")
	case body.Abort && !won && !body.Draw:
		game, err = a.parts.Admin.Abort(r.ctx, actor, body.Game)
	case !body.Abort && won != body.Draw:
		game, err = a.parts.Admin.Decide(r.ctx, actor, body.Game, body.Winner)
	default:
		err = malformed("Give one of winner, draw: true and abort: true.")
	}
	return r.replyGame(game, false, err)
}

type voidReply struct {
	Voided int `json:"voided"`
}

func (a *API) voidGames(r *request, actor access.Actor) error {
	body, err := readBody[struct {
		Game   string `json:"game"`
		Player string `json:"player"`
	}](r)
	var done voidReply
	switch {
	case err != nil:
	case (body.Game == "") == (body.Player == ""):
		err = malformed("Give one of game and player.")
	case body.Player != "":
		done.Voided, err = a.parts.Admin.VoidPlayer(r.ctx, actor, body.Player)
	default:
		var voided bool
		if voided, err = a.parts.Admin.Void(r.ctx, actor, body.Game); voided {
			done.Voided = 1
		}
	}
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, done)
}

type serverPauseReply struct {
	PausedUntil wire.Time `json:"paused_until"`
}

func (a *API) pauseClocks(r *request, actor access.Actor) error {
	body, err := readBody[struct {
		Until string `json:"until"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Until == "":
		return missing("until")
	}
	calendar, err := a.parts.Holidays.Calendar(r.ctx, actor.Player)
	if err != nil {
		return err
	}
	zone, err := params.ParseZone("time_zone", calendar.Zone)
	if err != nil {
		return err
	}
	end, err := a.parts.Admin.Pause(r.ctx, actor, body.Until, zone)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, serverPauseReply{wire.Time{Time: end}})
}

func (a *API) resumeClocks(r *request, actor access.Actor) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	if _, err := a.parts.Admin.Resume(r.ctx, actor); err != nil {
		return err
	}
	return reply(r, http.StatusOK, serverPauseReply{})
}
