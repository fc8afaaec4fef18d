package web

import (
	"net/http"
	"net/url"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/picture"
)

// settingsCookie keeps a browser's choices. It holds no secret.
const settingsCookie = "tictactoe-settings"

// maxSettingBytes keeps the cookie small. No real choice is longer.
const maxSettingBytes = 24

// The fields that are remembered: how boards are shown, the practice board, and the new game's form.
var (
	displayFields  = []string{"marks", "numbers", "sound"}
	practiceFields = []string{"try", "versus"}
	newGameFields  = []string{
		"board", "rows", "cols", "win_length", "rule", "opening_rule", "level", "first", "mark", "rated",
		"time_limit", "clock", "initial", "initial_unit", "increment", "increment_unit",
	}
)

func (v *visit) saved() url.Values {
	if v.settings == nil {
		v.settings = url.Values{}
		if cookie, err := v.c.Request.Cookie(settingsCookie); err == nil {
			v.settings, _ = url.ParseQuery(cookie.Value) // What cannot be read is left out.
		}
	}
	return v.settings
}

// Setting is Field for a choice that is remembered: without it, it is the last one made.
func (v *visit) Setting(name string) string {
	if v.has(name) {
		return v.Field(name)
	}
	return v.saved().Get(name)
}

func (v *visit) has(name string) bool {
	return v.c.Request.PostForm.Has(name) || v.c.Request.URL.Query().Has(name)
}

// remember keeps those of the named fields that the request has.
func (v *visit) remember(names []string) {
	saved, before := v.saved(), v.saved().Encode()
	for _, name := range names {
		if value := v.Field(name); v.has(name) && len(value) <= maxSettingBytes {
			saved.Set(name, value)
		}
	}
	if after := saved.Encode(); after != before {
		http.SetCookie(v.c.Writer, &http.Cookie{ //nolint:gosec // Secure is set wherever there is HTTPS.
			Name: settingsCookie, Value: after, Path: "/", Expires: time.Now().AddDate(1, 0, 0),
			HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: access.Secure(v.c.Request),
		})
	}
}

// display is how a browser wants boards shown.
type display struct{ Letters, Numbers, Silent bool }

// Display returns the visitor's choices for boards.
func (v *visit) Display() display {
	return display{Letters: v.saved().Get("marks") == "letters", Numbers: v.saved().Get("numbers") == "on", Silent: v.saved().Get("sound") == "off"}
}

// stones reports whether a board is shown with stones, and not with X and O.
func (d display) stones(v domain.Variant) bool { return picture.Stones(v) && !d.Letters }

// side names a mark as the visitor sees it. Black moves first.
func (d display) side(v domain.Variant, first, mark domain.Mark) string {
	switch {
	case !d.stones(v):
		return string(mark)
	case mark == first:
		return "Black"
	}
	return "White"
}

// toggles is the form that changes a display, and comes back to the address Here.
type toggles struct {
	display
	Here string
	// Large says that the board can be shown with stones.
	Large bool
}

func (b board) toggles(here string) toggles {
	return toggles{b.display, here, picture.Stones(b.Variant)}
}

func (s *Site) saveDisplay(v *visit) error {
	v.remember(displayFields)
	return v.redirect(v.next())
}
