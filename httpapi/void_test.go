package httpapi_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestVoidAppendsOneRowThatEveryReaderSees(t *testing.T) {
	s, ann, bob := start(t)
	service, won := serviceOn(t, s), s.Win(ann, bob)
	log := s.Moves(won.ID)
	for _, want := range []bool{true, false} {
		voided, err := service.Void(t.Context(), won.ID)
		require.NoError(t, err)
		assert.Equal(t, want, voided)
	}
	after := s.Moves(won.ID)
	require.Len(t, after, 6)
	assert.Equal(t, log, after[:5])
	assert.Equal(t, "void", after[5].Kind)

	want := won
	want.Status, want.Ending, want.Winner, want.Message, want.WinningLine, want.Seq, want.UpdatedAt = "aborted", "void", "", "", nil, 6, after[5].At
	assert.Equal(t, want, s.Game(won.ID))
	assert.Equal(t, won, s.Get(won.Path()+atTime(won.UpdatedAt)).Game(200))
	assert.Equal(t, ids(won), listed(s, "ending=void&player=bob"))
	assert.Empty(t, slices.Concat(listed(s, "ending=line"), listed(s, "player=ann&result=win"), listed(s, "player=ann&result=draw")))
	assert.Zero(t, apitest.Decode[apitest.Record](s.Get("/v1/players/ann/versus/bob"), 200))

	events := s.Watch(won.ID).Rest()
	require.Len(t, events, 6)
	assert.Equal(t, want, events[5].Game)
	assert.Equal(t, events[5:], s.WatchWith(resumeAt(won, "5")).Rest())
	assert.Equal(t, want, s.WatchMine(bob, "?since=2000-01-01T00:00:00Z").Next())
}
