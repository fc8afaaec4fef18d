package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

const importedGames = 50_000

func (b *bench) importing() {
	s := b.serveFresh("import")
	defer s.stop()
	var file strings.Builder
	for i := range importedGames {
		fmt.Fprintf(&file, `{"rows":3,"cols":3,"win_length":3,"players":{"X":"a%d","O":"b"},"moves":%s}`+"\n", i, cellsJSON(smallGames()[i%len(smallGames())]))
	}
	c := s.dial()
	defer c.close()
	token, began := c.signUp("importer").tokens[0], time.Now()
	if answer := c.post("/v1/import", token, file.String()); !bytes.Contains(answer, fmt.Appendf(nil, `"imported":%d,`, importedGames)) {
		panic("not every game was imported")
	}
	b.atLeast("3x3 games imported a second", importedGames/time.Since(began).Seconds(), 5000, fmt.Sprintf("%d in one request", importedGames))
}

// bulk exports and verifies both databases.
func (b *bench) bulk() {
	for _, job := range []struct {
		name string
		run  func(database string, games int) float64
	}{{"Exporting", b.export}, {"Verifying", b.verify}} {
		var took [2]time.Duration
		var memory float64
		for i, games := range b.sizes() {
			database := b.filled(games)
			began := time.Now()
			memory, took[i] = job.run(database, games), time.Since(began)
		}
		b.atMost(fmt.Sprintf("%s %d games: peak memory, MB", job.name, b.games), memory, 200, "")
		b.atMost(job.name+" them ÷ a tenth as many, time", float64(took[1])/float64(took[0]), 13,
			fmt.Sprintf("%.1f s ÷ %.1f s", took[1].Seconds(), took[0].Seconds()))
	}
}

func (b *bench) export(database string, games int) float64 {
	s := b.serve(database)
	defer s.stop()
	c := s.dial()
	defer c.close()
	answer := c.open("GET", "/v1/export?format=ndjson", "", "")
	defer answer.Body.Close()
	lines := bufio.NewScanner(answer.Body)
	for lines.Scan() {
		games--
	}
	if check(lines.Err()); games != 0 {
		panic("the export does not hold each game once")
	}
	return s.stop()
}

// verify also shows that the databases were filled as the server would have.
func (b *bench) verify(database string, _ int) (memory float64) {
	var out bytes.Buffer
	cmd := exec.CommandContext(b.ctx, b.binary, "verify", "--database-url", database)
	cmd.Stdout = &out
	check(cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			if err != nil {
				panic(fmt.Sprintf("verify: %v\n%.2000s", err, out.String()))
			}
			return peakMB(cmd.ProcessState, memory)
		case <-time.After(50 * time.Millisecond):
			memory = max(memory, memoryMB(cmd.Process.Pid, "VmHWM"))
		}
	}
}
