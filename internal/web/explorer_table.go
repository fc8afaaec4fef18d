package web

import (
	"net/url"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
)

// maxExploredRows bounds a table, since each row's links repeat all the moves so far.
const maxExploredRows = 50

// explorerTable is what was played from a position, for the template of that name.
type explorerTable struct {
	// Played holds every move, the most played first, and Rows the first of them.
	Played []study.ExploredMove
	Rows   []exploredMove
	Total  outcomes
	// First and Second name the sides, and Next the one to move, if there is one.
	First, Second, Next string
	Stones              bool
	// Newest says that the position is so deep and common that older games were left out.
	Newest bool
}

// exploredMove is a row of the table. Link leads to the position after it.
type exploredMove struct {
	Name, Link string
	Outcomes   outcomes
}

// outcomes is a tally to draw as a bar. GamesLink leads to the games that it counts.
type outcomes struct {
	domain.Tally
	GamesLink string
}

// Percent is a count's share of the games.
func (o outcomes) Percent(n int) int { return (200*n + o.Games()) / max(2*o.Games(), 1) }

// Decided is where the losses' part of the bar begins.
func (o outcomes) Decided() int { return o.Wins + o.Draws }

// exploreTable reads what was played from a position. next gives the address that a row's move leads to.
func (s *Site) exploreTable(v *visit, f domain.ExplorerFilter, next func(domain.Cell) string) (explorerTable, error) {
	found, err := s.service.Explore(v.ctx, f)
	if err != nil {
		return explorerTable{}, err
	}
	d, position := v.Display(), positionAfter(f.Variant, f.Moves)
	games := func(then string) string {
		return link("/games", positionQuery(f.Variant, f.Moves), "status", "finished", "imported", anyOrigin, "player", f.Player, "then", then)
	}
	table := explorerTable{
		Played: found.Moves, Total: outcomes{found.Tally, games("")}, Stones: d.stones(f.Variant),
		First: d.side(f.Variant, domain.X, domain.X), Second: d.side(f.Variant, domain.X, domain.O),
	}
	table.Newest = len(f.Moves) > domain.ExplorerPlies && found.Games() >= study.MaxExplored
	if !position.Over() {
		table.Next = d.side(f.Variant, domain.X, position.Next())
	}
	for _, move := range found.Moves[:min(len(found.Moves), maxExploredRows)] {
		name := params.CellName(move.Cell, f.Variant)
		table.Rows = append(table.Rows, exploredMove{name, next(move.Cell), outcomes{move.Tally, games(name)}})
	}
	return table, nil
}

// positionAfter plays moves that are known to be legal, with X first.
func positionAfter(v domain.Variant, moves []domain.Cell) *domain.Board {
	position := domain.NewBoard(v, domain.X)
	for _, cell := range moves {
		_ = position.Place(position.Next(), cell)
	}
	return position
}

// positionQuery names a position in an address.
func positionQuery(v domain.Variant, moves []domain.Cell) url.Values {
	return url.Values{"variant": {v.String()}, "move": cellNames(v, moves)}
}

func cellNames(v domain.Variant, cells []domain.Cell) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = params.CellName(cell, v)
	}
	return names
}
