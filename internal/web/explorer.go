package web

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

type explorerPage struct {
	Board  board
	Boards []option
	Total  outcomes
	Moves  []exploredMove
	// Back and Start lead to the position before and to the empty board.
	Back, Start string
	Next        domain.Mark
	// Deepest says that the explorer goes no further from here.
	Deepest bool
}

type exploredMove struct {
	Name     string
	Outcomes outcomes
	Link     string
}

// outcomes is a tally for the first player, to draw as a bar.
type outcomes struct{ domain.Tally }

// Percent is a count's share of the games.
func (o outcomes) Percent(n int) int { return (200*n + o.Games()) / max(2*o.Games(), 1) }

// Decided is where the second player's part of the bar begins.
func (o outcomes) Decided() int { return o.Wins + o.Draws }

func (s *Site) explorer(v *visit) error {
	query := v.query()
	filter := query.ExplorerFilter()
	filter.Variant = cmp.Or(filter.Variant, domain.DefaultVariant())
	played, err := s.cfg.Parts.Directory.Variants(v.ctx)
	if err != nil {
		return err
	}
	var found domain.Exploration
	if err = query.Failure(); err == nil {
		found, err = s.service.Explore(v.ctx, filter)
	}
	if err != nil {
		filter.Moves = nil
	}
	if err := v.explain(err); err != nil {
		return err
	}
	page := newExplorerPage(v.Display(), filter, found)
	page.Boards = boardChoices(played, filter.Variant)
	return render(v, "explorer", "Explorer", page)
}

func newExplorerPage(d display, f domain.ExplorerFilter, found domain.Exploration) explorerPage {
	address := func(moves ...domain.Cell) string {
		query := url.Values{"variant": {f.Variant.String()}, "player": {f.Player}}
		for _, cell := range moves {
			query.Add("move", params.CellName(cell, f.Variant))
		}
		return link("/explorer", query)
	}
	position := domain.NewBoard(f.Variant, domain.X)
	for _, cell := range f.Moves {
		_ = position.Place(position.Next(), cell) // Explore has played them already.
	}
	page := explorerPage{
		Board: d.newBoard(position, domain.X, f.Moves, len(f.Moves)), Total: outcomes{found.Tally},
		Next: position.Next(), Deepest: len(f.Moves) >= domain.ExplorerPlies,
	}
	page.Board.Use, page.Board.Turn = toExplore, page.Next
	page.Board.forbid(position)
	if len(f.Moves) > 0 {
		page.Back, page.Start = address(f.Moves[:len(f.Moves)-1]...), address()
	}
	for _, row := range page.Board.Rows {
		for i, c := range row {
			if c.Ply == 0 && c.Why == "" && page.Next != "" && !page.Deepest {
				row[i].Link = address(append(slices.Clip(f.Moves), c.Cell)...)
			}
		}
	}
	for _, move := range found.Moves {
		c := &page.Board.Rows[move.Cell.Row][move.Cell.Col]
		c.Note, c.Label = strconv.Itoa(page.Total.Percent(move.Games()))+"%", c.Label+", "+count(move.Games(), "game")
		page.Moves = append(page.Moves, exploredMove{c.Name, outcomes{move.Tally}, c.Link})
	}
	return page
}
