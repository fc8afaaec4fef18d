package httpapi_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestGameFromAnOpening(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob, `"mark":"O","rated":true,"opening":[[0,0],[1,0],[0,1]]`)
	assert.Equal(t, [][]string{{"O", "O", "-"}, {"X", "-", "-"}, {"-", "-", "-"}}, game.Board)
	assert.Equal(t, []int{3, 3, 3}, []int{game.Ply, game.Seq, game.OpeningPlies})
	assert.Equal(t, "X", game.NextTurn)
	assert.False(t, game.Rated)

	s.Restart()
	assert.Equal(t, game, s.Game(game.ID))
	assert.Equal(t, apitest.LogRow{Seq: 2, Kind: "place", Player: "X", At: game.CreatedAt, Ply: new(2), Row: new(1), Col: new(0)}, s.Moves(game.ID)[1])
	s.Move(bob, game.ID, cell{0, 0}).Problem(409, "position_taken")
	assert.Equal(t, "O", s.Play(game.ID, bob, ann, cell{1, 1}, cell{0, 2}).Winner)
	assert.Empty(t, s.Profile("ann").Variants)
	assert.True(t, s.Create(ann, bob, `"opening":[]`).Rated)
}

func TestBadOpenings(t *testing.T) {
	s, ann, _ := start(t)
	refuse(t, s, func(opening string) apitest.Request { return posting(ann, "/v1/games")(`{"opening":` + opening + `}`) }, []refusal{
		{`[[0,0],[0,0]]`, badValue, "opening: move 2"},
		{`[[3,0]]`, badValue, "opening: move 1"},
		{`[[0,-1]]`, badValue, "opening: move 1"},
		{`[[` + huge + `,0]]`, badValue, "opening: move 1"},
		{`[[0,0],[1,0],[0,1],[1,1],[0,2]]`, badValue, "end the game"},
		{`[[0,0],[1,0],[0,1],[1,1],[0,2],[2,2]]`, badValue, "move 6"},
		{`[[0]]`, malformed, "opening"},
		{`[[0,0,0]]`, malformed, "opening"},
		{`[[0,null]]`, malformed, "opening"},
		{`[null]`, malformed, "opening"},
		{`[0,0]`, malformed, "opening"},
		{`[["0",0]]`, malformed, "opening"},
		{`[[0.5,0]]`, malformed, "opening"},
		{`"0,0"`, malformed, "opening"},
	})
}

func atTime(at time.Time) string { return "?at=" + url.QueryEscape(at.Format(time.RFC3339Nano)) }

func TestGameAsItStoodAtATime(t *testing.T) {
	s, ann, bob := start(t)
	open := s.Post(ann, "/v1/games", `{"move_time_limit_seconds":864000}`).Game(201)
	states := []apitest.Game{open}
	for _, step := range []func() apitest.Game{
		func() apitest.Game { return joining(s, bob, open).Game(200) },
		func() apitest.Game { return s.Move(ann, open.ID, cell{0, 0}).Game(201) },
		func() apitest.Game { return s.Post(ann, open.Path()+"/draw", "").Game(200) },
		func() apitest.Game { return s.Move(bob, open.ID, cell{1, 1}).Game(201) },
		func() apitest.Game { return s.Resign(bob, open.ID).Game(200) },
	} {
		s.Advance(24 * time.Hour)
		states = append(states, step())
	}
	s.Restart()
	india := time.FixedZone("", 5*3600+1800)
	for i, want := range states {
		assert.Equal(t, want, s.Get(open.Path()+atTime(want.UpdatedAt)).Game(200))
		later := want.UpdatedAt.Add(time.Hour).In(india)
		assert.Equal(t, want, s.Get(open.Path()+"?at="+later.Format(time.RFC3339)).Game(200), "a plus sign as typed")
		assert.Equal(t, asText(want.Board), boardText(s, open.Path()+"/board"+atTime(later)))
		if i > 0 {
			assert.Equal(t, states[i-1], s.Get(open.Path()+atTime(want.UpdatedAt.Add(-time.Microsecond))).Game(200))
		}
	}
	refuse(t, s, getting(open.Path()), []refusal{
		{atTime(open.CreatedAt.Add(-time.Microsecond)), badValue, "before the game"},
		{"?at=0001-01-01T00:00:00Z", badValue, "before the game"},
		{"?at=yesterday", malformed, "at must be"},
		{"?at=2026-13-01T00:00:00Z", malformed, "at must be"},
		{atTime(open.CreatedAt) + "&ply=0", malformed, "not both"},
	})
}
