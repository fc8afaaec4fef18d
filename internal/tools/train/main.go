//go:build train

// Command train fits the engine's weights to games that it plays against itself.
//
// It may import any package, and no part of the product imports it.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/tictactoe/tictactoe/internal/engine"
)

func main() {
	var t engine.Training
	flag.IntVar(&t.Rounds, "rounds", 2, "rounds of playing and fitting")
	flag.IntVar(&t.Games, "games", 2000, "games in a round")
	flag.IntVar(&t.Nodes, "nodes", 5000, "nodes searched for a move")
	flag.Uint64Var(&t.Seed, "seed", 1, "seed of the random openings")
	out := flag.String("out", "internal/engine/weights.go", "the file to write")
	flag.Parse()
	err := engine.Train(t, func(source []byte, note string) error {
		log.Print(note)
		return os.WriteFile(*out, source, 0o600)
	})
	if err != nil {
		log.Fatal(err)
	}
}
