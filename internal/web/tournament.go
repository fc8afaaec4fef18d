package web

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// linesPerPage is how many players, and how many pairings, a tournament's page lists at once.
const linesPerPage = 50

// contest is a tournament as one visitor sees it. Every page about one starts from it.
type contest struct {
	*tournament.View
	Path string
	// Runs says that the visitor is one of its organisers.
	Runs bool
	// Own is the visitor's entry, and zero if they have none.
	Own tournament.Entrant
}

// contestByID leaves Runs false.
func (s *Site) contestByID(v *visit, id string) (contest, error) {
	view, err := s.cfg.Parts.Tournaments.View(v.ctx, id)
	if err != nil {
		return contest{}, err
	}
	own, _ := view.Entrant(v.Me())
	return contest{View: view, Path: tournamentPath(id), Own: own}, nil
}

// contest returns the tournament that the address names.
func (s *Site) contest(v *visit) (contest, error) {
	c, err := s.contestByID(v, v.c.Param("id"))
	if err != nil || !v.LoggedIn() {
		return c, err
	}
	c.Runs, err = s.cfg.Parts.Tournaments.MayRun(v.ctx, v.Me(), c.Tournament)
	return c, err
}

// ownContest is contest for a page that only organisers see.
func (s *Site) ownContest(v *visit) (contest, error) {
	c, err := s.contest(v)
	if err == nil && !c.Runs {
		err = domain.Errorf(domain.CodeForbidden, "Only the tournament's organisers may see this page.")
	}
	return c, err
}

// TakesEntries reports whether players can still come in.
func (c contest) TakesEntries() bool {
	return c.Status == tournament.Open || c.Status == tournament.Running && (c.Format == tournament.Swiss || c.Format == tournament.Arena)
}

// MayEnter reports whether to offer the visitor a place. The service has the last word.
func (c contest) MayEnter() bool {
	return c.TakesEntries() && !c.Own.Plays() && !c.Own.Removed && (c.Entry == tournament.EntryOpen || c.Own.Key != 0 || c.Runs)
}

// OwnGame is the visitor's game that is still to be played, if they have one.
func (c contest) OwnGame() nextGame {
	if !c.Own.Plays() {
		return nextGame{}
	}
	return nextGame{c.GameOf(c.Own.Player), !c.Terms().Slow()}
}

// nextGame is a link to a player's game in a tournament. A fast game opens by itself.
type nextGame struct {
	ID    string
	Opens bool
}

// ScorecardPath leads to a player's results and tie-breaks. A deleted account has none.
func (c contest) ScorecardPath(p domain.Player) string {
	if p.ID == "" {
		return ""
	}
	return c.Path + "/players/" + url.PathEscape(p.ID)
}

// Undecided counts the pairings that have no result yet.
func (c contest) Undecided() (n int) {
	for i := range c.Pairings {
		if !c.Pairings[i].Decided {
			n++
		}
	}
	return n
}

// NextRound is the round that an organiser could start, or 0.
func (c contest) NextRound() int {
	if c.Status != tournament.Running || c.Round >= c.TotalRounds {
		return 0
	}
	return c.Round + 1
}

// Podium holds the first three places of a finished tournament, but no more than six players.
func (c contest) Podium() (podium []tournament.Standing) {
	if c.Status != tournament.Finished {
		return nil
	}
	for _, line := range c.Standings() {
		if line.Rank > 3 || len(podium) == 6 {
			break
		}
		podium = append(podium, line)
	}
	return podium
}

// pager links to the other parts of a long list.
type pager struct {
	First, Last, Total int
	Before, After      string
}

// paginate returns the part of a list that a parameter of the address asks for, or else the part with the line at index own.
func paginate[T any](v *visit, c contest, parameter string, list []T, own int) ([]T, pager) {
	page := max(own, 0)/linesPerPage + 1
	if asked := v.query().Int(parameter); asked != nil {
		page = min(max(*asked, 1), max(len(list)-1, 0)/linesPerPage+1)
	}
	from := (page - 1) * linesPerPage
	p := pager{First: from + 1, Last: min(from+linesPerPage, len(list)), Total: len(list)}
	if page > 1 {
		p.Before = v.tournamentLink(c, parameter, strconv.Itoa(page-1))
	}
	if p.Last < p.Total {
		p.After = v.tournamentLink(c, parameter, strconv.Itoa(page+1))
	}
	return list[from:p.Last], p
}

