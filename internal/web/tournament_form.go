package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// localTime is how a form's field for a day and a time writes them.
const localTime = "2006-01-02T15:04"

// termFields are the fields that make up a tournament's game.
var termFields = []string{"board", "rows", "cols", "win_length", "rule", "opening_rule", "clock", "initial", "initial_unit", "increment", "increment_unit", "move", "move_unit", "rated"}

// tournamentForm creates a tournament, or changes an open one.
type tournamentForm struct {
	// Action is where the form is sent, and Back the tournament that it changes, if any.
	Action, Back string
	Clubs        []option
	fields       url.Values
}

// Setting is what a field holds.
func (f tournamentForm) Setting(name string) string { return f.fields.Get(name) }

// formatChoice is a format that the form offers.
type formatChoice struct {
	term
	Value  tournament.Format
	Chosen bool
}

// Formats lists the formats, the most useful first.
func (f tournamentForm) Formats() (choices []formatChoice) {
	for _, format := range []tournament.Format{tournament.Swiss, tournament.RoundRobin, tournament.Knockout, tournament.Arena} {
		choices = append(choices, formatChoice{formats[format], format, string(format) == f.Setting("format")})
	}
	return choices
}

func defaultFields() url.Values {
	return url.Values{
		"format": {string(tournament.Swiss)}, "board": {gomoku.Key()}, "clock": {clockKey(longBlitz)},
		"rows": {"9"}, "cols": {"9"}, "win_length": {"5"}, "rule": {string(domain.Freestyle)}, "rated": {"yes"},
		"initial": {"15"}, "initial_unit": {"minutes"}, "increment": {"10"}, "increment_unit": {"seconds"},
		"move": {"1"}, "move_unit": {"days"}, "duration": {"30"}, "duration_unit": {"minutes"}, "apart_unit": {"days"},
	}
}

func (s *Site) newTournament(v *visit) error {
	fields := defaultFields()
	fields.Set("club", v.Field("club"))
	fields.Set("everyone", "yes")
	fields.Set("key", rand.Text())
	return s.renderTournamentForm(v, "New tournament", tournamentForm{Action: "/tournaments/new", fields: fields})
}

func (s *Site) tournamentSettings(v *visit) error {
	c, err := s.ownContest(v)
	if err != nil {
		return err
	}
	return s.renderTournamentForm(v, "Settings", tournamentForm{Action: c.Path + "/settings", Back: c.Path, fields: fieldsOf(c.Settings)})
}

// renderTournamentForm shows the form, with what was typed if it has been refused.
func (s *Site) renderTournamentForm(v *visit, title string, form tournamentForm) (err error) {
	if v.c.Request.Method == http.MethodPost {
		form.fields = v.c.Request.PostForm
	}
	if form.Clubs, err = s.organisedClubs(v, form.Setting("club")); err != nil {
		return err
	}
	return render(v, "tournament_form", title, form)
}

// fieldsOf fills the form with a tournament's settings.
func fieldsOf(t tournament.Settings) url.Values {
	fields, terms := defaultFields(), t.Terms()
	yes := map[bool]string{true: "yes", false: "no"}
	for name, value := range map[string]string{
		"name": t.Name, "format": string(t.Format), "club": t.Club, "entry": string(t.Entry), "pace": string(t.Pace),
		"games": strconv.Itoa(t.GamesPerPairing), "holidays": yes[t.Holidays], "rated": yes[!t.Game.Unrated],
		"board": presetKey(terms), "rule": string(terms.Variant.Rule), "opening_rule": string(terms.OpeningRule),
		"rows": strconv.Itoa(terms.Variant.Rows), "cols": strconv.Itoa(terms.Variant.Cols), "win_length": strconv.Itoa(terms.Variant.WinLength),
	} {
		fields.Set(name, value)
	}
	switch {
	case terms.TimeLimit > 0:
		fields.Set("clock", "")
		setSpan(fields, "move", terms.TimeLimit)
	case slices.Contains(presetClocks, terms.Clock):
		fields.Set("clock", clockKey(terms.Clock))
	default:
		fields.Set("clock", "custom")
		fields.Set("increment", "0")
		setSpan(fields, "initial", terms.Clock.Initial)
		setSpan(fields, "increment", terms.Clock.Increment)
	}
	setSpan(fields, "duration", time.Duration(t.DurationSeconds)*time.Second)
	setSpan(fields, "apart", time.Duration(t.RoundSeconds)*time.Second)
	if t.Rounds > 0 {
		fields.Set("rounds", strconv.Itoa(t.Rounds))
	}
	if !t.StartsAt.IsZero() {
		fields.Set("starts_at", t.StartsAt.UTC().Format(localTime))
	}
	return fields
}

