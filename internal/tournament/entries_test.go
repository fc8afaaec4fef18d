package tournament_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

func TestOnlyTheInvitedEnterAndTheRemovedStayOut(t *testing.T) {
	c := created(t, "swiss", 2, tournament.Request{Entry: new("organiser")})
	guest, stranger := c.players[0], c.players[1]
	require.Zero(t, c.ok(c.s.Enter(t.Context(), c.boss, c.id, []string{"P0"})).Players, "an invitation enters nobody")
	require.Equal(t, domain.CodeForbidden, domain.CodeOf(c.enter(stranger)))
	require.NoError(t, c.enter(guest))
	require.Equal(t, 1, c.view().Players)

	_, err := c.s.Withdraw(t.Context(), stranger, c.id, guest.Name)
	require.Equal(t, domain.CodeForbidden, domain.CodeOf(err))
	require.Zero(t, c.ok(c.s.Withdraw(t.Context(), guest, c.id, guest.Name)).Players)
	require.NoError(t, c.enter(guest), "whoever left by themselves may come back")
	c.ok(c.s.Withdraw(t.Context(), c.boss, c.id, guest.Name))
	require.Equal(t, domain.CodeForbidden, domain.CodeOf(c.enter(guest)))
}

func TestASwissPairsALateEntryButNoAbsentPlayer(t *testing.T) {
	c := started(t, "swiss", 4, tournament.Request{Pace: new("manual"), GamesPerPairing: new(1)})
	away, late := c.players[3], c.Register("late")
	require.NoError(t, c.enter(late))
	v := c.ok(c.s.SetAbsent(t.Context(), away, c.id, away.Name, true))
	require.NotEmpty(t, v.GameOf(away), "the present round stands")
	require.Empty(t, v.GameOf(late))

	v = c.ok(c.s.Next(t.Context(), c.boss, c.id, 2, true))
	require.Empty(t, v.GameOf(away))
	require.NotEmpty(t, v.GameOf(late))
}

func TestAWithdrawalForfeitsEveryRoundThatRunsAtOnce(t *testing.T) {
	slow := domain.GameRequest{TimeLimitSeconds: new(86400)}
	c := started(t, "round_robin", 4, tournament.Request{Game: &slow, Pace: new("all_at_once")})
	require.Len(t, c.view().Pairings, 6)
	c.ok(c.s.Withdraw(t.Context(), c.players[0], c.id, "p0"))
	for _, p := range c.view().Pairings {
		require.Equal(t, p.First == c.players[0] || p.Second == c.players[0], p.Decided, "pairing %d", p.ID)
	}
	for _, row := range c.view().Standings()[:3] {
		require.InDelta(t, 2, row.Points, 0, row.Name)
	}
}

func TestATournamentStartsAtItsTime(t *testing.T) {
	c := created(t, "knockout", 2, tournament.Request{})
	c.ok(c.s.Change(t.Context(), c.boss, c.id, tournament.Request{StartsAt: new(c.Now().Add(time.Hour))}))
	for _, player := range c.players {
		require.NoError(t, c.enter(player))
	}
	c.Advance(59 * time.Minute)
	require.Equal(t, tournament.Open, c.view().Status)
	c.Advance(2 * time.Minute)
	require.Equal(t, tournament.Running, c.view().Status)
}
