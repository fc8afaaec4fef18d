package web

import (
	"cmp"
	"net/url"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

var gameFilters = []string{
	"player", "opponent", "turn", "imported_by", "imported", "status", "variant", "opening_rule", "rated", "result", "ending", "from", "to", "tz",
	"move", "then",
}

// anyOrigin is the value of imported that lists imports together with the games played here. Only this page knows it.
const anyOrigin = "any"

type historyPage struct {
	Games  []tile
	Boards []option
	Older  string
	// Position is nil unless the games were searched by one.
	Position *soughtPosition
	query    url.Values
	typed    string // a list of moves
	// PlayedOnly says that imports are left out, since no filter asks for them.
	PlayedOnly bool
}

// Filtered reports whether any filter is set.
func (p historyPage) Filtered() bool { return link("", p.query, "tz", "", "moves", p.typed) != "" }

// Download is the address of all the games that match, as a file.
func (p historyPage) Download(format string) string {
	switch {
	case p.PlayedOnly:
		return link("/v1/export", p.query, "format", format, "imported", "false")
	case p.query.Get("imported") == anyOrigin:
		return link("/v1/export", p.query, "format", format, "imported", "")
	}
	return link("/v1/export", p.query, "format", format)
}

func (s *Site) history(v *visit) error {
	played, err := s.cfg.Parts.Directory.Variants(v.ctx)
	if err != nil {
		return err
	}
	address, asked := v.query(), v.c.Request.URL.Query()
	page, cursor := historyPage{typed: address.Text("moves")}, address.Text("cursor")
	refusal := addTypedMoves(asked, page.typed, boardChoices(played, domain.Variant{}))
	page.query = only(asked, gameFilters...)
	withImports := asked.Get("imported") == anyOrigin
	if withImports {
		asked.Del("imported")
	}
	query := params.Parse(asked.Encode())
	filter := query.GameFilter()
	filter.AnyRules = true
	if filter.Position != nil {
		filter.Variant = cmp.Or(filter.Variant, domain.DefaultVariant())
	} else if filter.Imported == nil && filter.ImportedBy == "" && !withImports { // Imports are shown only when asked for.
		filter.Imported, page.PlayedOnly = new(false), true
	}
	if refusal = cmp.Or(address.Failure(), refusal, query.Failure()); refusal == nil {
		refusal = s.addGames(v, &page, filter, cursor)
	}
	if err := v.explain(refusal); err != nil {
		return err
	}
	page.Boards = boardChoices(played, filter.Variant)
	return render(v, "history", "Games", page)
}

// addGames finds a page of games, and shows them as the player sees them whom the filter names, or else the visitor.
func (s *Site) addGames(v *visit, page *historyPage, filter domain.GameFilter, cursor string) error {
	games, err := s.service.Games(v.ctx, filter, domain.PageRequest{Limit: new(30), Cursor: cursor})
	if err != nil {
		return err
	}
	whose, err := s.service.Player(v.ctx, cmp.Or(filter.Player, filter.Opponent, v.Me().Name))
	if err != nil && domain.CodeOf(err) != domain.CodeNotFound {
		return err
	}
	if page.Games = v.tiles(games.Items, whose); games.NextCursor != "" {
		page.Older = link("/games", page.query, "cursor", games.NextCursor)
	}
	if filter.Position == nil {
		return nil
	}
	page.Position = v.Display().newSoughtPosition(filter.Variant, filter.Position)
	return s.turnToMatch(v, page.Games, filter.Position)
}
