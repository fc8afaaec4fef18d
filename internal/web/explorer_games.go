package web

import (
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/params"
)

// latestThrough returns the newest of the games that the explorer counts at a position.
func (s *Site) latestThrough(v *visit, f domain.ExplorerFilter) ([]tile, error) {
	filter, position := domain.GameFilter{Variant: f.Variant, Player: f.Player, Status: domain.Finished}, &catalog.Position{Moves: f.Moves}
	if len(f.Moves) > 0 {
		filter.Position = position
	}
	games, err := s.newest(v, filter, exploredGames)
	if err != nil {
		return nil, err
	}
	tiles := v.tiles(games, domain.Player{})
	return tiles, s.turnToMatch(v, tiles, position)
}

// turnToMatch turns the games that a search found so that they match its position.
// Their links then open the replay there.
func (s *Site) turnToMatch(v *visit, found []tile, position *catalog.Position) error {
	for i := range found {
		if err := limit.NextTurn(v.ctx); err != nil {
			return err
		}
		record, _, err := s.service.Record(v.ctx, found[i].ID)
		if domain.CodeOf(err) == domain.CodeNotFound { // An import that was just deleted.
			continue
		} else if err != nil {
			return err
		}
		found[i].turn(record.Moves(), position)
	}
	return nil
}

// turn matches a game to a position. Where several symmetries would do, it takes one
// that makes the game's next move that of its row in the explorer.
func (t *tile) turn(moves []domain.Cell, position *catalog.Position) {
	row := *position
	if n := position.Continuation(t.Variant, moves); row.Then == nil && n != domain.NoMove {
		row.Then = &domain.Cell{Row: n / t.Variant.Cols, Col: n % t.Variant.Cols}
	}
	symmetry, ok := row.Symmetry(t.Variant, moves)
	if !ok {
		return
	}
	marks := map[domain.Cell]domain.Mark{}
	for _, cell := range moves {
		marks[t.Variant.Reflect(cell, symmetry)] = t.Board.At(cell)
	}
	turned := domain.RestoreBoard(t.Variant, "", func(c domain.Cell) domain.Mark { return marks[c] })
	t.Thumbnail = t.visit.Display().newThumbnail(turned, t.First)

	if row.Then != nil {
		t.WentOn = params.CellName(*row.Then, t.Variant)
	}
	turn := ""
	if symmetry != 0 {
		turn = strconv.Itoa(symmetry)
	}
	t.Path = link(t.Path, nil, "ply", strconv.Itoa(len(position.Line())), "turn", turn)
}
