//go:build faults

package faults

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/receivers"
)

// told is what a notice says of whom. The ply tells one turn from the next.
type told struct {
	player, kind, game string
	ply                int
}

// Every player has a webhook while two servers are killed, and both at once at every third kill.
func TestNoticesSurviveKills(t *testing.T) {
	long(t)
	db := startPostgres(t)
	var hooks [tables]*receivers.Hook
	for i := range hooks {
		hooks[i] = receivers.NewHook(t)
	}
	allow := "--notice-networks=127.0.0.0/8"
	servers := []server{startServer(t, db.URL(), allow), startServer(t, db.URL(), allow)}
	l := signUp(t, servers[0].url, servers[1].url)
	for i, hook := range hooks {
		var channel struct{ Secret string }
		l.read(request{path: "/v1/me/channels", token: l.tokens[i], body: fmt.Sprintf(`{"kind":"webhook","url":%q}`, hook.URL)}, &channel)
		hook.Trust(channel.Secret)
	}
	l.start()
	for i := range 15 {
		time.Sleep(rand.N(2 * pace))
		victims := servers[i%2:][:1]
		if i%3 == 2 {
			victims = servers
		}
		for _, s := range victims {
			s.kill()
		}
		for _, s := range victims {
			s.start()
			awaitReady(t, s.url)
		}
		l.progress()
	}
	l.finish(db.verify)

	owed := l.notices()
	ids, repeats := map[told]string{}, 0
	took := await(t, "every notice", func() bool {
		for _, hook := range hooks {
			for _, call := range hook.Drain() {
				n := told{call.Data.Player.Name, call.Type, call.Data.Game.ID, call.Data.Game.Ply}
				require.True(t, owed[n], "%v tells of nothing that was committed", n)
				if id, seen := ids[n]; seen {
					repeats++
					require.Equal(t, id, call.ID, "%v came under two ids", n)
				}
				ids[n] = call.ID
			}
		}
		return len(ids) == len(owed)
	})
	t.Logf("%d notices arrived, with %d repeats, the last %v after the games were checked", len(owed), repeats, took)
}

// notices returns those that the acknowledged games and moves call for.
func (l *load) notices() map[told]bool {
	owed := map[told]bool{}
	for table, games := range l.games {
		name := func(seat int) string { return fmt.Sprint("p", (table+seat%2)%tables) }
		for _, g := range games {
			last := len(g.acknowledged)
			for ply := range last {
				owed[told{name(ply), "your_turn", g.id, ply}] = true
			}
			owed[told{name(0), "game_over", g.id, last}], owed[told{name(1), "game_over", g.id, last}] = true, true
		}
	}
	return owed
}
