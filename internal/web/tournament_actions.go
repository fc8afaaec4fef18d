package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

var errNoButton = domain.Errorf(domain.CodeInvalidRequest, "Choose one of the buttons.")

// openTournament goes to the tournament that a call returned.
func (v *visit) openTournament(view *tournament.View, err error) error {
	if err != nil {
		return err
	}
	return v.redirect(tournamentPath(view.ID))
}

func (s *Site) enterTournament(v *visit) error {
	return v.openTournament(s.cfg.Parts.Tournaments.Enter(v.ctx, v.Me(), v.c.Param("id"), nil))
}

// runTournament does what a button on a tournament's page says: a player's, or an organiser's.
func (s *Site) runTournament(v *visit) error {
	service, id, me, form := s.cfg.Parts.Tournaments, v.c.Param("id"), v.Me(), v.form()
	switch action := form.Text("action"); action {
	case "absent", "present":
		return v.openTournament(service.SetAbsent(v.ctx, me, id, me.Name, action == "absent"))
	case "withdraw":
		return v.openTournament(service.Withdraw(v.ctx, me, id, me.Name))
	case "club":
		return v.openTournament(service.EnterClub(v.ctx, me, id))
	case "start":
		return v.openTournament(service.Start(v.ctx, me, id))
	case "next", "force":
		round := form.Int("round")
		if round == nil {
			return errNoButton
		}
		return v.openTournament(service.Next(v.ctx, me, id, *round, action == "force"))
	case "pause":
		return s.pauseTournament(v, form)
	case "resume":
		return v.openTournament(service.Resume(v.ctx, me, id))
	case "finish":
		return v.openTournament(service.Finish(v.ctx, me, id))
	case "cancel":
		return v.openTournament(service.Cancel(v.ctx, me, id))
	}
	return errNoButton
}

func (s *Site) pauseTournament(v *visit, form *params.Reader) error {
	length := readSpan(form, "pause", "The pause", 1)
	if err := form.Failure(); err != nil {
		return err
	}
	now, err := s.service.Now(v.ctx)
	if err != nil {
		return err
	}
	return v.openTournament(s.cfg.Parts.Tournaments.Pause(v.ctx, v.Me(), v.c.Param("id"), now.Add(length)))
}

type entrantsPage struct {
	contest
	// RealNames go by the players' keys.
	RealNames map[int32]string
	// Seeds is the players in their order, one a line.
	Seeds string
}

// entrants is the organiser's list of players.
func (s *Site) entrants(v *visit) (err error) {
	var page entrantsPage
	if page.contest, err = s.ownContest(v); err != nil {
		return err
	}
	if page.RealNames, err = s.realNames(v, page.contest); err != nil {
		return err
	}
	var seeds []string
	for _, e := range page.Entrants {
		if e.Plays() && playerPath(e.Player) != "" {
			seeds = append(seeds, e.Name)
		}
	}
	page.Seeds = strings.Join(seeds, "\n")
	return render(v, "tournament_entrants", "Players · "+page.Name, page)
}

func (s *Site) changeEntrants(v *visit) (err error) {
	service, id, me := s.cfg.Parts.Tournaments, v.c.Param("id"), v.Me()
	switch action, name, _ := strings.Cut(v.Field("action"), ":"); action {
	case "absent", "present":
		_, err = service.SetAbsent(v.ctx, me, id, name, action == "absent")
	case "withdraw":
		_, err = service.Withdraw(v.ctx, me, id, name)
	case "club":
		_, err = service.EnterClub(v.ctx, me, id)
	case "add":
		names := typedLines(v.Field("names"))
		if len(names) == 0 {
			return domain.Errorf(domain.CodeInvalidValue, "Type the players' names, one a line.")
		}
		_, err = service.Enter(v.ctx, me, id, names)
	case "seed":
		_, err = service.Change(v.ctx, me, id, tournament.Request{Seeds: typedLines(v.Field("seeds"))})
	default:
		err = errNoButton
	}
	if err != nil {
		return err
	}
	return v.redirect(tournamentPath(id) + "/players")
}

// typedLines returns the lines of a field that are not blank. The list is never nil.
func typedLines(text string) []string {
	lines := []string{}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// verdictChoice is a result that an organiser can give a pairing.
type verdictChoice struct {
	points  [2]float64
	forfeit tournament.Forfeit
	Label   string
	Chosen  bool
}

// Key is what the form sends for the choice.
func (c verdictChoice) Key() string {
	return strconv.FormatFloat(c.points[0], 'f', -1, 64) + "-" + strconv.FormatFloat(c.points[1], 'f', -1, 64) + string(c.forfeit)
}

type rulingPage struct {
	contest
	Table   table
	Choices []verdictChoice
}

func (s *Site) newRulingPage(v *visit) (page rulingPage, err error) {
	if page.contest, err = s.ownContest(v); err != nil {
		return page, err
	}
	i := slices.IndexFunc(page.Pairings, func(p tournament.Pairing) bool { return strconv.Itoa(p.ID) == v.c.Param("pairing") && !p.Bye() })
	if i < 0 {
		return page, domain.Errorf(domain.CodeNotFound, "This tournament has no such pairing.")
	}
	p := page.Pairings[i]
	page.Table = table{Pairing: p}
	offer := func(first, second float64, forfeit tournament.Forfeit, words string) {
		points := [2]float64{first, second}
		chosen := p.Decided && p.Points == points && p.Forfeit == forfeit
		page.Choices = append(page.Choices, verdictChoice{points, forfeit, score(first) + " – " + score(second) + ": " + words, chosen})
	}
	all, first, second := float64(page.GamesPerPairing), shownName(p.First), shownName(p.Second)
	for points := all; points >= 0; points -= 0.5 {
		switch {
		case points > all/2:
			offer(points, all-points, "", first+" wins")
		case points < all/2:
			offer(points, all-points, "", second+" wins")
		case page.Format != tournament.Knockout:
			offer(points, points, "", "a draw")
		}
	}
	offer(all, 0, tournament.ForfeitSecond, second+" forfeits")
	offer(0, all, tournament.ForfeitFirst, first+" forfeits")
	offer(0, 0, tournament.ForfeitBoth, "both forfeit")
	return page, nil
}

func (s *Site) ruling(v *visit) error {
	page, err := s.newRulingPage(v)
	if err != nil {
		return err
	}
	return render(v, "tournament_ruling", "Set a result · "+page.Name, page)
}

func (s *Site) rule(v *visit) error {
	page, err := s.newRulingPage(v)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(page.Choices, func(c verdictChoice) bool { return c.Key() == v.Field("result") })
	if i < 0 {
		return domain.Errorf(domain.CodeInvalidValue, "Choose one of the results.")
	}
	if _, err := s.cfg.Parts.Tournaments.Rule(v.ctx, v.Me(), page.ID, page.Table.ID, page.Choices[i].points, page.Choices[i].forfeit); err != nil {
		return err
	}
	if page.Table.Round == page.Round { // The page then goes on to the next round by itself.
		return v.redirect(page.Path)
	}
	return v.redirect(link(page.Path, nil, "round", strconv.Itoa(page.Table.Round)))
}
