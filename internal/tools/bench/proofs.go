package main

import (
	"bytes"
	"encoding/json"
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
	forcedWins   = "../shared/data/forced-wins.ndjson"
	proofTime    = 2 * time.Second
)

// proofs asks for the value of empty boards, and of positions, whose value is known.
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
	b.forcedWins(c, token)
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

// forcedWins counts the wins that an analysis proves, of some that another engine found.
func (b *bench) forcedWins(c *client, token string) {
	lines, err := os.ReadFile(forcedWins)
	if err != nil {
		log.Print("not measured: ", err)
		return
	}
	var positions, proved float64
	var slowest time.Duration
	for line := range bytes.Lines(lines) {
		var position struct{ Moves json.RawMessage }
		check(json.Unmarshal(line, &position))
		began := time.Now()
		answer := c.expect(http.StatusOK, "POST", "/v1/analysis", token, fmt.Sprintf(`{"rows":15,"cols":15,"win_length":5,"moves":%s}`, position.Moves))
		positions, slowest = positions+1, max(slowest, time.Since(began))
		var verdict struct{ Value string }
		check(json.Unmarshal(answer, &verdict))
		if verdict.Value == "win" {
			proved++
		} else if verdict.Value != "unknown" {
			panic(fmt.Sprintf("%s is a win, not a %s", position.Moves, verdict.Value))
		}
	}
	b.atLeast("Forced wins proved on 15x15", proved, 170, fmt.Sprintf("of %.0f; the slowest took %s", positions, ms(slowest)))
}
