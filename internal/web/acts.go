package web

import (
	"cmp"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/audit"
)

// actLog is a page of the record of who did what.
type actLog struct {
	Acts  []listedAct
	Older string
}

type listedAct struct {
	audit.Act
	// ForAdmin leads each name to the admins' page about it, and hides none.
	ForAdmin bool
}

func newActLog(acts domain.Page[audit.Act], path string, forAdmin bool) actLog {
	log := actLog{Older: nextPage(path, acts.NextCursor)}
	for _, act := range acts.Items {
		log.Acts = append(log.Acts, listedAct{act, forAdmin})
	}
	return log
}

// deeds words an action, to stand before whom or what it was done to.
var deeds = map[string]string{
	"reset": "reset the log-in of", "rename": "gave a new name to", "ban": "banned", "unban": "lifted the ban on",
	"grant": "made an admin of", "revoke": "took admin rights from", "decide": "decided", "void": "voided",
	"pause": "paused the clocks", "resume": "resumed the clocks",
	"found_club": "founded the club", "rename_club": "renamed the club", "delete_club": "deleted the club",
	"renew_join_code": "made a new join code", "remove_join_code": "took the join code away", "roster": "added pupils from a list",
	"add_member": "added", "remove_member": "removed", "leave": "left the club",
	"set_role": "changed the role of", "set_real_name": "changed the real name of",
	"create_tournament": "created", "change_tournament": "changed the settings of", "enter_tournament": "entered players in",
	"start_tournament": "started", "next_tournament": "started a round of", "result_tournament": "set a result in",
	"pause_tournament": "paused", "resume_tournament": "resumed", "finish_tournament": "finished", "cancel_tournament": "cancelled",
	"absent_tournament": "noted the absence of", "return_tournament": "noted the return of", "withdraw_tournament": "withdrew",
}

// Deed says what was done. An action with no wording of its own is shown as it is recorded.
func (a listedAct) Deed() string {
	switch {
	case a.Action == "reset" && a.Player.Key == 0:
		return "made new cards"
	case a.Action == "void" && a.GameID == "":
		return "voided the games of"
	}
	return cmp.Or(deeds[a.Action], strings.ReplaceAll(a.Action, "_", " "))
}

type clubLogPage struct {
	clubFrame
	Log actLog
}

func (s *Site) clubLog(v *visit) error {
	frame, err := s.organisedClub(v, "/log")
	if err != nil {
		return err
	}
	acts, err := s.cfg.Parts.Clubs.Log(v.ctx, v.Me(), frame.Club.ID, domain.PageRequest{Cursor: v.Field("cursor")})
	if err != nil {
		return err
	}
	return render(v, "club_log", frame.title("Log"), clubLogPage{frame, newActLog(acts, frame.Path()+"/log", false)})
}

func (s *Site) adminLog(v *visit) error {
	acts, err := s.cfg.Parts.Admin.Log(v.ctx, v.actor(), domain.PageRequest{Cursor: v.Field("cursor")})
	if err != nil {
		return err
	}
	return render(v, "admin_log", "The record", newActLog(acts, "/admin/log", true))
}
