package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	opener, chooser = Player{Key: 1, Name: "opener"}, Player{Key: 2, Name: "chooser"}
	threeStones     = []Cell{{4, 4}, {4, 5}, {6, 6}}
	twoStones       = []Cell{{3, 3}, {0, 0}}
	oneMove         = []Cell{{8, 8}}
)

// swap2Game plays choices 10 seconds apart, as a service does, and returns the game and its record.
func swap2Game(t *testing.T, first Mark, choices ...[]Cell) (*Game, *Record) {
	r := &Record{Setup: Setup{
		Variant: Variant{9, 9, 5, Exact}, OpeningRule: Swap2, First: first, X: opener, O: chooser, CreatedAt: epoch,
		Clock: Clock{Initial: 24 * time.Hour, Increment: 3 * time.Second},
	}}
	if first == O {
		r.X, r.O = chooser, opener
	}
	g := New(r.Setup)
	for _, cells := range choices {
		rows, err := g.Choose(cells)
		require.NoError(t, err)
		at := g.UpdatedAt.Add(10 * time.Second)
		for _, row := range rows {
			require.NoError(t, g.Apply(row))
			r.Log = append(r.Log, Entry{Kind: row.Kind, Mark: row.Mark, Cell: row.Cell, At: at})
		}
		g.Date(rows[len(rows)-1].Kind, Stamp{At: at})
	}
	return g, r
}

func TestEveryWayThroughSwap2(t *testing.T) {
	for name, tc := range map[string]struct {
		choices [][]Cell
		phase   Phase
		swapped bool
	}{
		"start":          {nil, PhaseOpening, false},
		"three":          {[][]Cell{threeStones}, PhaseChoice, false},
		"stay":           {[][]Cell{threeStones, oneMove}, "", false},
		"stay and play":  {[][]Cell{threeStones, oneMove, {{1, 1}}, {{2, 2}}}, "", false},
		"swap":           {[][]Cell{threeStones, nil}, "", true},
		"two":            {[][]Cell{threeStones, twoStones}, PhaseFinalChoice, true},
		"two and stay":   {[][]Cell{threeStones, twoStones, oneMove}, "", true},
		"two and a swap": {[][]Cell{threeStones, twoStones, nil}, "", false},
	} {
		for _, first := range []Mark{X, O} {
			g, record := swap2Game(t, first, tc.choices...)
			turns := len(tc.choices)
			assert.Equal(t, tc.phase, g.Phase(), name)
			assert.Equal(t, tc.swapped, g.Seat(first) == chooser, name)
			assert.Equal(t, [...]Player{opener, chooser}[turns%2], g.Seat(g.NextTurn()), name)
			assert.Equal(t, turns >= 2, g.Begun(), name)
			assert.Equal(t, record.Setup, g.Created(), name)
			for player, acted := range map[Player]int{opener: (turns + 1) / 2, chooser: turns / 2} {
				assert.Equal(t, 24*time.Hour-time.Duration(acted)*7*time.Second, g.Remaining(g.MarkOf(player)), name)
				assert.Equal(t, acted > 0, g.HasMoved(g.MarkOf(player)), name)
			}
			replayed, err := Replay(record)
			require.NoError(t, err, name)
			assert.Equal(t, g, replayed, name)
		}
	}
}

func TestTheActingSideKeepsTheTurnBetweenItsRows(t *testing.T) {
	_, record := swap2Game(t, X, threeStones, twoStones)
	for seq, want := range []Player{opener, opener, opener, chooser, chooser, chooser, opener} {
		g, err := ReplayTo(record, seq)
		require.NoError(t, err)
		assert.Equal(t, want, g.Seat(g.NextTurn()), seq)
	}
}

func TestAPhaseRefusesTheChoicesThatItLacks(t *testing.T) {
	for _, tc := range []struct {
		before [][]Cell
		choice []Cell
		want   Code
	}{
		{nil, nil, CodeWrongPhase},
		{nil, oneMove, CodeWrongPhase},
		{nil, twoStones, CodeWrongPhase},
		{nil, append(twoStones[:2:2], threeStones...), CodeInvalidValue},
		{nil, []Cell{{1, 1}, {2, 2}, {1, 1}}, CodePositionTaken},
		{nil, []Cell{{1, 1}, {2, 2}, {9, 1}}, CodeOutOfRange},
		{[][]Cell{threeStones}, threeStones, CodeWrongPhase},
		{[][]Cell{threeStones, twoStones}, twoStones, CodeWrongPhase},
		{[][]Cell{threeStones, nil}, nil, CodeWrongPhase},
		{[][]Cell{threeStones, oneMove, {{1, 1}}}, nil, CodeWrongPhase},
	} {
		g, _ := swap2Game(t, X, tc.before...)
		rows, err := g.Choose(tc.choice)
		if err == nil {
			err = g.Apply(rows[0])
		}
		assert.Equal(t, tc.want, CodeOf(err), "%v after %v", tc.choice, tc.before)
	}
}

func TestAHolidayGoesWithItsPlayerAndADrawOfferIsCleared(t *testing.T) {
	g, _ := swap2Game(t, X, threeStones)
	until := epoch.Add(72 * time.Hour)
	g.Wished.X = Pause{From: epoch, SetAt: epoch, Until: until}
	pause, _ := g.Due(g.UpdatedAt)
	for _, row := range []Entry{pause, {Kind: KindDrawOffer, Mark: O}, {Kind: KindSwap, Mark: O}} {
		require.NoError(t, g.Apply(row))
		g.Date(row.Kind, Stamp{At: g.UpdatedAt})
	}
	assert.Equal(t, until, g.PausedUntil(g.MarkOf(opener)))
	assert.Zero(t, g.PausedUntil(g.MarkOf(chooser)))
	assert.Equal(t, until.Add(g.Remaining(O)), g.Deadline())
	assert.Empty(t, g.DrawOffer)
	_, due := g.Due(g.UpdatedAt)
	assert.False(t, due)
}
