package leaderboard_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestTablesEqualAPlainModel(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c := servicetest.Start(t)
			h := playSeason(c, seed)
			requireCareers(t, c, h.games, h.players...)
			h.banned, h.deleted = h.players[1].Name, h.players[2].Name
			require.NoError(t, c.Service.SetBanned(t.Context(), h.banned, true))
			require.NoError(t, c.Service.DeleteAccount(t.Context(), h.players[2]))

			ties := map[leaderboard.Order]int{}
			for mask := range 1 << tableParameters {
				q := h.ask(mask)
				for i, row := range h.requireTable(t, q) {
					ties[q.By] += i + 1 - row.Rank
				}
			}
			assert.Positive(t, ties[""], "the history has no ties by rating")
			assert.Positive(t, ties[leaderboard.ByPoints], "the history has no ties by points")
		})
	}
}

func TestNobodyStaysOnTopByStayingAway(t *testing.T) {
	c, ann, bob := start(t)
	namesSince := func(from time.Time) (names []string) {
		for _, row := range readTable(t, c, leaderboard.TableFilter{Period: domain.Period{From: from}}, 50) {
			names = append(names, row.Player.Name)
		}
		return names
	}
	cy := c.Register("cy")
	c.Win(ann, bob)
	c.Advance(89 * oneDay)
	c.Tie(bob, cy)
	c.Advance(400 * oneDay)
	assert.Contains(t, namesSince(time.Time{}), "ann", "the 90 days run from the latest game, not from today")
	c.Tie(bob, cy)
	assert.ElementsMatch(t, []string{"bob", "cy"}, namesSince(time.Time{}))
	assert.Contains(t, namesSince(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)), "ann")
}
