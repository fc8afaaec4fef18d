package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

var marks = [2]domain.Mark{domain.X, domain.O}

// play referees one game, in which the engine with the given index has the first player's marks.
func (m match) play(ctx context.Context, opening *domain.Record, first int) (result, error) {
	r := result{ours: marks[first], record: &domain.Record{Setup: domain.Setup{Variant: opening.Variant, First: domain.X}}}
	names := [2]string{"tictactoe", filepath.Base(m.engines[1][0])}
	r.record.X.Name, r.record.O.Name = names[first], names[1-first]
	var engines [2]*engine
	for i, command := range m.engines {
		var err error
		if engines[i], err = startEngine(ctx, command, opening.Variant, m.turn); err != nil {
			return r, fmt.Errorf("%s: %w", command[0], err)
		}
		defer engines[i].end()
	}
	board := domain.NewBoard(opening.Variant, domain.X)
	for given := opening.Moves(); !board.Over() && r.fault == nil; {
		entry, who := domain.Entry{Kind: domain.KindPlace, Mark: board.Next()}, (first+board.Ply())%2
		if board.Ply() < len(given) {
			entry.Cell = given[board.Ply()]
		} else {
			time.Sleep(pause)
			began := time.Now()
			entry.Cell, r.fault = engines[who].move(r.record.Moves())
			r.times[who] = append(r.times[who], time.Since(began))
		}
		if r.fault == nil {
			r.fault = board.Place(entry.Mark, entry.Cell)
		}
		if r.fault != nil {
			entry = domain.Entry{Kind: domain.KindForfeit, Mark: entry.Mark}
		}
		r.record.Log = append(r.record.Log, entry)
	}
	var err error
	if r.game, err = domain.CheckImport(r.record); err != nil {
		return r, err
	}
	return r, ctx.Err()
}
