//go:build faults

package faults

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// roundDelay is how soon a round must start once the last has ended and a server is up.
const roundDelay = 2 * time.Second

type pairing struct {
	Round         int
	First, Second string
	Games         []string
}

// Three servers run one tournament after another. Just after the last move of a round, none of
// them is killed, or two, or all three. The moment varies, so that some die in the midst of the step.
func TestRoundsStartOnceThroughKills(t *testing.T) {
	t.Parallel()
	db := startPostgres(t)
	servers := []server{startServer(t, db.URL()), startServer(t, db.URL()), startServer(t, db.URL())}
	l := signUp(t, servers[0].url, servers[1].url, servers[2].url)
	var (
		slowest time.Duration
		ended   int
		games   int
	)
	for i := range times(6, 2) {
		format := []string{"round_robin", "swiss"}[i%2]
		id, rounds := l.startTournament(format)
		for round := 1; round <= rounds; round++ {
			for _, p := range l.pairings(id, round) {
				l.playPairing(p)
			}
			since := time.Now()
			rand.Shuffle(len(servers), func(a, b int) { servers[a], servers[b] = servers[b], servers[a] })
			victims := servers[:[]int{0, 2, 3}[ended%3]]
			ended++
			time.Sleep(rand.N(3 * pace))
			for _, s := range victims {
				s.kill()
			}
			if len(victims) == len(servers) {
				victims[2].start()
				awaitReady(t, victims[2].url)
				victims, since = victims[:2], time.Now()
			}
			l.urls = []string{servers[2].url}
			await(t, "the next round or the end", func() bool {
				now := l.tournament(id)
				return now.Round > round || now.Status == "finished"
			})
			slowest = max(slowest, time.Since(since))
			for _, s := range victims {
				s.start()
				awaitReady(t, s.url)
			}
			l.urls = []string{servers[0].url, servers[1].url, servers[2].url}
		}
		games += l.requirePairedOnce(id, rounds)
	}
	t.Logf("after %d rounds, the next step came within %v", ended, slowest.Round(10*time.Millisecond))
	require.LessOrEqual(t, slowest, roundDelay)
	require.Contains(t, db.verify(), fmt.Sprintf("All derived data agrees with the log. Games: %d.", games))
}

type tournament struct {
	ID, Status string
	Round      int
}

func (l *load) tournament(id string) (now tournament) {
	l.read(request{path: "/v1/tournaments/" + id}, &now)
	return now
}

// startTournament enters every player, and returns the id and the number of rounds.
func (l *load) startTournament(format string) (id string, rounds int) {
	rounds, fields := tables-1, ""
	if format == "swiss" {
		rounds, fields = 3, `,"rounds":3`
	}
	var created tournament
	l.read(request{path: "/v1/tournaments", token: l.tokens[0], body: fmt.Sprintf(`{"name":"Cup","format":%q,"games_per_pairing":1%s}`, format, fields)}, &created)
	for _, token := range l.tokens {
		l.read(request{path: "/v1/tournaments/" + created.ID + "/players", token: token, body: "{}"}, &struct{}{})
	}
	l.read(request{path: "/v1/tournaments/" + created.ID + "/start", token: l.tokens[0], body: "{}"}, &struct{}{})
	return created.ID, rounds
}

// pairings returns a round, which must seat every player once and have a game for each pairing.
func (l *load) pairings(id string, round int) []pairing {
	var list struct{ Items []pairing }
	l.read(request{path: fmt.Sprintf("/v1/tournaments/%s/pairings?round=%d", id, round)}, &list)
	require.Len(l.t, list.Items, tables/2, "the pairings of round %d", round)
	seated := map[string]bool{}
	for _, p := range list.Items {
		require.Len(l.t, p.Games, 1)
		seated[p.First], seated[p.Second] = true, true
	}
	require.Len(l.t, seated, tables)
	return list.Items
}

func (l *load) playPairing(p pairing) {
	for i, cell := range plans[rand.IntN(len(plans))] {
		player, err := strconv.Atoi([]string{p.First, p.Second}[i%2][1:])
		require.NoError(l.t, err)
		_, ok := l.write(request{
			path: "/v1/games/" + p.Games[0] + "/moves", token: l.tokens[player],
			body: fmt.Sprintf(`{"row":%d,"col":%d,"ply":%d}`, cell/3, cell%3, i+1),
		}, new(atomic.Int64))
		require.True(l.t, ok)
	}
}

// requirePairedOnce checks that a finished tournament has its rounds' games and no other, and returns their number.
func (l *load) requirePairedOnce(id string, rounds int) int {
	require.Equal(l.t, tournament{id, "finished", rounds}, l.tournament(id))
	var paired, stored []string
	for round := 1; round <= rounds; round++ {
		for _, p := range l.pairings(id, round) {
			paired = append(paired, p.Games...)
		}
	}
	var list struct{ Items []struct{ ID string } }
	l.read(request{path: "/v1/games?tournament=" + id}, &list)
	for _, g := range list.Items {
		stored = append(stored, g.ID)
	}
	require.ElementsMatch(l.t, paired, stored)
	return len(stored)
}
