package holiday_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/holiday"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const day = 24 * time.Hour

var (
	slow  = domain.GameRequest{Clock: &domain.Clock{Initial: 3 * day, Increment: day, Max: 3 * day}}
	blitz = domain.GameRequest{Clock: &domain.Clock{Initial: 5 * time.Minute}}
)

// club runs no sweeper, so a game learns of a pause only when it is read.
type club struct {
	*servicetest.Club
	holidays holiday.Service
	ann, bob domain.Player
	t        *testing.T
}

func start(t *testing.T) club {
	t.Helper()
	t.Parallel()
	c := servicetest.Start(t)
	t.Cleanup(c.Verify)
	return club{c, holiday.Service{Store: c.Store.Holidays()}, c.Register("ann"), c.Register("bob"), t}
}

func (c club) in(d time.Duration) string { return c.Now().Add(d).Format(time.RFC3339Nano) }

func (c club) take(d time.Duration) holiday.Calendar {
	c.t.Helper()
	calendar, err := c.holidays.Take(c.t.Context(), c.ann, c.in(d))
	require.NoError(c.t, err)
	return calendar
}

func (c club) comeBack() holiday.Calendar {
	c.t.Helper()
	calendar, err := c.holidays.End(c.t.Context(), c.ann)
	require.NoError(c.t, err)
	return calendar
}

func (c club) pause(d time.Duration) {
	c.t.Helper()
	_, err := c.holidays.Pause(c.t.Context(), access.Operator, c.in(d), time.UTC)
	require.NoError(c.t, err)
}

func (c club) assertDeadlineIn(d time.Duration, g *domain.Game) {
	c.t.Helper()
	assert.WithinDuration(c.t, c.Now().Add(d), c.Game(g.ID).Deadline(), time.Minute)
}

func TestThirtyWholeDaysInAny365(t *testing.T) {
	c := start(t)
	_, err := c.holidays.Take(t.Context(), c.ann, c.in(30*day+time.Hour))
	assert.Equal(t, domain.CodeInvalidValue, domain.CodeOf(err))
	assert.Equal(t, 0, c.take(30*day).DaysLeft())
	c.Advance(9*day + time.Hour)
	assert.Equal(t, 20, c.comeBack().DaysLeft())
	assert.Equal(t, 20, c.comeBack().DaysLeft(), "a repeat changes nothing")
	c.Advance(100 * day)
	_, err = c.holidays.Take(t.Context(), c.ann, c.in(21*day))
	require.ErrorContains(t, err, "you have 20 left")
	c.Advance(260 * day)
	assert.Equal(t, 25, c.comeBack().DaysLeft(), "each day returns a year after it began")
}

func TestADateIsIncludedInTheCallersZone(t *testing.T) {
	c := start(t)
	require.NoError(t, c.holidays.SetZone(t.Context(), c.ann, "asia/tokyo"))
	date := c.Now().Add(5 * day).Truncate(day)
	calendar, err := c.holidays.Take(t.Context(), c.ann, date.Format("2.1.2006"))
	require.NoError(t, err)
	assert.Equal(t, date.Add(15*time.Hour), calendar.Until().UTC())
	for _, bad := range []string{"", "soon", "2001-01-01", "05/12/2999"} {
		_, err := c.holidays.Take(t.Context(), c.ann, bad)
		assert.ErrorContains(t, err, "until", bad)
	}
}

