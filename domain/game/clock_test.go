package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const day = 24 * time.Hour

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// timed is a game in which nobody makes a line, with its record. Its times count from epoch.
type timed struct {
	*Game
	record Record
	t      require.TestingT
}

func newTimed(t require.TestingT, setup Setup) *timed {
	setup.Variant, setup.First, setup.CreatedAt = Variant{Rows: 50, Cols: 50, WinLength: 50, Rule: Freestyle}, X, epoch
	return &timed{Game: New(setup), record: Record{Setup: setup}, t: t}
}

func (g *timed) add(e Entry) {
	require.NoError(g.t, g.Apply(e))
	g.Date(e.Kind, Stamp{At: e.At})
	g.record.Log = append(g.record.Log, e)
}

func (g *timed) move(at time.Duration) {
	ply := g.Board.Ply()
	g.add(Entry{Kind: KindPlace, Mark: g.NextTurn(), Cell: Cell{Row: ply / 49, Col: ply % 49}, At: epoch.Add(at)})
}

func (g *timed) pause(side Mark, at, until time.Duration) {
	g.add(Entry{Kind: KindPause, Mark: side, At: epoch.Add(at), Until: epoch.Add(until)})
}

func (g *timed) deadline() time.Duration { return g.Deadline().Sub(epoch) }

func wish(from, setAt, until time.Duration) Pause {
	return Pause{From: epoch.Add(from), SetAt: epoch.Add(setAt), Until: epoch.Add(until)}
}

func TestABankRunsOnItsTurnAndGainsUpToItsMaximum(t *testing.T) {
	const s = time.Second
	g := newTimed(t, Setup{Clock: Clock{Initial: 60 * s, Increment: 10 * s, Max: 65 * s}})
	assert.Equal(t, 60*s, g.deadline())
	g.move(2 * s)
	g.add(Entry{Kind: KindDrawOffer, Mark: X, At: epoch.Add(20 * s)})
	assert.Equal(t, 62*s, g.deadline(), "an offer gives no time")
	g.move(42 * s)
	assert.Equal(t, []time.Duration{65 * s, 30 * s, 107 * s}, []time.Duration{g.Remaining(X), g.Remaining(O), g.deadline()})

	_, due := g.Due(epoch.Add(107*s - 1))
	assert.False(t, due)
	timeout, _ := g.Due(epoch.Add(time.Hour))
	require.Equal(t, Entry{Kind: KindTimeout, Mark: X, At: epoch.Add(107 * s)}, timeout)
	g.add(timeout)
	assert.Equal(t, O, g.Winner)
	assert.Zero(t, g.Remaining(X))
}

func TestNoTimeRunsBeforeTheJoinOrInTheOpening(t *testing.T) {
	g := newTimed(t, Setup{Clock: Clock{Initial: time.Minute, Increment: time.Second}, FreeSeat: O, OpeningPlies: 1, Invited: Player{Key: 2}})
	g.move(0)
	assert.Zero(t, g.Deadline())
	assert.Equal(t, epoch.Add(14*day), g.Expiry())
	g.add(Entry{Kind: KindJoin, Mark: O, At: epoch.Add(day)})
	assert.Equal(t, day+time.Minute, g.deadline())
	assert.Equal(t, time.Minute, g.Remaining(X))
}

func TestTimeStopsDuringTheUnionOfPauses(t *testing.T) {
	g := newTimed(t, Setup{TimeLimit: 3 * day})
	g.pause(O, 0, 2*day)
	assert.Equal(t, 3*day, g.deadline(), "the other side's holiday stops nothing")
	g.pause(X, day, 5*day)
	g.pause("", 4*day, 6*day)
	assert.Equal(t, 8*day, g.deadline())
	g.pause(X, 4*day, 4*day)
	assert.Equal(t, 8*day, g.deadline(), "the operator's pause goes on")
	g.pause("", 5*day, 5*day)
	assert.Equal(t, 7*day, g.deadline())
	assert.Zero(t, g.PausedUntil(X))
}

