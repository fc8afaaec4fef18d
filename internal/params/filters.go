package params

import (
	"cmp"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
)

// Page reads limit and cursor.
func (r *Reader) Page() domain.PageRequest {
	return domain.PageRequest{Limit: r.Int("limit"), Cursor: r.Text("cursor")}
}

// Variant reads variant, and is zero without it.
func (r *Reader) Variant() domain.Variant {
	text := r.Text("variant")
	if text == "" {
		return domain.Variant{}
	}
	variant, err := domain.ParseVariant(text)
	r.Fail(err)
	return variant
}

// GameFilter reads the filters of the list of games.
func (r *Reader) GameFilter() domain.GameFilter {
	filter := domain.GameFilter{
		Player:      r.Text("player"),
		Opponent:    r.Text("opponent"),
		Turn:        r.Text("turn"),
		Invited:     r.Text("invited"),
		Tournament:  r.Text("tournament"),
		ImportedBy:  r.Text("imported_by"),
		Imported:    r.Bool("imported"),
		Status:      domain.Status(r.Text("status")),
		Variant:     r.Variant(),
		Rated:       r.Bool("rated"),
		Result:      domain.Result(r.Text("result")),
		Ending:      domain.Ending(r.Text("ending")),
		Period:      r.Period(),
		OpeningRule: domain.OpeningRule(r.Text("opening_rule")),
	}
	position := catalog.Position{Moves: r.moves(filter.Variant)}
	if text := r.Text("then"); text != "" {
		position.Then = new(r.cell("then", text, filter.Variant))
	}
	if len(position.Line()) > 0 {
		filter.Position = &position
	}
	return filter
}

// TableFilter reads the parameters of a leaderboard.
func (r *Reader) TableFilter() domain.TableFilter {
	return domain.TableFilter{
		Variant:    r.Variant(),
		By:         domain.Order(r.Text("by")),
		Period:     r.Period(),
		Players:    r.All("player"),
		MaxPerPair: r.Int("max_per_pair"),
		MinGames:   r.Int("min_games"),
		Around:     r.Text("around"),
	}
}

// ExplorerFilter reads the explorer's position and player.
func (r *Reader) ExplorerFilter() domain.ExplorerFilter {
	filter := domain.ExplorerFilter{Variant: r.Variant(), Player: r.Text("player")}
	filter.Moves = r.moves(filter.Variant)
	return filter
}

// moves reads each move, on the board of a variant or else of the default one.
func (r *Reader) moves(v domain.Variant) (moves []domain.Cell) {
	for _, text := range r.All("move") {
		moves = append(moves, r.cell("move", text, v))
	}
	return moves
}

func (r *Reader) cell(name, text string, v domain.Variant) domain.Cell {
	cell, ok := ParseCell(text)
	if !ok {
		cell, ok = ParseCellName(text, cmp.Or(v, domain.DefaultVariant()))
	}
	if !ok {
		r.malformed("%s must be written as h8, or as row,col such as 1,1, not %.40q.", name, text)
	}
	return cell
}
