package web

import (
	"cmp"
	"net/url"

	"github.com/tictactoe/tictactoe/domain"
)

var gameFilters = []string{"player", "opponent", "turn", "imported_by", "imported", "status", "variant", "opening_rule", "rated", "result", "ending", "from", "to", "tz"}

type historyPage struct {
	Games  []tile
	Boards []option
	Older  string
	query  url.Values
	// PlayedOnly says that imports are left out, since no filter asks for them.
	PlayedOnly bool
}

// Filtered reports whether any filter is set.
func (p historyPage) Filtered() bool { return link("", p.query, "tz", "") != "" }

// Download is the address of all the games that match, as a file.
func (p historyPage) Download(format string) string {
	if p.PlayedOnly {
		return link("/v1/export", p.query, "format", format, "imported", "false")
	}
	return link("/v1/export", p.query, "format", format)
}

func (s *Site) history(v *visit) error {
	query := v.query()
	filter, cursor := query.GameFilter(), query.Text("cursor")
	filter.AnyRules = true
	page := historyPage{query: only(v.c.Request.URL.Query(), gameFilters...)}
	if filter.Imported == nil && filter.ImportedBy == "" { // Imports are shown only when asked for.
		filter.Imported, page.PlayedOnly = new(false), true
	}
	var games domain.Page[*domain.Game]
	err := query.Failure()
	if err == nil {
		games, err = s.service.Games(v.ctx, filter, domain.PageRequest{Limit: new(30), Cursor: cursor})
	}
	if err := v.explain(err); err != nil {
		return err
	}
	whose, err := s.service.Player(v.ctx, cmp.Or(filter.Player, filter.Opponent, v.Me().Name))
	if err != nil && domain.CodeOf(err) != domain.CodeNotFound {
		return err
	}
	played, err := s.cfg.Parts.Directory.Variants(v.ctx)
	if err != nil {
		return err
	}
	page.Games, page.Boards = v.tiles(games.Items, whose), boardChoices(played, filter.Variant)
	if games.NextCursor != "" {
		page.Older = link("/games", page.query, "cursor", games.NextCursor)
	}
	return render(v, "history", "Games", page)
}
