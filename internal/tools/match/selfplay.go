package main

import (
	"context"
	"fmt"
	"io"

	"github.com/tictactoe/tictactoe/domain"
	computer "github.com/tictactoe/tictactoe/internal/engine"
)

// playItself plays the computer against itself from its own Swap2 openings, and
// reports what each colour scored, and the colour that it would have chosen.
func (m match) playItself(ctx context.Context, variant string, out io.Writer) error {
	v, err := domain.ParseVariant(variant)
	if err != nil {
		return err
	}
	var first, chooser results
	for i := range m.games {
		r, chosen, err := m.ownGame(ctx, v)
		if err != nil {
			return err
		}
		r.opening = i
		_, _ = fmt.Fprintf(out, "game %d: %s\n", i+1, r)
		first = append(first, r)
		r.ours = chosen
		chooser = append(chooser, r)
	}
	share, low, high := first.score()
	choice, _, _ := chooser.score()
	_, err = fmt.Fprintf(out, "\nOn %s, X scored %.1f%%, likely %.1f to %.1f, and O %.1f%%. The side that it chose scored %.1f%%.\n",
		v, 100*share, 100*low, 100*high, 100-100*share, 100*choice)
	return err
}

// ownGame returns a game as X saw it, and the side that the computer preferred after the opening.
func (m match) ownGame(ctx context.Context, v domain.Variant) (r result, chosen domain.Mark, err error) {
	r = result{ours: domain.X, record: &domain.Record{Setup: domain.Setup{Variant: v, First: domain.X}}}
	board := domain.NewBoard(v, domain.X)
	cells, err := computer.Engine{}.Swap2(ctx, board, domain.LevelHard)
	for err == nil && !board.Over() {
		entry := domain.Entry{Kind: domain.KindPlace, Mark: board.Next()}
		if board.Ply() == len(cells) {
			move, _ := computer.Engine{ThinkTime: 4 * m.turn}.Swap2(ctx, board, domain.LevelHard) // If ctx has ended, the move fails too.
			chosen = map[bool]domain.Mark{true: domain.X, false: domain.O}[len(move) == 0]
		}
		if board.Ply() < len(cells) {
			entry.Cell = cells[board.Ply()]
		} else if entry.Cell, err = (computer.Engine{ThinkTime: m.turn}).Move(ctx, board, domain.LevelHard); err != nil {
			break
		}
		r.record.Log, err = append(r.record.Log, entry), board.Place(entry.Mark, entry.Cell)
	}
	if err == nil {
		r.game, err = domain.CheckImport(r.record)
	}
	return r, chosen, err
}
