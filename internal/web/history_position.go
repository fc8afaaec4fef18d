package web

import (
	"net/url"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/study"
)

// soughtPosition is the position by which the list of games is searched.
type soughtPosition struct {
	Variant   domain.Variant
	Thumbnail thumbnail
	// Moves and Then are the names of its moves, and of the one that the games went on with.
	Moves, Then        string
	Explorer, Analysis string
}

func (d display) newSoughtPosition(v domain.Variant, p *catalog.Position) *soughtPosition {
	sought := &soughtPosition{Variant: v, Moves: strings.Join(cellNames(v, p.Moves), " ")}
	if p.Then != nil {
		sought.Then = params.CellName(*p.Then, v)
	}
	moves := p.Line()
	sought.Thumbnail = d.newThumbnail(positionAfter(v, moves), domain.X)
	sought.Explorer, sought.Analysis = link("/explorer", positionQuery(v, moves)), link("/analysis", positionQuery(v, moves))
	return sought
}

// TypedMoves is the text of the form's field for a position, however the address gave it.
func (p historyPage) TypedMoves() string {
	if p.Position != nil {
		return p.Position.Moves
	}
	return strings.TrimSpace(p.typed + " " + strings.Join(p.query["move"], " "))
}

// addTypedMoves puts a typed list of moves into a query as the routes take it. If the
// query names no board, the moves are read on the first of the boards on which they can be played.
func addTypedMoves(query url.Values, typed string, boards []option) (err error) {
	if strings.TrimSpace(typed) == "" {
		return nil
	}
	if chosen := strings.TrimSpace(query.Get("variant")); chosen != "" {
		boards = []option{{Value: chosen}}
	}
	for _, board := range boards {
		var v domain.Variant
		var moves []domain.Cell
		if v, err = domain.ParseVariant(board.Value); err != nil {
			return err
		}
		if moves, err = record.ReadMoves(typed, v); err != nil {
			continue
		}
		if _, err = study.PlayOut("moves", v, moves); err == nil {
			query["variant"], query["move"] = []string{v.String()}, cellNames(v, moves)
			return nil
		}
	}
	return err
}
