package web

import (
	"cmp"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/challenge"
	"github.com/tictactoe/tictactoe/internal/holiday"
)

const preferencesPath = "/account/play"

// preferencesPage holds who may challenge the visitor, and when their time runs.
type preferencesPage struct {
	Policy   challenge.Policy
	Calendar holiday.Calendar
	Blocks   []domain.Player
	// MoreBlocks is the address of the next blocks, if there are any.
	MoreBlocks string
}

func (s *Site) preferences(v *visit) (err error) {
	if !v.LoggedIn() {
		return s.loginPage(v)
	}
	var page preferencesPage
	if page.Policy, err = s.cfg.Parts.Challenges.Policy(v.ctx, v.Me()); err != nil {
		return err
	}
	if page.Calendar, err = s.cfg.Parts.Holidays.Calendar(v.ctx, v.Me()); err != nil {
		return err
	}
	blocks, err := s.cfg.Parts.Challenges.Blocks(v.ctx, v.Me(), domain.PageRequest{Cursor: v.Field("cursor")})
	if err != nil {
		return err
	}
	if page.Blocks = blocks.Items; blocks.NextCursor != "" {
		page.MoreBlocks = link(preferencesPath, nil, "cursor", blocks.NextCursor)
	}
	return render(v, "preferences", "Challenges and holidays", page)
}

func (s *Site) savePreferences(v *visit) error {
	policy, err := challenge.ParsePolicy(v.Field("challenges"))
	if err != nil {
		return err
	}
	if err := s.cfg.Parts.Holidays.SetZone(v.ctx, v.Me(), cmp.Or(v.form().Text("time_zone"), "UTC")); err != nil {
		return err
	}
	if err := s.cfg.Parts.Challenges.SetPolicy(v.ctx, v.Me(), policy); err != nil {
		return err
	}
	v.Notice = "Your settings are saved."
	return s.preferences(v)
}

func (s *Site) takeHoliday(v *visit) error {
	_, err := s.cfg.Parts.Holidays.Take(v.ctx, v.Me(), v.Field("until"))
	return v.goOn(err)
}

func (s *Site) endHoliday(v *visit) error {
	_, err := s.cfg.Parts.Holidays.End(v.ctx, v.Me())
	return v.goOn(err)
}

// holidayEnd returns when the visitor's holiday ends, or the zero time.
func (s *Site) holidayEnd(v *visit) (time.Time, error) {
	calendar, err := s.cfg.Parts.Holidays.Calendar(v.ctx, v.Me())
	return calendar.Until(), err
}
