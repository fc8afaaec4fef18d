package tournament_test

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/store"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// cup is one tournament, with its organiser and its players in the order of their seeds.
type cup struct {
	*servicetest.Club
	t       *testing.T
	s       *tournament.Service
	id      string
	boss    domain.Player
	players []domain.Player
}

func serviceOf(c *servicetest.Club) *tournament.Service {
	return tournament.New(c.Store.Tournaments(), c.Service, slog.Default())
}

// created returns an open tournament, and players who have not entered it.
func created(t *testing.T, format string, players int, req tournament.Request) *cup {
	t.Parallel()
	c := &cup{Club: servicetest.Start(t), t: t}
	t.Cleanup(c.Verify)
	c.s, c.boss, req.Name, req.Format = serviceOf(c.Club), c.Register("boss"), new("Cup"), &format
	v, _, err := c.s.Create(t.Context(), c.boss, req)
	c.id = c.ok(v, err).ID
	for i := range players {
		c.players = append(c.players, c.Register(fmt.Sprint("p", i)))
	}
	return c
}

func (c *cup) enter(player domain.Player) error {
	_, err := c.s.Enter(c.t.Context(), player, c.id, nil)
	return err
}

func started(t *testing.T, format string, players int, req tournament.Request) *cup {
	c := created(t, format, players, req)
	for _, player := range c.players {
		require.NoError(t, c.enter(player))
	}
	c.ok(c.s.Start(t.Context(), c.boss, c.id))
	return c
}

func (c *cup) ok(v *tournament.View, err error) *tournament.View {
	c.t.Helper()
	require.NoError(c.t, err)
	return v
}

func (c *cup) view() *tournament.View { return c.ok(c.s.View(c.t.Context(), c.id)) }

// win has both sides move in a player's present game, and their opponent resign.
func (c *cup) win(winner domain.Player) string {
	g := c.Game(c.view().GameOf(winner))
	c.Play(g.ID, g.X, g.O, servicetest.At(0, 0), servicetest.At(1, 1))
	return c.Resign(g.Seat(g.MarkOf(winner).Other()), g.ID).Game().ID
}

func TestTheNextRoundStartsOnceOnManyServers(t *testing.T) {
	c := started(t, "swiss", 4, tournament.Request{GamesPerPairing: new(1)})
	c.win(c.players[0])
	c.win(c.players[1])
	var servers sync.WaitGroup
	for range 3 {
		other := serviceOf(c.Second())
		servers.Go(func() {
			v, err := other.View(t.Context(), c.id)
			if assert.NoError(t, err) {
				assert.Len(t, v.InRound(2), 2)
			}
		})
	}
	servers.Wait()
	require.Equal(t, 4, servicetest.Value[int](c.Club, `SELECT count(*) FROM games`))
	require.Equal(t, 8, servicetest.Value[int](c.Club, `SELECT count(*) FROM notices WHERE kind = 'round_started'`))

	before := c.s.Computations()
	for range 20 {
		c.view().Standings()
	}
	require.Equal(t, before+1, c.s.Computations())
}

func TestNoShowsBansAndDeletionsStallNothing(t *testing.T) {
	c := started(t, "round_robin", 4, tournament.Request{})
	require.NoError(t, c.Store.SetBanned(t.Context(), c.players[3].Key, true))
	require.NoError(t, c.Store.DeletePlayer(t.Context(), c.players[2].Key))
	ctx, stop := context.WithCancel(t.Context())
	var worker sync.WaitGroup
	worker.Go(func() { c.s.Run(ctx) })
	defer worker.Wait()
	defer stop()
	require.Eventually(t, func() bool { return c.view().Round == 2 }, time.Minute, 50*time.Millisecond)
	for range 2 { // Neither of the others moves.
		id := c.view().GameOf(c.players[0])
		c.Advance(time.Hour)
		require.Equal(t, domain.Aborted, c.Game(id).Status)
	}
	v := c.view()
	require.Equal(t, tournament.Finished, v.Status)
	require.Equal(t, tournament.ForfeitBoth, v.InRound(2)[1].Forfeit)
	require.Equal(t, c.players[:2], v.Winners)
	require.InDelta(t, 4, v.Standings()[0].Points, 0)
}

func TestRulingsVoidsAndForce(t *testing.T) {
	c := started(t, "round_robin", 4, tournament.Request{Pace: new("manual"), GamesPerPairing: new(1)})
	ctx, won := t.Context(), c.win(c.players[0])
	open := c.view().GameOf(c.players[1])
	c.OfferDraw(c.players[1], open, nil).Refused(domain.CodeDrawRefused)
	_, err := c.s.Next(ctx, c.boss, c.id, 2, false)
	require.Equal(t, domain.CodeRoundOpen, domain.CodeOf(err))
	_, err = c.s.Next(ctx, c.players[0], c.id, 2, true)
	require.Equal(t, domain.CodeForbidden, domain.CodeOf(err))
	require.Equal(t, [2]float64{1, 0}, c.ok(c.s.Next(ctx, c.boss, c.id, 2, true)).Pairings[0].Points)
	require.Equal(t, domain.Aborted, c.Game(open).Status)
	require.Empty(t, c.Rematch(c.players[0], won).Game().TournamentID)

	_, err = c.Service.Void(ctx, won)
	require.NoError(t, err)
	require.Equal(t, [2]float64{}, c.view().Pairings[0].Points)
	_, err = c.s.Rule(ctx, c.boss, c.id, 2, [2]float64{1, 0.5}, "")
	require.Equal(t, domain.CodeInvalidValue, domain.CodeOf(err))
	v := c.ok(c.s.Rule(ctx, c.boss, c.id, 2, [2]float64{0, 1}, ""))
	require.Equal(t, c.players[2], v.Standings()[0].Player)
	require.Equal(t, "boss", v.Pairings[1].RuledBy.Name)
}

