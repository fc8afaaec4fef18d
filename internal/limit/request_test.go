package limit

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := NewPool(Size{Places: 1, Share: 1, Queue: 10}, "busy")
		var order string
		first := begin(t, turns, "first")
		for _, caller := range []string{"a", "b"} {
			go func() {
				ctx, _ := NewRequest(t.Context(), caller, turns)
				defer EndTurn(ctx)
				for range 3 {
					assert.NoError(t, NextTurn(ctx))
					order += Caller(ctx)
					time.Sleep(time.Millisecond)
				}
			}()
			synctest.Wait()
		}
		first.leave()
		time.Sleep(time.Second)
		synctest.Wait()
		assert.Equal(t, "ababab", order)
		assertIdle(t, turns)
	})
}

func TestATurnEndsOnceAndARefusedRequestHasNone(t *testing.T) {
	turns := NewPool(Size{Places: 1, Share: 1}, "busy")
	ann, _ := NewRequest(t.Context(), "ann", turns)
	bob, _ := NewRequest(t.Context(), "bob", turns)
	require.NoError(t, NextTurn(ann))
	require.EqualError(t, NextTurn(bob), "busy")
	assert.Equal(t, []bool{true, false}, []bool{InTurn(ann), InTurn(bob)})
	EndTurn(bob)
	EndTurn(ann)
	EndTurn(ann)
	assert.False(t, InTurn(ann))
	assertIdle(t, turns)
}

func TestWorkOutsideARequestNeedsNoTurn(t *testing.T) {
	require.NoError(t, NextTurn(t.Context()))
	assert.False(t, InTurn(t.Context()))
	assert.Empty(t, Caller(t.Context()))
}
