package terminal

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

func TestClocksAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	slow := domain.Clock{Initial: 3 * day, Increment: day, Max: 3 * day}
	for text, want := range map[string]domain.Clock{
		"3+2": {Initial: 3 * time.Minute, Increment: 2 * time.Second}, " 1 + 0": {Initial: time.Minute}, "10": {Initial: 10 * time.Minute},
		"90s+1 sec": {Initial: 90 * time.Second, Increment: time.Second}, "3 Days + 1": slow, "3d+24h": slow, "NONE": {},
	} {
		s, err := Flags{Clock: text}.Parse()
		require.NoError(t, err, text)
		assert.Equal(t, want, s.clock, text)
	}
	for _, text := range []string{"0+2", "3+", "+2", "3 weeks", "61d", "99999d+99999d", "-3", "3+2+1"} {
		_, err := Flags{Clock: text}.Parse()
		assert.ErrorContains(t, err, "--clock: A clock", text)
	}
}

func FuzzClock(f *testing.F) {
	f.Add("3 days + 1")
	f.Add("99999h+0")
	f.Fuzz(func(t *testing.T, text string) {
		var s Settings
		if s.setClock(text) == nil && text != "none" {
			require.NoError(t, s.clock.Validate())
		}
	})
}

func TestOnlyTheMoversBankRunsAndNotDuringAPause(t *testing.T) {
	t.Parallel()
	now := time.Now()
	g := wire.Game{NextTurn: "X", Deadline: wire.Time{Time: now.Add(time.Minute)}, Clock: &wire.Clock{Remaining: wire.PerSide[int64]{X: 90_000, O: 5_000}}}
	assert.Equal(t, "1:00", onDial(bank(g, domain.X, now)))
	assert.Equal(t, "0:05", onDial(bank(g, domain.O, now)))
	assert.Equal(t, "0:00", onDial(bank(g, domain.X, now.Add(time.Hour))))
	g.PausedUntil.X.Time = now.Add(20 * time.Second)
	assert.Equal(t, "0:40", onDial(bank(g, domain.X, now)))
}
