package domain

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGateAdmitsSomeQueuesSomeAndRefusesTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(2, 3, "Busy.")
		entered, refused := make(chan func(), 9), make(chan error, 9)
		for range 9 {
			go func() {
				if leave, err := g.enter(t.Context()); err != nil {
					refused <- err
				} else {
					entered <- leave
				}
			}()
		}
		for left := 5; left > 0; left-- {
			synctest.Wait()
			require.Len(t, entered, min(left, 2))
			(<-entered)()
		}
		require.Len(t, refused, 4)
		assert.Equal(t, CodeUnavailable, CodeOf(<-refused))
	})
}

func TestGivingUpFreesAPlaceInTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(1, 1, "Busy.")
		leave, err := g.enter(t.Context())
		require.NoError(t, err)
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		_, err = g.enter(gone)
		require.Error(t, err)

		go func() { synctest.Wait(); leave() }()
		_, err = g.enter(t.Context())
		assert.NoError(t, err)
	})
}

func TestHashingAndCheckingPasswordsBothWaitAtTheGate(t *testing.T) {
	const password = "correct horse"
	s := NewService(Config{})
	hash, err := s.hashPassword(t.Context(), password)
	require.NoError(t, err)
	for range maxHashesAtOnce {
		_, err := s.hashing.enter(t.Context())
		require.NoError(t, err)
	}
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = s.hashPassword(gone, password)
	assert.Equal(t, CodeUnavailable, CodeOf(err))
	matches, err := s.passwordMatches(gone, password, hash)
	assert.Equal(t, CodeUnavailable, CodeOf(err))
	assert.False(t, matches)
}