func TestWhichWishesReachTheLog(t *testing.T) {
	slow, blitz := Setup{TimeLimit: 12 * time.Hour}, Setup{Clock: Clock{Initial: 12*time.Hour - time.Second}}
	for name, c := range map[string]struct {
		setup  Setup
		wished Pauses
		want   Kind
	}{
		"a holiday in time":          {slow, Pauses{X: wish(12*time.Hour-1, 12*time.Hour-1, 9*day)}, KindPause},
		"a holiday at the deadline":  {slow, Pauses{X: wish(12*time.Hour, 12*time.Hour, 9*day)}, KindTimeout},
		"one that has ended unseen":  {slow, Pauses{X: wish(0, day, day)}, KindPause},
		"one from before the game":   {slow, Pauses{X: wish(-day, -day, 0)}, KindTimeout},
		"a holiday in a fast game":   {blitz, Pauses{X: wish(0, 0, 9*day)}, KindTimeout},
		"the operator's, in any":     {blitz, Pauses{Operator: wish(0, 0, 9*day)}, KindPause},
		"none in a game of no limit": {Setup{}, Pauses{X: wish(0, 0, day), Operator: wish(0, 0, day)}, ""},
	} {
		c.setup.Wished = c.wished
		row, _ := newTimed(t, c.setup).Due(epoch.Add(day))
		assert.Equal(t, c.want, row.Kind, name)
	}
}

func TestPausesAreBounded(t *testing.T) {
	g := newTimed(t, Setup{TimeLimit: day})
	for range maxPauses {
		g.pause(X, 0, time.Hour)
	}
	require.Error(t, g.Apply(Entry{Kind: KindPause, Mark: X, At: epoch, Until: epoch.Add(day)}))
	g.Wished.X = wish(0, 0, day)
	_, due := g.Due(epoch)
	assert.False(t, due)
}

// The model ticks hour by hour, and takes an hour from the mover unless a pause covers it.
func TestClocksMatchATickingModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hours := func(name string, least, most int) time.Duration {
			return time.Duration(rapid.IntRange(least, most).Draw(t, name)) * time.Hour
		}
		clock := Clock{Initial: hours("initial", 12, 40), Increment: hours("increment", 0, 6)}
		clock.Max = clock.Initial + hours("room", 0, 10)
		g := newTimed(t, Setup{Clock: clock})
		banks, until := map[Mark]time.Duration{X: clock.Initial, O: clock.Initial}, map[Mark]time.Duration{}
		var now, check time.Duration
		for range 150 {
			mover := g.NextTurn()
			if check <= now {
				check = g.NextCheck(epoch.Add(now)).Sub(epoch)
			}
			switch side := rapid.SampledFrom([]Mark{X, O, ""}).Draw(t, "source"); rapid.IntRange(0, 9).Draw(t, "act") {
			case 9:
				until[side], check = now+hours("pause", 0, 8), now // A pause has its game checked.
				g.pause(side, now, until[side])
			case 7, 8:
				g.move(now)
				banks[mover] = min(banks[mover]+clock.Increment, clock.Max)
			default:
				if now >= max(until[mover], until[""]) {
					banks[mover] -= time.Hour
				}
				now += time.Hour
			}
			require.Equal(t, banks, map[Mark]time.Duration{X: g.Left(X, epoch.Add(now)), O: g.Left(O, epoch.Add(now))})
			require.LessOrEqual(t, check, g.deadline(), "a check is never late")
			row, due := g.Due(epoch.Add(now))
			if require.Equal(t, banks[mover] == 0, due); due {
				require.Equal(t, Entry{Kind: KindTimeout, Mark: mover, At: epoch.Add(now)}, row)
				break
			}
		}
		replayed, err := Replay(&g.record)
		require.NoError(t, err)
		require.Equal(t, g.Game, replayed)
	})
}
