package web

import (
	"cmp"
	"net/url"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	// clubPerPair is how many games of each pair a club's table counts, unless its form says otherwise.
	clubPerPair = "2"
	// clubPageGames is how many games a page lists. They also choose the table's board.
	clubPageGames = 30
	// overviewGames and overviewRows bound the lists of a club's first page.
	overviewGames = 5
	overviewRows  = 10
)

func clubPath(c club.Club) string { return "/clubs/" + c.ID }

// clubFrame is what all pages of one club share.
type clubFrame struct {
	Club club.Club
	tab  string
}

// openClub finds the address's club for one of its members. The tab is the end of a page's path.
func (s *Site) openClub(v *visit, tab string) (clubFrame, error) {
	c, err := s.cfg.Parts.Clubs.Club(v.ctx, v.Me(), v.c.Param("id"))
	return clubFrame{c, tab}, err
}

// organisedClub is openClub for a page that only organisers may see.
func (s *Site) organisedClub(v *visit, tab string) (clubFrame, error) {
	c, err := s.cfg.Parts.Clubs.Organised(v.ctx, v.Me(), v.c.Param("id"))
	return clubFrame{c, tab}, err
}

func (f clubFrame) title(page string) string { return page + " · " + f.Club.Name }

// Path is the address of the club's first page.
func (f clubFrame) Path() string { return clubPath(f.Club) }

// NewTournament is the address of the form that starts a tournament in the club.
func (f clubFrame) NewTournament() string { return link("/tournaments/new", nil, "club", f.Club.ID) }

// Tabs are the club's pages that the visitor may see.
func (f clubFrame) Tabs() []option {
	names := []string{":Home", "/table:Table", "/games:Games", "/members:Members"}
	if f.Club.MayOrganise() {
		names = append(names, "/log:Log", "/settings:Settings")
	}
	tabs := options(f.tab, names...)
	for i := range tabs {
		tabs[i].Value = f.Path() + tabs[i].Value
	}
	return tabs
}

type clubPage struct {
	clubFrame
	// Tournaments are those that are running or open.
	Tournaments, Finished []tournament.Tournament
	Games                 []tile
	Ranking               ranking
}

func (s *Site) club(v *visit) error {
	frame, err := s.openClub(v, "")
	if err != nil {
		return err
	}
	page := clubPage{clubFrame: frame}
	for _, status := range []tournament.Status{tournament.Running, tournament.Open, tournament.Finished} {
		list, err := s.cfg.Parts.Tournaments.List(v.ctx, tournament.Filter{Club: frame.Club.ID, Status: status}, domain.PageRequest{Limit: new(overviewRows)})
		if err != nil {
			return err
		}
		if status == tournament.Finished {
			page.Finished = list.Items
		} else {
			page.Tournaments = append(page.Tournaments, list.Items...)
		}
	}
	games, err := s.gamesIn(v, frame.Club, "")
	if err != nil {
		return err
	}
	page.Games = v.tiles(games.Items[:min(len(games.Items), overviewGames)], v.Me())
	filter := params.Parse(clubTableParameters(nil, games.Items).Encode()).TableFilter()
	rows, err := s.cfg.Parts.Clubs.Table(v.ctx, v.Me(), frame.Club.ID, filter, domain.PageRequest{Limit: new(overviewRows)})
	if err != nil {
		return err
	}
	page.Ranking = ranking{Variant: filter.Variant, Rows: rows.Items, ByPoints: true, Brief: true, Me: v.Me().Key}
	return render(v, "club", frame.Club.Name, page)
}

func (s *Site) gamesIn(v *visit, c club.Club, cursor string) (domain.Page[*domain.Game], error) {
	return s.service.Games(v.ctx, domain.GameFilter{Club: c.Key}, domain.PageRequest{Limit: new(clubPageGames), Cursor: cursor})
}

type clubGamesPage struct {
	clubFrame
	Games []tile
	Older string
}

func (s *Site) clubGames(v *visit) error {
	frame, err := s.openClub(v, "/games")
	if err != nil {
		return err
	}
	games, err := s.gamesIn(v, frame.Club, v.Field("cursor"))
	if err != nil {
		return err
	}
	page := clubGamesPage{frame, v.tiles(games.Items, v.Me()), nextPage(frame.Path()+"/games", games.NextCursor)}
	return render(v, "club_games", frame.title("Games"), page)
}

// nextPage is the address of a list's next page, or "" if there is no cursor.
func nextPage(path, cursor string) string {
	if cursor == "" {
		return ""
	}
	return link(path, nil, "cursor", cursor)
}

type clubTablePage struct {
	clubFrame
	Ranking      ranking
	Boards       []option
	PerPair, CSV string
}

func (s *Site) clubTable(v *visit) error {
	frame, err := s.openClub(v, "/table")
	if err != nil {
		return err
	}
	played, err := s.cfg.Parts.Directory.Variants(v.ctx)
	if err != nil {
		return err
	}
	games, err := s.gamesIn(v, frame.Club, "")
	if err != nil {
		return err
	}
	table := clubTableParameters(v.c.Request.URL.Query(), games.Items)
	page := clubTablePage{clubFrame: frame, PerPair: table.Get("max_per_pair")}
	if !byPoints(table) {
		table.Del("max_per_pair") // The form keeps it for the next table of points.
	}
	query := params.Parse(table.Encode())
	filter := query.TableFilter()
	filter.Variant = cmp.Or(filter.Variant, domain.DefaultVariant())
	page.Ranking = ranking{Variant: filter.Variant, ByPoints: byPoints(table), Me: v.Me().Key}
	page.Boards, page.CSV = boardChoices(played, filter.Variant), link("/v1/leaderboard", table, "club", frame.Club.ID, "format", "csv")
	if err = query.Failure(); err == nil {
		page.Ranking.Rows, err = s.cfg.Parts.Clubs.WholeTable(v.ctx, v.Me(), frame.Club.ID, filter)
	}
	if err := v.explain(err); err != nil {
		return err
	}
	return render(v, "club_table", frame.title("Table"), page)
}

// clubTableParameters adds a club's defaults to what was asked: points, two games
// a pair, and the board of most of its recent rated games.
func clubTableParameters(asked url.Values, recent []*domain.Game) url.Values {
	usual, counts := domain.DefaultVariant(), map[domain.Variant]int{}
	for _, g := range recent {
		if g.Rated {
			counts[g.Variant]++
		}
		if counts[g.Variant] > counts[usual] {
			usual = g.Variant
		}
	}
	table := only(asked, "from", "to", "tz", "max_per_pair")
	table.Set("variant", cmp.Or(asked.Get("variant"), usual.String()))
	table.Set("by", cmp.Or(asked.Get("by"), string(domain.ByPoints)))
	if !asked.Has("max_per_pair") {
		table.Set("max_per_pair", clubPerPair)
	}
	return table
}
