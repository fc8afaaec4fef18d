package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// ExplorerStore keeps how finished games went on from each early position.
// Endings and imports only queue their games for it.
type ExplorerStore interface {
	// Outcomes returns the results for the first player by canonical cell: over
	// one player's games, or over all if player is 0.
	Outcomes(ctx context.Context, variant game.Variant, position string, player int32) (map[int]game.Tally, error)
	// FoldQueue adds all games that are queued by now.
	FoldQueue(ctx context.Context) error
}

// MaxExplored is how many games the explorer counts, newest first, in a position
// of more than game.ExplorerPlies marks.
const MaxExplored = 10_000

// PositionStore finds the games that reached a position of any depth.
type PositionStore interface {
	// OutcomesAfter is Outcomes over the newest games through the position after some moves. A cell
	// has its number in reading order: the least of those that symmetry makes equal.
	OutcomesAfter(ctx context.Context, variant game.Variant, moves []game.Cell, player int32, limit int) (map[int]game.Tally, error)
}

// ExplorerFilter names a position, and optionally whose games to look at.
type ExplorerFilter struct {
	Variant game.Variant
	Moves   []game.Cell
	Player  string
}

// Exploration is how games through a position ended for the first player, in all
// and by their next move, most played first.
type Exploration struct {
	game.Tally
	Moves []ExploredMove
}

// ExploredMove stands for itself and for the later cells that symmetry makes equal to it.
type ExploredMove struct {
	Cell game.Cell
	game.Tally
}

// Explorer reads what was played. It is safe for concurrent use.
type Explorer struct {
	Store    ExplorerStore
	Accounts *account.Service
}

// Explore tells what was played from a position in finished games, by any order
// of moves, rotation or mirror.
func (e Explorer) Explore(ctx context.Context, f ExplorerFilter) (Exploration, error) {
	v := cmp.Or(f.Variant, game.DefaultVariant())
	if _, err := PlayOut("move", v, f.Moves); err != nil {
		return Exploration{}, err
	}
	player, err := e.Accounts.KeyOf(ctx, f.Player)
	if errors.Is(err, account.ErrNobody) {
		return Exploration{}, nil
	} else if err != nil {
		return Exploration{}, err
	}
	outcomes, number, err := e.outcomes(ctx, v, f.Moves, player)
	if err != nil {
		return Exploration{}, err
	}
	var found Exploration
	for _, tally := range outcomes {
		found.Tally = found.Plus(tally)
	}
	for i := range v.Rows * v.Cols {
		cell := game.Cell{Row: i / v.Cols, Col: i % v.Cols}
		if canonical := number(cell); outcomes[canonical].Games() > 0 {
			found.Moves = append(found.Moves, ExploredMove{cell, outcomes[canonical]})
			delete(outcomes, canonical)
		}
	}
	slices.SortStableFunc(found.Moves, func(a, b ExploredMove) int { return b.Games() - a.Games() })
	return found, nil
}

// outcomes returns how games went on from a position, and the function that gives a move's key in that map.
func (e Explorer) outcomes(ctx context.Context, v game.Variant, moves []game.Cell, player int32) (map[int]game.Tally, func(game.Cell) int, error) {
	if len(moves) <= game.ExplorerPlies {
		position, number := game.Canonical(v, moves)
		outcomes, err := e.Store.Outcomes(ctx, v, position, player)
		return outcomes, number, err
	}
	deep, ok := e.Store.(interface{ Positions() PositionStore })
	if !ok {
		return nil, nil, game.Errorf(game.CodeInvalidValue, "move may be given at most %d times: this server's store goes no deeper.", game.ExplorerPlies)
	}
	outcomes, err := deep.Positions().OutcomesAfter(ctx, v, moves, player, MaxExplored)
	return outcomes, func(c game.Cell) int { return c.Row*v.Cols + c.Col }, err
}
