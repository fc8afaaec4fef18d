package leaderboard_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

// requireExplored compares the explorer with the season's games, which all end after the same two moves.
func (h *season) requireExplored(t *testing.T) {
	t.Helper()
	var finished domain.Tally
	for _, game := range h.games {
		if game.Status == domain.Finished && game.Variant.Rule == domain.Freestyle {
			finished = withResult(finished, scoreOf(game, game.First))
		}
	}
	assert.Len(t, h.club.Listed(domain.GameFilter{Status: domain.Finished, Variant: domain.DefaultVariant()}), finished.Games())
	moves := []domain.Cell{{Row: 0, Col: 0}, {Row: 1, Col: 0}}
	assert.Equal(t, domain.Exploration{Tally: finished, Moves: []domain.ExploredMove{{Cell: moves[0], Tally: finished}}},
		h.club.Explore(domain.ExplorerFilter{}))
	assert.Equal(t, domain.Exploration{Tally: finished}, h.club.Explore(domain.ExplorerFilter{Moves: moves}))
}

func TestVoidGivesTheHistoryWithoutThoseGames(t *testing.T) {
	t.Parallel()
	c := servicetest.Start(t)
	h := playSeason(c, 7)
	h.requireExplored(t)
	check := func() {
		t.Helper()
		requireCareers(t, c, h.games, h.players...)
		for mask := range 1 << 4 {
			h.requireTable(t, h.ask(mask|h.IntN(8)<<4))
		}
		h.requireExplored(t)
	}

	// One early game, and one that is all that its players have played.
	for _, i := range []int{3, 35} {
		voided, err := c.Service.Void(t.Context(), h.games[i].ID)
		require.NoError(t, err)
		require.True(t, voided)
		h.games[i].Status = domain.Aborted
	}
	check()

	cheat, want := h.players[0], 2
	c.Begun(cheat, h.players[1])
	c.Ask(cheat, domain.GameRequest{}).Fresh()
	for _, game := range h.games {
		if game.Status == domain.Finished && game.MarkOf(cheat) != "" {
			game.Status = domain.Aborted
			want++
		}
	}
	voided, err := c.Service.VoidPlayer(t.Context(), cheat.Name)
	require.NoError(t, err)
	assert.Equal(t, want, voided)
	assert.Equal(t, c.Listed(domain.GameFilter{Player: cheat.Name}), c.Listed(domain.GameFilter{Player: cheat.Name, Status: domain.Aborted}))
	assert.Zero(t, c.Explore(domain.ExplorerFilter{Player: cheat.Name}).Games())
	h.games = append(h.games, h.play(h.players[3], h.players[4]), h.play(cheat, h.players[3]))
	check()
}

func TestVoidBesideGamesThatEnd(t *testing.T) {
	c, ann, bob := start(t)
	cy, operator := c.Register("cy"), c.Second().Service
	games := make([]*domain.Game, 18)
	for i := range games {
		if games[i] = c.Begun(ann, []domain.Player{bob, cy}[i%2]); i < 3 {
			c.Resign(ann, games[i].ID).Game()
		}
	}
	// Three of the voided games are over, and three are being resigned.
	servicetest.Together(len(games)+3, func(i int) (none servicetest.Answer) {
		if i >= 6 {
			return c.Resign(ann, games[i-3].ID)
		}
		voided, err := operator.Void(t.Context(), games[i].ID)
		assert.NoError(t, err)
		assert.True(t, voided)
		return none
	})
	assert.ElementsMatch(t, servicetest.IDs(games[:6]...), c.Listed(domain.GameFilter{Ending: domain.EndingVoid}))
	finished, err := c.Service.Games(t.Context(), domain.GameFilter{Status: domain.Finished}, domain.PageRequest{})
	require.NoError(t, err)
	require.Len(t, finished.Items, 12)
	requireCareers(t, c, finished.Items, ann, bob, cy)
}

func TestOnlyEndingsWaitForAVoid(t *testing.T) {
	c, ann, bob := start(t)
	won, ending, lasting := c.Win(ann, bob), c.Begun(ann, bob), c.Begun(ann, bob)
	require.NoError(t, c.Store.FoldQueue(t.Context()))
	// A lock on the rows that the void rewrites holds it in mid-transaction.
	c.Exec(`BEGIN; SELECT FROM standings FOR UPDATE`)
	operator, voided := c.Second().Service, make(chan error, 1)
	go func() {
		_, err := operator.Void(t.Context(), won.ID)
		voided <- err
	}()
	const waiting = `SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid)))`
	require.Eventually(t, func() bool { return servicetest.Value[bool](c, waiting) }, time.Minute, 20*time.Millisecond)

	c.Resign(ann, ending.ID).Refused(domain.CodeUnavailable)
	c.Move(ann, lasting.ID, servicetest.At(2, 2)).Fresh()
	c.Create(ann, bob)
	rows := readTable(t, c, leaderboard.TableFilter{}, 50)
	require.Len(t, rows, 2)
	assert.Equal(t, []domain.Player{ann, bob}, []domain.Player{rows[0].Player, rows[1].Player})
	c.Exec(`ROLLBACK`)
	require.NoError(t, <-voided)
	requireCareers(t, c, []*domain.Game{c.Resign(ann, ending.ID).Game()}, ann, bob)
}
