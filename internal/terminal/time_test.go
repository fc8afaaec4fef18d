package terminal

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTimesInWords(t *testing.T) {
	for d, want := range map[time.Duration]string{
		336 * time.Hour: "14 days", 336*time.Hour - time.Second: "13 days 23 hours", 24*time.Hour + 59*time.Minute: "1 day",
		90 * time.Minute: "1 hour 30 minutes", 61 * time.Second: "1 minute 1 second", 45 * time.Second: "45 seconds",
		time.Millisecond: "0 seconds", -time.Hour: "0 seconds",
	} {
		assert.Equal(t, want, inWords(d))
	}
}
