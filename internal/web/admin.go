package web

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/admin"
	"github.com/tictactoe/tictactoe/internal/club"
)

// adminRows is how many players, games or acts an admin's page lists unasked.
const adminRows = 8

var errNoAction = domain.Errorf(domain.CodeInvalidRequest, "Choose one of the buttons.")

// mountAdmin adds the pages that only admins may see.
func (s *Site) mountAdmin(page addPage) {
	page("GET /admin", access.ReadOwn, forAdmins(s.adminHome), nil)
	page("GET /admin/log", access.ReadOwn, forAdmins(s.adminLog), nil)
	page("GET /admin/clubs", access.ReadOwn, forAdmins(s.adminClubs), nil)
	page("GET /admin/player", access.ReadOwn, forAdmins(s.adminPlayer), nil)
	page("POST /admin/player", access.Write, forAdmins(s.actOnPlayer), forAdmins(s.adminPlayer))
	page("GET /admin/game", access.ReadOwn, forAdmins(s.adminGame), forAdmins(s.adminHome))
	page("POST /admin/game", access.Write, forAdmins(s.ruleOnGame), forAdmins(s.adminGame))
	page("POST /admin/pause", access.Write, forAdmins(s.pauseGames), forAdmins(s.adminHome))
	page("POST /admin/resume", access.Write, forAdmins(s.resumeGames), forAdmins(s.adminHome))
}

func forAdmins(handle func(*visit) error) func(*visit) error {
	return func(v *visit) error {
		if err := v.findRole(); err != nil {
			return err
		}
		if err := v.actor().MayAdminister(); err != nil {
			return err
		}
		v.Upkeep = v.site.cfg.Parts.Upkeep.Report(v.ctx)
		return handle(v)
	}
}

type adminPage struct {
	Accounts    []admin.Account
	Games       []tile
	Acts        []listedAct
	PausedUntil time.Time
}

func (s *Site) adminHome(v *visit) (err error) {
	var page adminPage
	text := strings.TrimSpace(v.Field("find"))
	if page.Accounts, err = s.cfg.Parts.Admin.Find(v.ctx, v.actor(), text); err != nil {
		return err
	}
	if text == "" {
		page.Accounts = page.Accounts[:min(len(page.Accounts), adminRows)]
	}
	games, err := s.newest(v, domain.GameFilter{Status: domain.Active}, adminRows)
	if err != nil {
		return err
	}
	acts, err := s.cfg.Parts.Admin.Log(v.ctx, v.actor(), domain.PageRequest{Limit: new(adminRows)})
	if err != nil {
		return err
	}
	page.Games, page.Acts = v.tiles(games, domain.Player{}), newActLog(acts, "", true).Acts
	if page.PausedUntil, err = s.cfg.Parts.Holidays.PausedUntil(v.ctx); err != nil {
		return err
	}
	return render(v, "admin", "Admin", page)
}

type adminClubsPage struct {
	Clubs []club.Club
	More  string
}

func (s *Site) adminClubs(v *visit) error {
	clubs, err := s.cfg.Parts.Clubs.All(v.ctx, v.Me(), domain.PageRequest{Cursor: v.Field("cursor")})
	if err != nil {
		return err
	}
	return render(v, "admin_clubs", "All clubs", adminClubsPage{clubs.Items, nextPage("/admin/clubs", clubs.NextCursor)})
}

type adminPlayerPage struct {
	admin.Account
	Games     []tile
	ResetCode string
}

func (s *Site) adminPlayer(v *visit) error { return s.showToAdmin(v, "") }

func (s *Site) showToAdmin(v *visit, resetCode string) (err error) {
	page := adminPlayerPage{ResetCode: resetCode}
	if page.Player, err = s.service.Player(v.ctx, v.Field("name")); err != nil {
		return err
	}
	if page.Role, err = s.cfg.Parts.Clubs.Accounts.Role(v.ctx, page.Player); err != nil {
		return err
	}
	games, err := s.newest(v, domain.GameFilter{Player: page.Name}, adminRows)
	if err != nil {
		return err
	}
	page.Games = v.tiles(games, page.Player)
	return render(v, "admin_player", page.Name+" · Admin", page)
}

// actOnPlayer does what one of the buttons on an admin's page of a player says.
func (s *Site) actOnPlayer(v *visit) (err error) {
	service, name := s.cfg.Parts.Admin, v.Field("name")
	switch action := v.Field("action"); action {
	case "reset":
		code, err := service.Reset(v.ctx, v.actor(), name)
		if err != nil {
			return err
		}
		return s.showToAdmin(v, code)
	case "void":
		voided, err := service.VoidPlayer(v.ctx, v.actor(), name)
		if err != nil {
			return err
		}
		v.Notice = fmt.Sprintf("Voided %s.", count(voided, "game"))
		return s.adminPlayer(v)
	case "rename":
		var renamed domain.Player
		renamed, err = service.Rename(v.ctx, v.actor(), name, v.Field("new_name"))
		name = renamed.Name
	case "ban", "unban":
		err = service.SetBanned(v.ctx, v.actor(), name, action == "ban")
	case "grant", "revoke":
		err = service.SetAdmin(v.ctx, v.actor(), name, action == "grant")
	default:
		err = errNoAction
	}
	return v.goTo(link("/admin/player", url.Values{"name": {name}}), err)
}

func (s *Site) adminGame(v *visit) error {
	if v.Field("id") == "" {
		return v.redirect("/admin")
	}
	game, err := s.service.Game(v.ctx, admin.GameID(v.Field("id")))
	if err != nil {
		return err
	}
	return render(v, "admin_game", "Rule on a game", v.tiles([]*domain.Game{game}, domain.Player{})[0])
}

func (s *Site) ruleOnGame(v *visit) (err error) {
	service, id := s.cfg.Parts.Admin, v.Field("id")
	switch ruling := v.Field("ruling"); ruling {
	case string(domain.X), string(domain.O):
		_, err = service.Decide(v.ctx, v.actor(), id, ruling)
	case "draw":
		_, err = service.Decide(v.ctx, v.actor(), id, "")
	case "abort":
		_, err = service.Abort(v.ctx, v.actor(), id)
	case "void":
		_, err = service.Void(v.ctx, v.actor(), id)
	default:
		err = errNoAction
	}
	return v.goTo(link("/admin/game", nil, "id", id), err)
}

func (s *Site) pauseGames(v *visit) error {
	form := v.form()
	until, zone := form.Text("until"), form.Zone()
	if err := form.Failure(); err != nil {
		return err
	}
	_, err := s.cfg.Parts.Admin.Pause(v.ctx, v.actor(), until, zone)
	return v.goTo("/admin", err)
}

func (s *Site) resumeGames(v *visit) error {
	_, err := s.cfg.Parts.Admin.Resume(v.ctx, v.actor())
	return v.goTo("/admin", err)
}
