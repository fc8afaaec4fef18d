package httpapi_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

type cup struct {
	ID, Status string
	Winners    []string
}

type pairing struct {
	ID            int
	First, Second string
	Games         []string
	Points        []float64
}

// playLastGame has the player with the lower number win, or else whoever moves first.
func (p pairing) playLastGame(s *apitest.Server, players map[string]apitest.Player, firstWins bool) {
	id, x, o, loser := p.Games[len(p.Games)-1], p.First, p.Second, max(p.First, p.Second)
	if len(p.Games) == 2 {
		x, o = o, x
	}
	if firstWins {
		loser = o
	}
	s.Play(id, players[x], players[o], apitest.Cell{0, 0}, apitest.Cell{1, 1})
	s.Resign(players[loser], id).Game(200)
}

// Each format is played to its end on two servers. The lower number wins, but for a knockout's
// first try, in which whoever moves first does.
func TestTournamentOfEachFormat(t *testing.T) {
	t.Parallel()
	for format, points := range map[string]float64{"round_robin": 4, "swiss": 4, "knockout": 3, "arena": 8} {
		t.Run(format, func(t *testing.T) { playTournament(t, format, points) })
	}
}

// playTournament checks that p1 wins with the given points.
func playTournament(t *testing.T, format string, points float64) {
	t.Parallel()
	s := apitest.Start(t)
	boss, players, settings := s.Register("boss"), map[string]apitest.Player{}, ""
	names := []string{"p1", "p2", "p3"}
	if format == "arena" {
		names, settings = names[:2], `, "duration_seconds": 600`
	}
	path := "/v1/tournaments/" + apitest.Decode[cup](s.Post(boss, "/v1/tournaments", fmt.Sprintf(`{"name": "Cup", "format": %q%s}`, format, settings)), 201).ID
	other := s.Second()
	for _, name := range names {
		players[name] = s.Register(name)
		apitest.Decode[cup](s.Post(players[name], path+"/players", ""), 200)
		events := other.Open(t.Context(), apitest.Request{Method: http.MethodGet, Path: path + "/events", Token: players[name].Token})
		defer events.Body.Close()
	}
	s.Post(players["p1"], path+"/start", "").Problem(403, "forbidden")
	now := apitest.Decode[cup](s.Post(boss, path+"/start", ""), 200)
	s.Send(boss, http.MethodPatch, path, `{"name": "Late"}`).Problem(409, "tournament_closed")
	for played, began := 0, time.Now(); now.Status == "running"; now = apitest.Decode[cup](s.Get(path), 200) {
		require.Less(t, time.Since(began), time.Minute)
		if format == "arena" && played == 3 {
			s.Advance(time.Hour)
		}
		for _, p := range apitest.All[pairing](other, path+"/pairings") {
			if p.Points == nil && (format != "arena" || played < 3) {
				p.playLastGame(s, players, format == "knockout" && p.ID == 3)
				played++
			}
		}
		time.Sleep(20 * time.Millisecond)
	}
	require.Equal(t, []string{"p1"}, now.Winners)
	require.InDelta(t, points, apitest.All[struct{ Points float64 }](other, path+"/standings")[0].Points, 0)
	require.Contains(t, string(s.Get(path+"/standings?format=csv").Body), fmt.Sprintf(",p1,%g,", points))
	require.Equal(t, []cup{now}, apitest.All[cup](s, "/v1/tournaments?winner=p1"))
	require.Len(t, apitest.All[struct{}](s, path+"/players"), len(names))
}
