package domain

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	foldInterval = 250 * time.Millisecond
	// After a fold, the next waits foldRest times as long as it took, up to maxFoldRest.
	foldRest    = 50
	maxFoldRest = time.Second
)

// ExplorerStore keeps how finished games went on from each early position.
// Endings and imports only queue their games for it.
type ExplorerStore interface {
	// Outcomes returns the results for the first player by canonical cell: over
	// one player's games, or over all if player is 0.
	Outcomes(ctx context.Context, variant Variant, position string, player int32) (map[int]Tally, error)
	// FoldQueue adds all games that are queued by now.
	FoldQueue(ctx context.Context) error
}

// ExplorerFilter names a position, and optionally whose games to look at.
type ExplorerFilter struct {
	Variant Variant
	Moves   []Cell
	Player  string
}

// Exploration is how games through a position ended for the first player, in all
// and by their next move, most played first.
type Exploration struct {
	Tally
	Moves []ExploredMove
}

// ExploredMove stands for itself and for the later cells that symmetry makes equal to it.
type ExploredMove struct {
	Cell Cell
	Tally
}

// Explore tells what was played from a position in finished games, by any order
// of moves, rotation or mirror.
func (s *Service) Explore(ctx context.Context, f ExplorerFilter) (Exploration, error) {
	v := cmp.Or(f.Variant, DefaultVariant())
	if len(f.Moves) > ExplorerPlies {
		return Exploration{}, Errorf(CodeInvalidValue, "move may be given at most %d times: the explorer goes no deeper.", ExplorerPlies)
	}
	if _, err := playOut("move", v, f.Moves); err != nil {
		return Exploration{}, err
	}
	var player int32
	if err := s.optionalPlayer(ctx, &player, f.Player); errors.Is(err, errNoMatch) {
		return Exploration{}, nil
	} else if err != nil {
		return Exploration{}, err
	}
	position, number := game.Canonical(v, f.Moves)
	outcomes, err := s.cfg.Explorer.Outcomes(ctx, v, position, player)
	var found Exploration
	for _, tally := range outcomes {
		found.Tally = found.Plus(tally)
	}
	for i := range v.Rows * v.Cols {
		cell := Cell{Row: i / v.Cols, Col: i % v.Cols}
		if canonical := number(cell); outcomes[canonical].Games() > 0 {
			found.Moves = append(found.Moves, ExploredMove{cell, outcomes[canonical]})
			delete(outcomes, canonical)
		}
	}
	slices.SortStableFunc(found.Moves, func(a, b ExploredMove) int { return b.Games() - a.Games() })
	return found, err
}

// fold adds the queued games to the explorer, and then rests in step with the work
// that it had: the more games are folded at once, the more rows they share.
func (s *Service) fold(ctx context.Context) error {
	began := time.Now()
	if err := s.cfg.Explorer.FoldQueue(ctx); err != nil {
		return err
	}
	select {
	case <-time.After(min(foldRest*time.Since(began), maxFoldRest)):
	case <-ctx.Done():
	}
	return nil
}
