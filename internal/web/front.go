package web

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	shownOwnGames = 12
	shownOpen     = 6
	shownOthers   = 6
	shownLeaders  = 5
)

type frontPage struct {
	Practice practicePage
	Quick    []quickGame
	// Mine holds the visitor's unfinished games, those that wait for them first.
	Mine                  []tile
	More                  bool
	Open, Playing, Recent []tile
	Leaders               ranking
	OfferPassword         bool
	// Holiday is when the visitor's holiday ends, if they are on one.
	Holiday time.Time
	// Away holds the newest of their unread notices.
	Away                   []notice.Notice
	MoreAway, OfferChannel bool
	// Tournaments are those of the visitor's that are not over, and Next is a fast game in one of them.
	Tournaments []tournament.Tournament
	Next        nextGame
}

func (s *Site) front(v *visit) (err error) {
	page := frontPage{Quick: quickGames}
	if page.Practice, err = s.practice(v); err != nil {
		return err
	}
	if v.c.GetHeader("X-Part") == "practice" { // The script needs no more than the board.
		return renderPart(v, "front", "practice", page)
	}
	if v.LoggedIn() {
		v.setLogin(v.pass.Login)
		if page.Holiday, err = s.holidayEnd(v); err != nil {
			return err
		}
		if err := s.addOwnGames(v, &page); err != nil {
			return err
		}
		if err := s.addOwnTournaments(v, &page); err != nil {
			return err
		}
		if err := s.addNotices(v, &page); err != nil {
			return err
		}
	}
	if page.OfferPassword, err = s.cannotLogInAgain(v); err != nil {
		return err
	}
	if err := s.addOthersGames(v, &page); err != nil {
		return err
	}
	if err := s.addLeaders(v, &page); err != nil {
		return err
	}
	return render(v, "front", "Play", page)
}

func (s *Site) addOwnGames(v *visit, page *frontPage) error {
	games, _, err := s.cfg.Parts.Agenda.MostUrgent(v.ctx, v.Me(), shownOwnGames+1)
	if err != nil {
		return err
	}
	for _, status := range []domain.Status{domain.Active, domain.Waiting} {
		more, err := s.newest(v, domain.GameFilter{Player: v.Me().Name, Status: status, OwnUnlisted: true}, 2*shownOwnGames)
		if err != nil {
			return err
		}
		games = append(games, slices.DeleteFunc(more, func(g *domain.Game) bool {
			return slices.ContainsFunc(games, func(listed *domain.Game) bool { return listed.ID == g.ID })
		})...)
	}
	page.More, page.Mine = len(games) > shownOwnGames, v.tiles(games[:min(len(games), shownOwnGames)], v.Me())
	return nil
}

func (s *Site) addOwnTournaments(v *visit, page *frontPage) error {
	for _, status := range []tournament.Status{tournament.Running, tournament.Open} {
		list, _, err := s.newestTournaments(v, tournament.Filter{Player: v.Me().Name, Status: status})
		if err != nil {
			return err
		}
		page.Tournaments = append(page.Tournaments, list...)
	}
	if i := slices.IndexFunc(page.Mine, func(t tile) bool { return t.TournamentID != "" && !t.Slow() }); i >= 0 {
		page.Next = nextGame{page.Mine[i].ID, true}
	}
	return nil
}

func (s *Site) addOthersGames(v *visit, page *frontPage) error {
	mayPlay, err := s.opponentsOf(v)
	if err != nil {
		return err
	}
	for _, list := range []struct {
		into   *[]tile
		status domain.Status
		shown  int
	}{{&page.Open, domain.Waiting, shownOpen}, {&page.Playing, domain.Active, shownOthers}, {&page.Recent, domain.Finished, shownOthers}} {
		games, err := s.newest(v, domain.GameFilter{Status: list.status, Imported: new(false)}, 4*list.shown)
		if err != nil {
			return err
		}
		// The visitor's own unfinished games stand above, and an empty board is nothing to watch.
		games = slices.DeleteFunc(games, func(g *domain.Game) bool {
			return !g.Over() && g.MarkOf(v.Me()) != "" || g.Status == domain.Active && g.Board.Ply() == 0 ||
				g.Status == domain.Waiting && !mayPlay(g.Creator)
		})
		*list.into = v.tiles(games[:min(len(games), list.shown)], v.Me())
	}
	return nil
}

func (s *Site) addLeaders(v *visit, page *frontPage) error {
	played, err := s.cfg.Parts.Directory.Variants(v.ctx)
	if err != nil {
		return err
	}
	variant := mostRated(played)
	rows, err := s.service.Leaderboard(v.ctx, domain.TableFilter{Variant: variant}, domain.PageRequest{Limit: new(shownLeaders)})
	page.Leaders = ranking{Variant: variant, Rows: rows.Items, Me: v.Me().Key, Brief: true}
	return err
}

// nextGame goes to the next game that waits for the visitor, in the order of urgency, or
// to the front page.
func (s *Site) nextGame(v *visit) error {
	id, err := s.cfg.Parts.Agenda.Next(v.ctx, v.Me(), v.Field("after"))
	switch {
	case err != nil:
		return err
	case id == "":
		return v.redirect("/")
	}
	return v.redirect(gamePath(id))
}
