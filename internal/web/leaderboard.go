package web

import (
	"cmp"
	"net/url"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

type leaderboardPage struct {
	Rows     []domain.TableRow
	Variant  domain.Variant
	ByPoints bool
	// Mine is the visitor's row, if it is in the table but not on this page.
	Mine               *domain.TableRow
	Lower, CSV, Around string
}

func (s *Site) leaderboard(v *visit) error {
	asked := only(v.c.Request.URL.Query(), "variant", "by", "period", "from", "to", "tz", "player", "min_games", "max_per_pair")
	table, err := s.tableParameters(v, asked)
	if err != nil {
		return err
	}
	query := params.Parse(table.Encode())
	filter := query.TableFilter()
	page := leaderboardPage{
		Variant: cmp.Or(filter.Variant, domain.DefaultVariant()), ByPoints: filter.By == domain.ByPoints,
		CSV: link("/v1/leaderboard", table, "format", "csv"), Around: link("/leaderboard", asked, "around", v.Me().Name),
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
	if err := v.explain(err); err != nil {
		return err
	}
	return render(v, "leaderboard", "Leaderboard", page)
}

// tableParameters turns the form's period into the dates that the route takes.
func (s *Site) tableParameters(v *visit, asked url.Values) (url.Values, error) {
	table := only(asked, "variant", "by", "from", "to", "tz", "player", "min_games", "max_per_pair")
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