func TestAHolidayStopsOnlyItsPlayersTimeInSlowGames(t *testing.T) {
	c := start(t)
	mine, theirs, fast := c.Begun(c.ann, c.bob, slow), c.Begun(c.bob, c.ann, slow), c.Begun(c.ann, c.bob, blitz)
	until := c.take(10 * day).Until()
	c.assertDeadlineIn(13*day, mine)
	c.assertDeadlineIn(3*day, theirs)
	c.assertDeadlineIn(5*time.Minute, fast)

	c.Advance(5 * day)
	meanwhile := c.Create(c.ann, c.bob, slow)
	assert.Equal(t, until.UTC(), meanwhile.PausedUntil(domain.X).UTC())
	joined := c.Join(c.ann, c.Ask(c.bob, slow).Fresh().ID).Game()
	assert.Equal(t, until.UTC(), joined.PausedUntil(domain.O).UTC())
	assert.Equal(t, 3*day, c.Move(c.ann, mine.ID, servicetest.At(2, 2)).Fresh().Remaining(domain.X), "she may still move")

	c.comeBack()
	c.assertDeadlineIn(3*day, meanwhile)
	assert.Zero(t, c.Game(meanwhile.ID).PausedUntil(domain.X))
}

func TestAHolidayCountsThoughItEndedBeforeAnyoneLooked(t *testing.T) {
	c := start(t)
	g := c.Begun(c.ann, c.bob, slow)
	c.take(5 * day)
	c.Advance(4 * day)
	c.take(10 * day)
	c.Advance(4 * day)
	c.comeBack()
	c.assertDeadlineIn(3*day, g)
}

func TestAHolidayThatHasRunOutShowsOnlyInThePast(t *testing.T) {
	c := start(t)
	g := c.Begun(c.ann, c.bob, slow)
	until, during := c.take(day).Until(), c.Now()
	assert.Equal(t, until.UTC(), c.Game(g.ID).PausedUntil(domain.X).UTC())
	c.Advance(2 * day)
	assert.Zero(t, c.Game(g.ID).PausedUntil(domain.X))
	c.assertDeadlineIn(2*day, g)
	then, err := c.Service.GameAtTime(t.Context(), g.ID, during)
	require.NoError(t, err)
	assert.Equal(t, until.UTC(), then.PausedUntil(domain.X).UTC())
}

func TestAHolidayThatRacesADeadlineHasOneOutcome(t *testing.T) {
	c := start(t)
	other := c.Second()
	var games []*domain.Game
	for range 8 { // Their deadlines lie on both sides of the holiday's start.
		games = append(games, c.Begun(c.ann, c.bob, slow))
		c.Advance(300 * time.Millisecond)
	}
	c.Advance(games[3].Deadline().Sub(c.Now()))
	until := c.in(day)
	for _, answer := range servicetest.Together(2*len(games)+1, func(i int) (a servicetest.Answer) {
		if i == 2*len(games) {
			_, a.Err = c.holidays.Take(t.Context(), c.ann, until)
		} else {
			_, a.Err = []*domain.Service{c.Service, other.Service}[i%2].Game(t.Context(), games[i/2].ID)
		}
		return a
	}) {
		require.NoError(t, answer.Err)
	}
	calendar, err := c.holidays.Calendar(t.Context(), c.ann)
	require.NoError(t, err)
	for _, g := range games {
		log := c.Log(g.ID)
		require.Len(t, log, 3)
		if !calendar.Holidays[0].Start.Before(g.Deadline()) {
			assert.Equal(t, domain.KindTimeout, log[2].Kind, "a pause never revives a deadline")
		}
		assert.Equal(t, log[2].Kind == domain.KindTimeout, other.Game(g.ID).Over())
	}
}

func TestTheOperatorsPauseCoversADowntimeThatOverruns(t *testing.T) {
	c := start(t)
	seen, unseen, untimed := c.Begun(c.ann, c.bob, blitz), c.Begun(c.ann, c.bob, blitz), c.Begun(c.ann, c.bob)
	c.pause(time.Hour)
	c.assertDeadlineIn(65*time.Minute, seen)
	c.Advance(2 * time.Hour)
	c.pause(time.Hour)
	c.Advance(30 * time.Minute)
	for _, want := range []bool{true, false} {
		paused, err := c.holidays.Resume(t.Context(), access.Operator)
		require.NoError(t, err)
		assert.Equal(t, want, paused)
	}
	c.assertDeadlineIn(5*time.Minute, seen)
	c.assertDeadlineIn(5*time.Minute, unseen)
	assert.Len(t, c.Log(untimed.ID), 2)
}