// setSpan writes what readSpan reads, unless the span is zero.
func setSpan(fields url.Values, name string, span time.Duration) {
	for _, unit := range []string{"seconds", "minutes", "hours", "days"} {
		if span > 0 && span%timeUnits[unit] == 0 {
			fields.Set(name, strconv.Itoa(int(span/timeUnits[unit])))
			fields.Set(name+"_unit", unit)
		}
	}
}

// readTournament reads the form. It passes over the fields that the chosen format has no use for.
func readTournament(form *params.Reader) (tournament.Request, error) {
	seconds := func(field, label string, least int) *int {
		return new(int(readSpan(form, field, label, least) / time.Second))
	}
	game := readBoard(form)
	game.Clock, game.Unrated = readClock(form), form.Text("rated") == "no"
	if game.Clock == nil {
		game.TimeLimitSeconds = seconds("move", "The time for a move", 1)
	}
	request := tournament.Request{
		Name: new(form.Text("name")), Format: new(form.Text("format")), Club: new(form.Text("club")), Entry: new(cmp.Or(form.Text("entry"), string(tournament.EntryOpen))),
		Game: &game, Pace: new(string(tournament.Auto)), Rounds: new(0), DurationSeconds: new(0), RoundSeconds: new(0), StartsAt: new(time.Time),
	}
	if format := tournament.Format(*request.Format); format == tournament.Arena {
		request.DurationSeconds, request.GamesPerPairing = seconds("duration", "The arena's length", 1), new(1)
	} else {
		request.GamesPerPairing, request.RoundSeconds = form.Int("games"), seconds("apart", "The time between rounds", 0)
		request.Pace = new(cmp.Or(form.Text("pace"), *request.Pace))
		if format == tournament.Swiss {
			request.Rounds = cmp.Or(form.Int("rounds"), request.Rounds)
		}
	}
	if holidays := form.Word("holidays", "", "yes", "no"); holidays != "" {
		request.Holidays = new(holidays == "yes")
	}
	if typed := form.Text("starts_at"); typed != "" {
		start, err := params.ParseEnd("The start", typed, form.Zone())
		form.Fail(err)
		request.StartsAt = &start
	}
	return request, form.Failure()
}

// formWords replaces the API's names for a tournament's settings with words that suit the form.
var formWords = strings.NewReplacer(
	`round_seconds needs the pace "auto"`, "A fixed time between rounds needs rounds that start by themselves",
	`pace "all_at_once"`, "Playing all rounds at once", "duration_seconds", "a length in seconds", "starts_at", "The start", "game: ", "",
)

// inFormWords rewords a refusal of a tournament's settings.
func inFormWords(err error) error {
	if err == nil || domain.CodeOf(err) != domain.CodeInvalidValue {
		return err
	}
	return domain.Errorf(domain.CodeInvalidValue, "%s", formWords.Replace(err.Error()))
}

func (s *Site) createTournament(v *visit) error {
	request, err := readTournament(v.form())
	if err != nil {
		return err
	}
	if key := v.Field("key"); key != "" { // A double click is a repeat, and a form that was changed after going back is not.
		request.IdempotencyKey = shortHash(key) + shortHash(v.c.Request.PostForm.Encode())
	}
	view, _, err := s.cfg.Parts.Tournaments.Create(v.ctx, v.Me(), request)
	if err == nil && view.Club != "" && view.Status == tournament.Open && v.Field("everyone") != "" {
		view, err = s.cfg.Parts.Tournaments.EnterClub(v.ctx, v.Me(), view.ID)
	}
	return v.openTournament(view, inFormWords(err))
}

func (s *Site) changeTournament(v *visit) error {
	c, err := s.ownContest(v)
	if err != nil {
		return err
	}
	request, err := readTournament(v.form())
	if err != nil {
		return err
	}
	// The API knows terms that the form does not. They stay unless the game is changed.
	if before := fieldsOf(c.Settings); !slices.ContainsFunc(termFields, func(name string) bool { return before.Get(name) != v.Field(name) }) {
		request.Game = nil
	}
	view, err := s.cfg.Parts.Tournaments.Change(v.ctx, v.Me(), c.ID, request)
	return v.openTournament(view, inFormWords(err))
}
