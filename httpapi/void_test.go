package httpapi_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestVoidGivesTheHistoryWithoutThoseGames(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	h, service := playSeason(s, 7), serviceOn(t, s)
	check := func() {
		t.Helper()
		requireCareers(t, s, h.games, h.players...)
		for mask := range 1 << 4 {
			h.requireTable(t, s, h.ask(mask|h.IntN(8)<<4))
		}
		var finished []playedGame
		for _, game := range h.games {
			if game.Status == "finished" && game.Rule == "freestyle" {
				finished = append(finished, playedGame{game, []cell{{0, 0}, {1, 0}}})
			}
		}
		s.AwaitExplorer()
		requireExplored(t, s, "", finished, nil)
		requireExplored(t, s, "", finished, []cell{{0, 0}, {1, 0}})
		assert.Len(t, listed(s, "status=finished&variant=3x3x3"), len(finished))
	}

	// One early game, and one that is all that its players have played.
	for _, i := range []int{3, 35} {
		voided, err := service.Void(t.Context(), h.games[i].ID)
		require.NoError(t, err)
		require.True(t, voided)
		h.games[i].Status = "aborted"
	}
	check()

	cheat, want := h.players[0], 2
	begun(s, cheat, h.players[1])
	s.Post(cheat, "/v1/games", "").Game(201)
	for i, game := range h.games {
		if game.Status == "finished" && (game.Players.X == cheat.Name || game.Players.O == cheat.Name) {
			h.games[i].Status = "aborted"
			want++
		}
	}
	voided, err := service.VoidPlayer(t.Context(), cheat.Name)
	require.NoError(t, err)
	assert.Equal(t, want, voided)
	assert.Equal(t, listed(s, "player="+cheat.Name), listed(s, "status=aborted&player="+cheat.Name))
	assert.Zero(t, explore(s, "player="+cheat.Name).Games)
	h.games = append(h.games, h.play(s, h.players[3], h.players[4]), h.play(s, cheat, h.players[3]))
	check()
}

func TestVoidAppendsOneRowThatEveryReaderSees(t *testing.T) {
	s, ann, bob := start(t)
	service, won := serviceOn(t, s), s.Win(ann, bob)
	log := s.Moves(won.ID)
	for _, want := range []bool{true, false} {
		voided, err := service.Void(t.Context(), won.ID)
		require.NoError(t, err)
		assert.Equal(t, want, voided)
	}
	after := s.Moves(won.ID)
	require.Len(t, after, 6)
	assert.Equal(t, log, after[:5])
	assert.Equal(t, "void", after[5].Kind)

	want := won
	want.Status, want.Ending, want.Winner, want.Message, want.WinningLine, want.Seq, want.UpdatedAt = "aborted", "void", "", "", nil, 6, after[5].At
	assert.Equal(t, want, s.Game(won.ID))
	assert.Equal(t, won, s.Get(won.Path()+atTime(won.UpdatedAt)).Game(200))
	assert.Equal(t, ids(won), listed(s, "ending=void&player=bob"))
	assert.Empty(t, slices.Concat(listed(s, "ending=line"), listed(s, "player=ann&result=win"), listed(s, "player=ann&result=draw")))
	assert.Zero(t, apitest.Decode[apitest.Record](s.Get("/v1/players/ann/versus/bob"), 200))

	events := s.Watch(won.ID).Rest()
	require.Len(t, events, 6)
	assert.Equal(t, want, events[5].Game)
	assert.Equal(t, events[5:], s.WatchWith(resumeAt(won, "5")).Rest())
	assert.Equal(t, want, s.WatchMine(bob, "?since=2000-01-01T00:00:00Z").Next())
}

func TestVoidBesideGamesThatEnd(t *testing.T) {
	s, ann, bob := start(t)
	cy, service := s.Register("cy"), serviceOn(t, s)
	games := make([]apitest.Game, 18)
	for i := range games {
		if games[i] = begun(s, ann, []apitest.Player{bob, cy}[i%2]); i < 3 {
			s.Resign(ann, games[i].ID).Game(200)
		}
	}
	// Three of the voided games are over, and three are being resigned.
	apitest.Together(len(games)+3, func(i int) (reply apitest.Reply) {
		if i >= 6 {
			return s.Resign(ann, games[i-3].ID)
		}
		voided, err := service.Void(t.Context(), games[i].ID)
		assert.NoError(t, err)
		assert.True(t, voided)
		return reply
	})
	assert.ElementsMatch(t, ids(games[:6]...), listed(s, "ending=void"))
	finished := apitest.All[apitest.Game](s, "/v1/games?status=finished")
	require.Len(t, finished, 12)
	requireCareers(t, s, finished, ann, bob, cy)
}

func TestOnlyEndingsWaitForAVoid(t *testing.T) {
	s, ann, bob := start(t)
	won, ending, lasting := s.Win(ann, bob), begun(s, ann, bob), begun(s, ann, bob)
	s.AwaitExplorer()
	// A lock on the rows that the void rewrites holds it in mid-transaction.
	tx, err := s.Connect().Begin(t.Context())
	require.NoError(t, err)
	_, err = tx.Exec(t.Context(), `SELECT FROM standings FOR UPDATE`)
	require.NoError(t, err)
	service, voided := serviceOn(t, s), make(chan error, 1)
	go func() {
		_, err := service.Void(t.Context(), won.ID)
		voided <- err
	}()
	const waiting = `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock')`
	require.Eventually(t, func() bool { return apitest.Value[bool](s, waiting) }, apitest.Patience, 50*time.Millisecond)

	s.Resign(ann, ending.ID).Problem(503, "unavailable")
	s.Move(ann, lasting.ID, cell{2, 2}).Game(201)
	s.Create(ann, bob)
	assert.Equal(t, []string{"ann", "bob"}, tableNames(s, ""))
	require.NoError(t, tx.Rollback(t.Context()))
	require.NoError(t, <-voided)
	requireCareers(t, s, []apitest.Game{s.Resign(ann, ending.ID).Game(200)}, ann, bob)
}
