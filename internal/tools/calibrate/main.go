//go:build train

// Command calibrate fits the engine's winning chances to the results of real games, and
// reports how well such a fit foretells the games that it has not seen.
//
// It may import any package, and no part of the product imports it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/engine"
	"github.com/tictactoe/tictactoe/internal/record"
)

// folds is how many parts the games are dealt into. Each is judged by a fit to the others.
const folds = 5

type game struct {
	folder  string
	guesses []engine.Guess
}

func main() {
	records := flag.String("records", "../shared/data/records", "a `folder` of folders of games")
	nodes := flag.Int("nodes", 20_000, "nodes searched for a position")
	out := flag.String("out", "internal/engine/fitted.go", "the file to write")
	flag.Parse()
	files, err := filepath.Glob(filepath.Join(*records, "*", "*"))
	if err != nil {
		log.Fatal(err)
	}
	var games []game
	for _, file := range files {
		more, err := guessFile(file, *nodes)
		if err != nil {
			log.Fatalf("%s: %v", file, err)
		}
		games = append(games, more...)
	}
	if len(games) < folds {
		log.Fatalf("the folders in %s hold %d finished games, and %d are needed", *records, len(games), folds)
	}
	_, source := engine.FitChance(guessesWithout(games, -1))
	if err := os.WriteFile(*out, source, 0o600); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d games\n\n", len(games))
	report(crossValidate(games))
}

func guessesWithout(games []game, fold int) (guesses []engine.Guess) {
	for i, g := range games {
		if i%folds != fold {
			guesses = append(guesses, g.guesses...)
		}
	}
	return guesses
}

// crossValidate returns, by folder, the forecasts of curves that were not fitted to the game.
func crossValidate(games []game) map[string][]forecast {
	forecasts := map[string][]forecast{}
	for fold := range folds {
		chance, _ := engine.FitChance(guessesWithout(games, fold))
		for i := fold; i < len(games); i += folds {
			for _, g := range games[i].guesses {
				forecasts[games[i].folder] = append(forecasts[games[i].folder], forecast{chance(g), g.Result})
			}
		}
	}
	return forecasts
}

// guessFile returns the guesses of each game in a file that was played to its end on the board.
func guessFile(name string, nodes int) (games []game, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for r, err := range record.Read(file, record.Defaults{}) {
		if err != nil {
			return nil, err
		}
		var boards []*domain.Board
		board := domain.NewBoard(r.Variant, r.First)
		for _, cell := range r.Moves() {
			boards = append(boards, board.Clone())
			if err := board.Place(board.Next(), cell); err != nil {
				return nil, err
			}
		}
		if board.Over() {
			games = append(games, game{filepath.Base(filepath.Dir(name)), engine.Guesses(boards, board.Winner(), nodes)})
		}
	}
	return games, nil
}
