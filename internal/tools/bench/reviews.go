package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const engineGames = "../shared/data/records/gomocup-2024/*.psq"

var reviewEvery = flag.Int("review-every", 1, "review only every `n`th of the engines' games")

// marks counts what the reviews of games that end in a line have marked.
type marks struct {
	games, losersMarked, losersByProof int
	// moves and marked count the winners' moves first, and then the losers'.
	moves, marked [2]int
	keptWins      int
}

// reviews asks for the review of each game between engines that ends in a line, one at a time.
func (b *bench) reviews() {
	files := must(filepath.Glob(engineGames))
	if len(files) == 0 {
		log.Print("not measured: there is no ", engineGames)
		return
	}
	s := b.serveFresh("reviews")
	defer s.stop()
	c := s.dial()
	defer c.close()
	token := c.signUp("reviewer").tokens[0]
	var count marks
	var first, again timings
	for i := 0; i < len(files); i += max(*reviewEvery, 1) {
		var imported wire.List[wire.Game]
		check(json.Unmarshal(c.post("/v1/import", token, string(must(os.ReadFile(files[i])))), &imported))
		game := imported.Items[0]
		if domain.Ending(game.Ending) != domain.EndingLine {
			continue
		}
		var review wire.List[wire.ReviewedMove]
		for _, took := range []*timings{&first, &again} {
			began := time.Now()
			answer := c.get("/v1/games/" + game.ID + "/analysis")
			*took = append(*took, time.Since(began))
			check(json.Unmarshal(answer, &review))
		}
		count.add(review.Items, domain.Mark(game.Winner))
		count.keptWins += c.markedWins(token, game, review.Items)
	}
	b.atLeast("Games with a marked move by the loser, %", percent(count.losersMarked, count.games), 85,
		fmt.Sprintf("%d of %d games; in %d a mark rests on a proof", count.losersMarked, count.games, count.losersByProof))
	b.atMost("Winners' moves that are marked, %", percent(count.marked[0], count.moves[0]), 10,
		fmt.Sprintf("%d of %d; of the losers' moves, %d of %d", count.marked[0], count.moves[0], count.marked[1], count.moves[1]))
	b.atMost("Marked moves that keep a proved win", float64(count.keptWins), 0,
		fmt.Sprintf("of %d, by the review or by an analysis of the position after the move", count.marked[0]+count.marked[1]))
	b.atMost("The slowest review, seconds", first.percentile(100).Seconds(), 5,
		fmt.Sprintf("the median took %s, and %s once stored", ms(first.percentile(50)), ms(again.percentile(50))))
}

func (m *marks) add(review []wire.ReviewedMove, winner domain.Mark) {
	var marked, byProof bool
	for _, move := range review {
		side := 0
		if move.Player != winner {
			side = 1
		}
		m.moves[side]++
		if move.Judgement == "" {
			continue
		}
		m.marked[side]++
		if move.Player != winner {
			marked, byProof = true, byProof || move.Value.Before == domain.Win || move.Value.After == domain.Loss
		}
	}
	m.games++
	if marked {
		m.losersMarked++
	}
	if byProof {
		m.losersByProof++
	}
}

// markedWins counts the marked moves that keep a proved win. An analysis has more time for
// a position than a review, so it gives a second opinion on each.
func (c *client) markedWins(token string, game wire.Game, review []wire.ReviewedMove) (count int) {
	var cells []domain.Cell
	for _, move := range review {
		if cells = append(cells, domain.Cell(move.Cell)); move.Judgement == "" || move.Value.After == domain.Loss {
			continue
		}
		position := fmt.Sprintf(`{"rows":%d,"cols":%d,"win_length":%d,"moves":%s}`, game.Rows, game.Cols, game.WinLength, cellsJSON(cells))
		if move.Value.After == domain.Win || field(c.expect(http.StatusOK, "POST", "/v1/analysis", token, position), "value") == "loss" {
			log.Printf("move %d of %d keeps a win, but %s", move.Ply, len(review), move.Comment)
			count++
		}
	}
	return count
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
