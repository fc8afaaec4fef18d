package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// thought is the pause before each move, which keeps a player within the default rate limit.
	thought    = 120 * time.Millisecond
	clockField = `,"clock":{"initial_seconds":300,"increment_seconds":3}`
)

// soakedGame is a game that has ended.
type soakedGame struct {
	id, player string
	moves      []domain.Cell
}

// receiveNotices starts the players' webhook on loopback. It times each notice from its cause.
func (s *soak) receiveNotices() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var notice struct{ Timestamp time.Time }
		if err := json.NewDecoder(r.Body).Decode(&notice); err == nil {
			s.noteLag(noticeLag, time.Since(notice.Timestamp))
		}
	}))
}

// startPlayers starts the games between pairs, those against the computer, and those that run out of time.
func (s *soak) startPlayers(webhook string) {
	c := s.server.dial()
	defer c.close()
	for i := range 8 {
		p := c.signUp(fmt.Sprint("pair", i))
		if i%2 == 0 {
			c.post("/v1/me/channels", p.tokens[0], `{"kind":"webhook","url":"`+webhook+`"}`)
		}
		s.repeat(thought, func(c *client, random *rand.Rand) {
			if i < 6 {
				s.lastSmall.Store(s.playWatched(c, p, "", randomGame(domain.DefaultVariant(), random)))
			} else {
				s.lastLarge.Store(s.playWatched(c, p, bigFields, randomGame(must(domain.ParseVariant("15x15x5")), random)))
			}
		})
	}
	lone, absent := c.signUp("lone"), c.signUp("absent")
	s.repeat(time.Second, func(c *client, random *rand.Rand) {
		s.playComputer(c, lone.tokens[0], `"level":"`+[]string{"easy", "medium", "hard"}[random.IntN(3)]+`"`, random)
	})
	s.repeat(30*time.Second, func(c *client, random *rand.Rand) {
		s.playComputer(c, lone.tokens[1], `"level":"hard"`+bigFields, random)
	})
	s.repeat(thought, func(c *client, _ *rand.Rand) {
		s.noteLag(timeoutLag, s.server.awaitTimeout(c.startTimed(absent, 2)))
	})
}

// playWatched plays a game with a clock, and follows it in the game's stream or in a player's.
func (s *soak) playWatched(c *client, p pair, fields string, moves []domain.Cell) *soakedGame {
	game, viewer := c.create(p, fields+clockField), s.server.dial()
	defer viewer.close()
	check(viewer.conn.SetDeadline(time.Now().Add(5 * patience)))
	path := "/v1/games/" + game + "/events"
	if fields != "" {
		path = "/v1/me/events"
	}
	next := viewer.events(path, p.tokens[1])
	for ply, cell := range moves {
		time.Sleep(thought)
		sent := time.Now()
		s.noteLag(moveLag, c.move(p, game, ply, cell))
		s.moves.Add(1)
		for seen := (botGame{}); seen.ID != game || seen.Ply <= ply; {
			event := next()
			if event == nil {
				panic(path + " ended before its game")
			}
			// A game's stream wraps the game, and a player's does not.
			if seen = decoded[struct{ Game botGame }](event).Game; seen.ID == "" {
				seen = decoded[botGame](event)
			}
		}
		s.noteLag(eventLag, time.Since(sent))
	}
	return &soakedGame{game, p.opponent, moves}
}

func (s *soak) playComputer(c *client, token, fields string, random *rand.Rand) {
	id := decoded[botGame](c.post("/v1/games", token, `{"opponent":"computer",`+fields+`}`)).ID
	for s.moveAtRandom(c, id, func(botGame) string { return token }, random) {
		time.Sleep(thought)
	}
}

// moveAtRandom reads a game, and moves in it unless it is over.
func (s *soak) moveAtRandom(c *client, id string, tokenFor func(botGame) string, random *rand.Rand) (moved bool) {
	g := decoded[botGame](c.get("/v1/games/" + id))
	if g.Status != domain.Active {
		return false
	}
	c.post("/v1/games/"+id+"/moves", tokenFor(g), moveBody(g.Ply, g.freeCell(random)))
	s.moves.Add(1)
	return true
}

// startTournaments has six players play one tournament after another.
func (s *soak) startTournaments() {
	c := s.server.dial()
	defer c.close()
	tokens := map[string]string{}
	for i := range 6 {
		tokens[entrantName(i)] = field(c.post("/v1/players", "", `{"name":"`+entrantName(i)+`"}`), "token")
	}
	organiser := tokens[entrantName(0)]
	mover := func(g botGame) string {
		if g.NextTurn == "X" {
			return tokens[g.Players.X]
		}
		return tokens[g.Players.O]
	}
	s.repeat(time.Second, func(c *client, random *rand.Rand) {
		format := []string{"swiss", "knockout", "round_robin"}[s.tournaments.Load()%3]
		id := decoded[struct{ ID string }](c.post("/v1/tournaments", organiser, `{"name":"Soak","format":"`+format+`"}`)).ID
		path := "/v1/tournaments/" + id
		for _, token := range tokens {
			c.expect(http.StatusOK, "POST", path+"/players", token, "{}")
		}
		c.expect(http.StatusOK, "POST", path+"/start", organiser, "")
		for decoded[struct{ Status string }](c.get(path)).Status != "finished" {
			if time.Sleep(2 * thought); s.over() {
				return
			}
			for _, g := range decoded[struct{ Items []botGame }](c.get("/v1/games?status=active&tournament=" + id)).Items {
				s.moveAtRandom(c, g.ID, mover, random)
			}
			c.get(path + "/standings")
		}
		s.tournaments.Add(1)
	})
}

// soakReads get a 3x3 {game} that has just ended, its {player}, and the {position} of a game on 15x15.
var soakReads = []string{
	"/", "/games/{game}", "/leaderboard", "/players/{player}",
	"/v1/games", "/v1/games?player={player}", "/v1/games?status=active", "/v1/games/{game}/moves", "/v1/games/{game}/analysis",
	"/v1/leaderboard", "/v1/leaderboard?by=points&from=2025-01-01", "/v1/players/{player}", "/v1/tournaments",
	"/v1/games?variant=3x3x3&move=1,1", "/v1/games?{position}", "/v1/explorer?variant=3x3x3&move=1,1", "/v1/explorer?{position}",
}

func (s *soak) startReaders() {
	s.repeat(time.Second, func(c *client, _ *rand.Rand) {
		small, large := s.lastSmall.Load(), s.lastLarge.Load()
		if small == nil || large == nil {
			return
		}
		values := strings.NewReplacer("{game}", small.id, "{player}", small.player, "{position}", positionQuery(large.moves[:4]))
		for _, path := range soakReads {
			c.get(values.Replace(path))
			time.Sleep(thought / 2)
		}
	})
	s.repeat(30*time.Second, func(c *client, _ *rand.Rand) {
		if large := s.lastLarge.Load(); large != nil {
			c.get("/v1/games/" + large.id + "/analysis")
		}
	})
}