func TestAPauseStopsClocksAndShiftsTheSchedule(t *testing.T) {
	const day = 24 * time.Hour
	slow := domain.GameRequest{TimeLimitSeconds: new(86400)}
	c := started(t, "round_robin", 4, tournament.Request{Game: &slow, RoundSeconds: new(86400 / 2)})
	before := c.view()
	require.Len(t, before.Pairings[0].Games, 2, "slow games run together")
	g := c.Game(before.GameOf(c.players[0]))
	require.False(t, g.Holidays())
	c.ok(c.s.Pause(t.Context(), c.boss, c.id, c.Now().Add(10*day)))
	c.Advance(3 * day)
	require.Equal(t, domain.Active, c.Game(g.ID).Status)
	require.True(t, c.Log(g.ID)[0].ByTournament)
	v := c.ok(c.s.Resume(t.Context(), c.boss, c.id))
	require.Equal(t, 1, v.Round)
	require.WithinDuration(t, before.NextRoundAt.Add(3*day), v.NextRoundAt, time.Minute)
	require.WithinDuration(t, g.Deadline().Add(3*day), c.Game(g.ID).Deadline(), time.Minute)
	c.Advance(day / 2)
	require.Equal(t, 2, c.view().Round, "a round robin goes on beside open games")
}

func TestAnEarlierServerCannotTouchTheGames(t *testing.T) {
	c := started(t, "knockout", 2, tournament.Request{Game: &domain.GameRequest{TimeLimitSeconds: new(60)}})
	c.Exec(`UPDATE open_games SET check_at = clock() + interval '1 hour'`)
	require.True(t, servicetest.Value[bool](c.Club, `SELECT check_at < clock() + interval '2 minutes' FROM open_games`))
	c.Exec(`DO $$BEGIN INSERT INTO moves (game_id, seq, kind, mark, at) SELECT id, 1, 'resign', 'X', clock() FROM games;
		EXCEPTION WHEN restrict_violation THEN END$$`)
	require.Empty(t, c.Log(c.view().GameOf(c.players[0])))
}

func TestVerifyFindsAndMendsALostEnding(t *testing.T) {
	c := started(t, "knockout", 2, tournament.Request{GamesPerPairing: new(1)})
	c.win(c.players[1])
	c.Exec(`DELETE FROM tournament_steps; DELETE FROM tournament_players`)
	found, err := c.Store.Verify(t.Context(), store.VerifyOptions{Repair: true})
	require.NoError(t, err)
	require.Equal(t, 2, found.Differences)
	require.Equal(t, c.players[1:], c.view().Winners)
}

func TestAnAbsenceSparesAKnockoutsReplay(t *testing.T) {
	c := started(t, "knockout", 4, tournament.Request{})
	c.ok(c.s.SetAbsent(t.Context(), c.players[0], c.id, "p0", true))
	c.win(c.players[0])
	c.win(c.players[3])
	require.NotEmpty(t, c.view().GameOf(c.players[0]), "the replay belongs to round 1")
	for range 2 {
		c.win(c.players[0])
		c.win(c.players[1])
	}
	require.Equal(t, c.players[1:2], c.view().Winners, "the final is forfeited")
}

func TestAViewKeepsTheStandingsOfOneEarlierRound(t *testing.T) {
	c := started(t, "round_robin", 4, tournament.Request{Pace: new("all_at_once")})
	v, before := c.view(), c.s.Computations()
	for i, read := range []struct{ round, computed int }{{3, 1}, {1, 2}, {1, 2}, {2, 3}, {3, 3}, {1, 4}} {
		v.StandingsAfter(read.round)
		require.EqualValues(t, read.computed, c.s.Computations()-before, "read %d", i)
	}
}

func TestGamesAreListedByTournament(t *testing.T) {
	c := started(t, "swiss", 4, tournament.Request{GamesPerPairing: new(1)})
	won, open := c.win(c.players[0]), c.view().GameOf(c.players[1])
	c.Win(c.players[0], c.players[1])
	c.Create(c.players[0], c.players[1])
	for filter, want := range map[domain.GameFilter][]string{
		{Tournament: c.id}:                     {won, open},
		{Tournament: c.id, Status: "active"}:   {open},
		{Tournament: c.id, Status: "finished"}: {won},
		{Tournament: c.id, Player: "p0"}:       {won},
		{Tournament: c.id, Player: "p1"}:       {open},
		{Tournament: c.boss.ID}:                nil,
		{Tournament: "no such id"}:             nil,
	} {
		assert.ElementsMatch(t, want, c.Listed(filter), "%+v", filter)
	}
}
