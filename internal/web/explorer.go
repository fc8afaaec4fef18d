package web

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
)

// exploredGames is how many games the explorer lists under its table.
const exploredGames = 8

type explorerPage struct {
	// Filter is the position, and Moves names its moves.
	Filter domain.ExplorerFilter
	Moves  []string
	Board  board
	Boards []option
	Table  explorerTable
	// Back and Start lead to the position before and to the empty board.
	Back, Start string
	Analysis    string
	// Games are the latest ones that reached the position.
	Games []tile
}

func (s *Site) explorer(v *visit) error {
	query := v.query()
	filter := query.ExplorerFilter()
	filter.Variant = cmp.Or(filter.Variant, domain.DefaultVariant())
	played, err := s.cfg.Parts.Directory.Variants(v.ctx)
	if err != nil {
		return err
	}
	var table explorerTable
	if err = query.Failure(); err == nil {
		table, err = s.exploreTable(v, filter, func(c domain.Cell) string { return explorerPath(filter, c) })
	}
	if err != nil {
		filter.Moves = nil
	}
	if err := v.explain(err); err != nil {
		return err
	}
	page := explorerPage{
		Filter: filter, Moves: cellNames(filter.Variant, filter.Moves), Table: table,
		Board: v.Display().exploredBoard(filter, table), Boards: boardChoices(played, filter.Variant),
	}
	page.Analysis = link("/analysis", positionQuery(filter.Variant, filter.Moves))
	if table.Total.Games() > 0 {
		if page.Games, err = s.latestThrough(v, filter); err != nil {
			return err
		}
	}
	if n := len(filter.Moves); n > 0 {
		filter.Moves = filter.Moves[:n-1]
		page.Back = explorerPath(filter)
		filter.Moves = nil
		page.Start = explorerPath(filter)
	}
	return render(v, "explorer", "Explorer", page)
}

// explorerPath is the address of a filter's position, after any further moves.
func explorerPath(f domain.ExplorerFilter, further ...domain.Cell) string {
	return link("/explorer", positionQuery(f.Variant, slices.Concat(f.Moves, further)), "player", f.Player)
}

// exploredBoard is a position whose free cells lead on, and show how often they were played.
func (d display) exploredBoard(f domain.ExplorerFilter, table explorerTable) board {
	position := positionAfter(f.Variant, f.Moves)
	b := d.newBoard(position, domain.X, f.Moves, len(f.Moves))
	b.Use, b.Turn = toChoose, position.Next()
	b.forbid(position)
	for _, move := range table.Played {
		c, games := &b.Rows[move.Cell.Row][move.Cell.Col], move.Games()
		c.Note, c.Label = strconv.Itoa(table.Total.Percent(games))+"%", c.Label+", "+count(games, "game")
	}
	return b
}
