package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament/format"
)

func (b *bench) tournaments() {
	b.pairing()
	b.viewers()
	b.arena()
	b.clubReads()
}

// pairing plays a Swiss with random results, without a server.
func (b *bench) pairing() {
	t := format.Tournament{Kind: format.Swiss, GamesPerPairing: 1, SwissRounds: format.DefaultSwissRounds(b.players), Entrants: make([]format.Entrant, b.players)}
	var took timings
	for random := seeded(0); t.Round() < t.SwissRounds; {
		began, round := time.Now(), t.NextRound()
		if took = append(took, time.Since(began)); len(round) != (b.players+1)/2 {
			panic(fmt.Sprintf("round %d has %d pairings", t.Round()+1, len(round)))
		}
		for _, p := range round {
			if points := float64(random.IntN(3)) / 2; p.Result == nil {
				p.Result = format.Ruled([2]float64{points, 1 - points}, format.NoForfeit, 1)
			}
			t.Pairings = append(t.Pairings, p)
		}
	}
	b.atMost(fmt.Sprintf("Pairing a Swiss round of %d players, seconds", b.players), took.percentile(100).Seconds(), 5, fmt.Sprintf("the slowest of %d rounds", len(took)))
}

// contest is a tournament on a server. Its players are named by entrantName.
type contest struct {
	path, organiser string
	tokens          []string
}

func entrantName(i int) string { return fmt.Sprint("entrant", i) }

// newContest creates a tournament with the given fields, and enters new players.
func (c *client) newContest(players int, fields string) contest {
	register := func(name string) string { return field(c.post("/v1/players", "", `{"name":"`+name+`"}`), "token") }
	t := contest{organiser: register("organiser")}
	t.path = "/v1/tournaments/" + decoded[struct{ ID string }](c.post("/v1/tournaments", t.organiser, `{"name":"Bench",`+fields+`}`)).ID
	for i := range players {
		t.tokens = append(t.tokens, register(entrantName(i)))
		c.expect(http.StatusOK, "POST", t.path+"/players", t.tokens[i], "{}")
	}
	return t
}

func decoded[T any](text []byte) (value T) {
	check(json.Unmarshal(text, &value))
	return value
}

// swissOf32 plays all but the last round of a Swiss by rulings. It returns a function that sets
// the result of one pairing of the last round, to another value each time.
func (c *client) swissOf32() (t contest, correct func()) {
	const players, rounds = 32, 6
	t = c.newContest(players, fmt.Sprintf(`"format":"swiss","pace":"manual","rounds":%d,"game":{"move_time_limit_seconds":86400}`, rounds))
	c.expect(http.StatusOK, "POST", t.path+"/start", t.organiser, "")
	rulings := 0
	rule := func(pairing int) {
		rulings++
		c.expect(http.StatusOK, "PUT", fmt.Sprintf("%s/pairings/%d/result", t.path, pairing), t.organiser, fmt.Sprintf(`{"points":[%d,%d]}`, rulings%3, 2-rulings%3))
	}
	for round := 1; round < rounds; round++ {
		for board := range players / 2 {
			rule((round-1)*players/2 + board + 1)
		}
		c.expect(http.StatusOK, "POST", fmt.Sprintf("%s/next?round=%d", t.path, round+1), t.organiser, "")
	}
	return t, func() { rule(rounds * players / 2) }
}

// events opens a stream, and returns a function that waits for its next event, or nil at its end.
func (c *client) events(path, token string) (next func() []byte) {
	answer := c.open("GET", path, token, "") //nolint:bodyclose // It ends with the connection.
	if answer.StatusCode != http.StatusOK {
		panic(fmt.Sprintf("%s: %s %s", path, answer.Status, must(io.ReadAll(answer.Body))))
	}
	lines := bufio.NewScanner(answer.Body)
	return func() []byte {
		for lines.Scan() {
			if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); ok {
				return data
			}
		}
		return nil
	}
}

// viewers counts how often standings are computed while every viewer reads them after each change.
func (b *bench) viewers() {
	const changes = 10
	s := b.serveFresh("viewers")
	defer s.stop()
	c := s.dial()
	defer c.close()
	t, correct := c.swissOf32()
	correct()
	time.Sleep(2 * time.Second) // The worker ends the games that the rulings made needless, which are changes too.
	streams := make([]func() []byte, b.players)
	for i := range streams {
		viewer := s.dialFrom(2 + i/streamsPerAddress)
		defer viewer.close()
		check(viewer.conn.SetDeadline(time.Now().Add(5 * patience)))
		streams[i] = viewer.events(t.path+"/events", "")
	}
	everyoneReads := func() {
		together(s, atOnce, func(first int, reader *client) []struct{} {
			for i := first; i < len(streams); i += atOnce {
				if streams[i]() == nil {
					panic("a viewer missed a change")
				}
				reader.get(t.path + "/standings")
			}
			return nil
		})
	}
	everyoneReads() // A stream opens with the tournament as it is.
	before := c.computations()
	for range changes {
		correct()
		everyoneReads()
	}
	computed := c.computations() - before
	if computed == 0 {
		panic("the changes were not counted")
	}
	b.atMost(fmt.Sprintf("Computations of the standings for each change, with %d viewers", b.players), computed/changes, 1, fmt.Sprintf("%v for %d changes", computed, changes))
}

func (c *client) computations() float64 {
	found := regexp.MustCompile(`(?m)^tictactoe_tournament_computations_total (\S+)`).FindSubmatch(c.get("/metrics"))
	if found == nil {
		panic("/metrics does not count the computations of standings")
	}
	return must(strconv.ParseFloat(string(found[1]), 64))
}

// clubReads times a club's table and a tournament's standings, on a copy of the larger database.
func (b *bench) clubReads() {
	const members = 30
	b.filled(b.games)
	database := b.database("tables", true)
	b.exec(b.db.URL(), `DROP DATABASE tables`, fmt.Sprintf(`CREATE DATABASE tables TEMPLATE games_%d`, b.games))
	defer b.exec(b.db.URL(), `DROP DATABASE tables WITH (FORCE)`)
	r := b.newReader(database, b.games)
	defer r.server.stop()
	t, correct := r.swissOf32()
	club := decoded[struct{ ID string }](r.post("/v1/clubs", t.organiser, `{"name":"Bench"}`)).ID
	// Players with neighbouring numbers have played each other.
	b.exec(database, fmt.Sprintf(`INSERT INTO club_members (club_id, player_id, organiser)
		SELECT id, n, false FROM clubs, generate_series(2, %d) AS n`, members+1), `ANALYZE clubs, club_members`)

	var gets, clubTables, standings timings
	timed := func(path, token string) time.Duration {
		began := time.Now()
		r.expect(http.StatusOK, "GET", path, token, "")
		return time.Since(began)
	}
	for sample := range samples {
		gets = append(gets, r.time(quickReads[0][1], sample))
	}
	for range samples {
		clubTables = append(clubTables, timed("/v1/leaderboard?by=points&max_per_pair=2&club="+club, t.organiser))
	}
	for range samples {
		correct()
		standings = append(standings, timed(t.path+"/standings", ""))
	}
	b.ratioAtMost(fmt.Sprintf("At %d games, the table of a club of %d, p95 ÷ the median GET of a game", b.games, members), clubTables.percentile(95), gets.percentile(50), 20)
	b.ratioAtMost("The standings of a Swiss of 32 after a change, p95 ÷ that GET", standings.percentile(95), gets.percentile(50), 20)
}
