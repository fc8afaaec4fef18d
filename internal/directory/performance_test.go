package directory_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestRareOpeningsAreSummedUp(t *testing.T) {
	s, store, games := start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	// No symmetry makes any two of these openings equal, except the first two.
	for _, reply := range []apitest.Cell{{1, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}} {
		s.Resign(bob, s.Play(s.Create(ann, bob, `"rows":4`).ID, ann, bob, apitest.Cell{0, 0}, reply).ID).Game(http.StatusOK)
	}
	s.Win(bob, ann)
	player, err := games.Player(t.Context(), "ann")
	require.NoError(t, err)
	p, err := directory.New(store).Performance(t.Context(), player, domain.Variant{})
	require.NoError(t, err)
	assert.Equal(t, "4x4x4", p.Variant.String(), "the most played board")
	assert.Len(t, p.Boards, 2)
	assert.False(t, p.Partial)
	assert.Equal(t, []int{9, 2, 0}, []int{p.First.Wins, p.First.Others.Wins, p.Second.Games()})
	require.Len(t, p.First.Openings, 6)
	assert.Equal(t, directory.Opening{Moves: []domain.Cell{{}, {Col: 1}}, Tally: domain.Tally{Wins: 2}}, p.First.Openings[0])
}
