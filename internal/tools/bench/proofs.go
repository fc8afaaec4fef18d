package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	solvedBoards = "../shared/data/solved-boards.tsv"
	proofTime    = 2 * time.Second
)

// proofs asks for the value of empty boards whose value is known.
func (b *bench) proofs() {
	s := b.serveFresh("proofs")
	defer s.stop()
	c := s.dial()
	defer c.close()
	token := c.signUp("analyst").tokens[0]
	prove := func(rows, cols, length int, want string) (time.Duration, bool) {
		began := time.Now()
		value := field(c.expect(http.StatusOK, "POST", "/v1/analysis", token,
			fmt.Sprintf(`{"rows":%d,"cols":%d,"win_length":%d,"moves":[]}`, rows, cols, length)), "value")
		if value != want && value != "unknown" {
			panic(fmt.Sprintf("%dx%dx%d is a %s, not a %s", rows, cols, length, want, value))
		}
		return time.Since(began), value == want
	}
	for i, want := range []string{"draw", "win"} {
		cols := 5 + i
		took, proved := prove(5, cols, 4, want)
		b.add(row{fmt.Sprintf("Proving 5x%dx4 a %s, seconds", cols, want), "≤ 2", ms(took), took.Seconds(), proved && took <= proofTime})
	}
	table, err := os.ReadFile(solvedBoards)
	if err != nil {
		log.Print("not measured: ", err)
		return
	}
	var boards, inTime float64
	var slowest time.Duration
	for line := range strings.Lines(string(table)) {
		var rows, cols, length int
		var result string
		if n, _ := fmt.Sscan(line, &rows, &cols, &length, &result); n < 4 || min(rows, cols) < domain.MinSide {
			continue
		}
		took, proved := prove(rows, cols, length, strings.Replace(result, "first", "win", 1))
		if boards, slowest = boards+1, max(slowest, took); proved && took <= proofTime {
			inTime++
		}
	}
	b.add(row{"Solved boards proved within 2 s each", "none", fmt.Sprintf("of %.0f; the slowest took %s", boards, ms(slowest)), inTime, true})
}
