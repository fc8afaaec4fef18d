package domain

import (
	"sync/atomic"
	"time"
)

// Stats is what one Service has done and is doing, for monitoring.
type Stats struct {
	// Moves counts the marks that it stored, and Endings the games that it ended.
	Moves, Endings uint64
	Streams        int
	// Searches counts those that run and those that wait.
	Searches int
	// SweeperLag is how long ago every deadline that had passed was enforced.
	SweeperLag time.Duration
}

type counters struct {
	moves, endings atomic.Uint64
	// swept is when the last complete sweep began.
	swept atomic.Pointer[time.Time]
}

func (c *counters) count(t turn) {
	for _, entry := range t.entries {
		if entry.Kind == KindPlace {
			c.moves.Add(1)
		}
	}
	if t.game.Over() {
		c.endings.Add(1)
	}
}

// Stats returns the present figures.
func (s *Service) Stats() Stats {
	return Stats{
		Moves: s.counters.moves.Load(), Endings: s.counters.endings.Load(), Streams: s.hub.Streams(),
		Searches: s.computer.Searches(), SweeperLag: time.Since(*s.counters.swept.Load()),
	}
}
