// Command match plays our computer against an engine that speaks the Gomocup
// protocol. Our own rules referee, and the games are saved as SGF.
//
// It may import any package, and no part of the product imports it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/record"
)

// match is the terms of a run. The first of its engines is ours.
type match struct {
	engines         [2][]string
	openings, sgf   string
	games, parallel int
	turn            time.Duration
	rule            string
}

func main() {
	var m match
	ours := flag.String("ours", "bin/tictactoe", "our program")
	opponent := flag.String("opponent", "", "the other engine's `path`; its arguments go last, after --")
	flag.StringVar(&m.openings, "openings", "../shared/data/openings-15x15.ndjson", "a `file` of openings, each played with both colours in turn")
	flag.StringVar(&m.sgf, "sgf", "bin/match.sgf", "the `file` for the games")
	flag.IntVar(&m.games, "games", 96, "games to play")
	flag.IntVar(&m.parallel, "parallel", 1, "games at once; each keeps one core busy")
	flag.DurationVar(&m.turn, "turn", 200*time.Millisecond, "time for a move")
	flag.StringVar(&m.rule, "rule", "freestyle", "or exact, renju or caro, for openings that state no rule")
	self := flag.String("swap2", "", "a `variant` on which the computer plays itself from its own Swap2 openings, with no opponent")
	flag.Parse()
	m.engines = [2][]string{{*ours, "brain"}, append([]string{*opponent}, flag.Args()...)}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if *self != "" {
		err = m.playItself(ctx, *self, os.Stdout)
	} else {
		err = m.run(ctx, os.Stdout)
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func (m match) run(ctx context.Context, out io.Writer) error {
	if m.engines[1][0] == "" || m.games < 1 || m.parallel < 1 {
		return errors.New("give the other engine's path, as in make match OPPONENT=path, and at least one game")
	}
	openings, err := m.readOpenings()
	if err != nil {
		return err
	}
	file, err := os.Create(m.sgf)
	if err != nil {
		return err
	}
	sgf := record.NewWriter(file, record.SGF)
	var mu sync.Mutex
	var all results
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(m.parallel)
	for i := range m.games {
		group.Go(func() error {
			opening := i / 2 % len(openings)
			r, err := m.play(ctx, openings[opening], i%2)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			r.opening = opening
			all = append(all, r)
			_, _ = fmt.Fprintf(out, "game %d: %s\n", i+1, r)
			return sgf.Write(r.record, r.game)
		})
	}
	if err := errors.Join(group.Wait(), sgf.Close(), file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "\nAgainst %s: %s\nThe games are in %s.\n", filepath.Base(m.engines[1][0]), all, m.sgf)
	return err
}

func (m match) readOpenings() (openings []*domain.Record, err error) {
	defaults, err := record.NewDefaults(nil, m.rule)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(m.openings)
	if err != nil {
		return nil, fmt.Errorf("%w (name the openings with -openings)", err)
	}
	defer file.Close()
	for opening, err := range record.Read(file, defaults) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.openings, err)
		}
		if v := opening.Variant; v.WinLength != gomocup.WinLength || v.Rows != v.Cols {
			return nil, fmt.Errorf("%s: an opening is on %s, and engines play five in a row on a square board", m.openings, v)
		}
		// The reader turns an illegal last move into a forfeit.
		if last := len(opening.Log); last > 0 && opening.Log[last-1].Kind == domain.KindForfeit {
			return nil, fmt.Errorf("%s: opening %d ends in a forfeit or an illegal move", m.openings, len(openings)+1)
		}
		openings = append(openings, opening)
	}
	return openings, nil
}