// tournamentLink is the address of the tournament's page as it is shown now, after some changes.
func (v *visit) tournamentLink(c contest, changes ...string) string {
	return link(c.Path, only(v.c.Request.URL.Query(), "view", "page", "round", "boards"), changes...)
}

type tournamentPage struct {
	contest
	ClubName string
	// Tabs choose among Table, Crosstable and Bracket, of which one is set.
	Tabs       []option
	Table      *standingsTable
	Crosstable *crosstable
	Bracket    []bracketRound
	Pager      pager
	Shown      shownRound
}

func (s *Site) tournament(v *visit) (err error) {
	var page tournamentPage
	if page.contest, err = s.contest(v); err != nil {
		return err
	}
	if page.ClubName, err = s.clubName(v, page.Club); err != nil {
		return err
	}
	if page.Round > 0 {
		if page.Shown, err = s.showRound(v, page.contest); err != nil {
			return err
		}
	}
	page.addTable(v)
	return render(v, "tournament", page.Name, page)
}

// addTable adds the standings, or what the address asks for in their place.
func (p *tournamentPage) addTable(v *visit) {
	views := []string{"standings:Standings", "crosstable:Crosstable"}
	switch {
	case p.Round == 0 || p.Format == tournament.Arena:
		views = nil
	case p.Format == tournament.Knockout:
		views = []string{"bracket:Bracket", "standings:Standings"}
	}
	p.Tabs = options("", views...)
	view := ""
	for _, tab := range p.Tabs {
		if view == "" || tab.Value == v.Field("view") {
			view = tab.Value
		}
	}
	for i, tab := range p.Tabs {
		p.Tabs[i].Value, p.Tabs[i].Chosen = v.tournamentLink(p.contest, "view", tab.Value), tab.Value == view
	}
	if view == "bracket" {
		p.Bracket = narrowed(p.Shown.bracket, widestBracket)
		return
	}
	all := p.lines()
	var lines []tournament.Standing
	if lines, p.Pager = paginate(v, p.contest, "page", all, indexOf(all, v.Me())); view == "crosstable" {
		p.Crosstable = newCrosstable(p.contest, lines)
	} else {
		p.Table = newStandingsTable(p.contest, lines)
	}
}

type tournamentListPage struct {
	Tabs           []option
	Tournaments    []tournament.Tournament
	ClubName, More string
	New            string
}

func (s *Site) tournamentList(v *visit) error {
	query, asked := v.query(), only(v.c.Request.URL.Query(), "club", "player", "winner", "status")
	status := query.Word("status", "", "open", "running", "finished", "cancelled")
	filter := tournament.Filter{Club: query.Text("club"), Player: query.Text("player"), Winner: query.Text("winner"), Status: tournament.Status(status)}
	page := tournamentListPage{
		Tabs: options(status, ":All", "open:Open", "running:Playing", "finished:Finished"), New: link("/tournaments/new", only(asked, "club")),
	}
	for i, tab := range page.Tabs {
		page.Tabs[i].Value = link("/tournaments", asked, "status", tab.Value)
	}
	list, err := s.cfg.Parts.Tournaments.List(v.ctx, filter, domain.PageRequest{Cursor: v.Field("cursor")})
	if err := v.explain(cmp.Or(query.Failure(), err)); err != nil {
		return err
	}
	if page.Tournaments = list.Items; list.NextCursor != "" {
		page.More = link("/tournaments", asked, "cursor", list.NextCursor)
	}
	if page.ClubName, err = s.clubName(v, filter.Club); err != nil {
		return err
	}
	return render(v, "tournaments", "Tournaments", page)
}

// newestTournaments returns the first few that match, and whether there are more.
func (s *Site) newestTournaments(v *visit, filter tournament.Filter) ([]tournament.Tournament, bool, error) {
	list, err := s.cfg.Parts.Tournaments.List(v.ctx, filter, domain.PageRequest{Limit: new(shownOthers)})
	return list.Items, list.NextCursor != "", err
}
