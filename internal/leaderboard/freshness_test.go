package leaderboard_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/store"
)

func TestATableThatIsAskedAgainFollowsAnotherServer(t *testing.T) {
	c, ann, bob := start(t)
	other, cy, di := c.Second(), c.Register("cy"), c.Register("di")
	period := domain.Period{From: c.Now().Add(-oneDay), To: c.Now().Add(oneWeek)}
	filters := []leaderboard.TableFilter{{By: leaderboard.ByPoints, Period: period}, {Period: period}}
	// A whole table is never kept, so it is the measure for the pages.
	requireFresh := func(after string) {
		t.Helper()
		for _, filter := range filters {
			want, err := c.Service.WholeLeaderboard(t.Context(), filter)
			require.NoError(t, err)
			require.ElementsMatch(t, want, readTable(t, c, filter, 2), "by %q after %s", filter.By, after)
		}
	}
	fold := func() { require.NoError(t, other.Store.FoldQueue(t.Context())) }

	requireFresh("nothing")
	first := other.Win(ann, bob)
	requireFresh("a result")
	fold()
	other.Win(cy, di)
	requireFresh("a result that leaves the queue as long as it was")
	fold()
	requireFresh("the queue was emptied")
	other.Win(di, ann)
	fold()
	requireFresh("a result that has already left the queue")
	_, err := other.Service.Void(t.Context(), first.ID)
	require.NoError(t, err)
	requireFresh("a void")
	for _, banned := range []bool{true, false} {
		require.NoError(t, other.Service.SetBanned(t.Context(), cy.Name, banned))
		requireFresh("a ban or its end")
	}
	c.Exec(`UPDATE players SET name = 'anna', name_key = 'anna' WHERE id = $1`, ann.Key)
	requireFresh("a rename")
	require.NoError(t, other.Service.DeleteAccount(t.Context(), di))
	requireFresh("a deletion")
}

func TestATableIsKeptUntilARepair(t *testing.T) {
	c, ann, bob := start(t)
	filter := leaderboard.TableFilter{By: leaderboard.ByPoints, Period: domain.Period{From: time.Unix(0, 0)}}
	order := func(filter leaderboard.TableFilter) string {
		var names []string
		for _, row := range readTable(t, c, filter, 1) {
			names = append(names, row.Player.Name)
		}
		return strings.Join(names, " ")
	}
	c.Win(ann, bob)
	require.NoError(t, c.Store.FoldQueue(t.Context()))
	require.Equal(t, "ann bob", order(filter))

	// Damage is no change that a server hears of, so it shows which tables are computed.
	c.Exec(`UPDATE results SET winner = translate(winner, 'XO', 'OX')`)
	assert.Equal(t, "ann bob", order(filter))
	filter.Period.From = time.Unix(1, 0)
	assert.Equal(t, "bob ann", order(filter))
	_, err := c.Second().Store.Verify(t.Context(), store.VerifyOptions{Repair: true})
	require.NoError(t, err)
	assert.Equal(t, "ann bob", order(filter))
}
