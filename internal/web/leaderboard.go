package web

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// ranking is some lines of a table, for the template of that name.
type ranking struct {
	Variant  domain.Variant
	Rows     []domain.TableRow
	ByPoints bool
	// Brief leaves out all but the score.
	Brief bool
	// Me is the visitor's key. Mine is their line if it is on another page, which Around leads to.
	Me     int32
	Mine   *domain.TableRow
	Around string
}

type leaderboardPage struct {
	ranking
	Boards []option
	// Players are the names that the table is narrowed to.
	Players    []string
	Lower, CSV string
	// Path leads to the top of this table.
	Path string
}

// Ranking is the page's table.
func (p leaderboardPage) Ranking() ranking { return p.ranking }

func (s *Site) leaderboard(v *visit) error {
	page, err := s.readLeaderboard(v)
	if err != nil {
		return err
	}
	return render(v, "leaderboard", "Leaderboard", page)
}

// readLeaderboard reads the table that the address asks for. A refusal of that is left for the page to show.
func (s *Site) readLeaderboard(v *visit) (leaderboardPage, error) {
	played, err := s.cfg.Parts.Directory.Variants(v.ctx)
	if err != nil {
		return leaderboardPage{}, err
	}
	asked := only(v.c.Request.URL.Query(), "variant", "by", "period", "from", "to", "tz", "player", "min_games", "max_per_pair")
	asked.Set("variant", cmp.Or(asked.Get("variant"), mostRated(played).String()))
	table, err := s.tableParameters(v, asked)
	if err != nil {
		return leaderboardPage{}, err
	}
	query := params.Parse(table.Encode())
	filter := query.TableFilter()
	filter.Variant = cmp.Or(filter.Variant, mostRated(played))
	page := leaderboardPage{
		ranking: ranking{Variant: filter.Variant, ByPoints: byPoints(asked), Me: v.Me().Key, Around: link("/leaderboard", asked, "around", v.Me().Name)},
		Boards:  boardChoices(played, filter.Variant), Players: filter.Players, CSV: link("/v1/leaderboard", table, "format", "csv"),
		Path: link("/leaderboard", asked),
	}
	var rows domain.Page[domain.TableRow]
	if err = query.Failure(); err == nil {
		filter.Around = v.Field("around")
		rows, err = s.service.Leaderboard(v.ctx, filter, domain.PageRequest{Cursor: v.Field("cursor")})
	}
	if page.Rows = rows.Items; rows.NextCursor != "" {
		page.Lower = link("/leaderboard", asked, "cursor", rows.NextCursor)
	}
	if err == nil {
		page.Mine, err = s.rowElsewhere(v, filter, rows)
	}
	return page, v.explain(err)
}

func byPoints(asked url.Values) bool {
	return strings.EqualFold(strings.TrimSpace(asked.Get("by")), string(domain.ByPoints))
}

// tableParameters turns the form's period into the dates that the route takes.
func (s *Site) tableParameters(v *visit, asked url.Values) (url.Values, error) {
	table := only(asked, "variant", "by", "from", "to", "tz", "player", "min_games", "max_per_pair")
	if !byPoints(asked) {
		table.Del("max_per_pair") // The form keeps it for the next table of points.
	}
	period := asked.Get("period")
	if period == "" || period == "dates" {
		return table, nil
	}
	now, err := s.service.Now(v.ctx)
	day := now.In(params.Parse(only(asked, "tz").Encode()).Zone())
	table.Del("to")
	switch period {
	case "week":
		day = day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
	case "month":
		day = day.AddDate(0, 0, 1-day.Day())
	case "year":
		day = day.AddDate(0, 0, 1-day.YearDay())
	default:
		table.Del("from")
		return table, err
	}
	table.Set("from", day.Format(time.DateOnly))
	return table, err
}

func (s *Site) rowElsewhere(v *visit, filter domain.TableFilter, shown domain.Page[domain.TableRow]) (*domain.TableRow, error) {
	whole := shown.NextCursor == "" && v.Field("cursor") == "" && filter.Around == ""
	for _, row := range shown.Items {
		whole = whole || row.Player.Key == v.Me().Key
	}
	if whole || !v.LoggedIn() {
		return nil, nil
	}
	filter.Around = v.Me().Name
	mine, err := s.service.Leaderboard(v.ctx, filter, domain.PageRequest{Limit: new(1)})
	if domain.CodeOf(err) == domain.CodeNotFound {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &mine.Items[0], nil
}
