package domain

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// slowFolder takes a given time to fold.
type slowFolder struct {
	ExplorerStore
	takes time.Duration
}

func (f slowFolder) FoldQueue(context.Context) error {
	time.Sleep(f.takes)
	return nil
}

func TestTheExplorerRestsInStepWithItsWorkUpToASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for takes, rests := range map[time.Duration]time.Duration{
			time.Millisecond: 50 * time.Millisecond, 10 * time.Millisecond: 500 * time.Millisecond, time.Minute: time.Second,
		} {
			began := time.Now()
			require.NoError(t, NewService(Config{Explorer: slowFolder{takes: takes}}).fold(t.Context()))
			assert.Equal(t, rests, time.Since(began)-takes)
		}
	})
}
