package store

import (
	"sync"
	"time"
)

// quietAfter is how long a lane must start no group to count as quiet.
const quietAfter = 20 * time.Millisecond

// groupSize is the running mean of a lane's groups, which tells how busy it is.
type groupSize struct {
	mu      sync.Mutex
	mean    float64
	notedAt time.Time
}

func (g *groupSize) note(size int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.notedAt) >= quietAfter {
		g.mean = 1
	}
	g.mean += (float64(size) - g.mean) / 8
	g.notedAt = time.Now()
}

// get returns the mean rounded down, and 1 for a quiet lane.
func (g *groupSize) get() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.notedAt) >= quietAfter {
		return 1
	}
	return int(g.mean)
}
