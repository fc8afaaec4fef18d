package httpapi_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const gomoku = `"rows":15,"cols":15,"win_length":5`

type spot struct{ Row, Col int }

type verdict struct {
	Value string
	Best  *spot
}

type reviewedMove struct {
	spot
	Ply     int
	Player  string
	Value   struct{ Before, After string }
	Best    spot
	Mistake bool
}

func withMoves(variant string, moves []cell) string {
	list, _ := json.Marshal(append([]cell{}, moves...))
	return fmt.Sprintf(`{%s,"moves":%s}`, variant, list)
}

func analyse(s *apitest.Server, as apitest.Player, variant string, moves ...cell) verdict {
	return apitest.Decode[verdict](s.Post(as, "/v1/analysis", withMoves(variant, moves)), 200)
}

func review(s *apitest.Server, game apitest.Game) []reviewedMove {
	return apitest.Decode[apitest.List[reviewedMove]](s.Get(game.Path()+"/analysis"), 200).Items
}

func TestReviewOfAGameOnceItIsOver(t *testing.T) {
	s, ann, bob := start(t)
	moves := []cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}}
	game := s.Play(s.Create(ann, bob, `"mark":"O"`).ID, ann, bob, moves[:4]...)
	s.Get(game.Path()+"/analysis").Problem(409, "not_over")
	items := review(s, s.Play(game.ID, ann, bob, moves[4]))
	require.Len(t, items, 5)
	assert.Equal(t, reviewedMove{
		spot: spot{1, 0}, Ply: 2, Player: "X", Value: struct{ Before, After string }{"draw", "loss"}, Best: spot{1, 1}, Mistake: true,
	}, items[1])
	assert.Equal(t, verdict{Value: "loss"}, analyse(s, ann, `"rows":3`, moves...), "a position that is over")
}

func TestChancesLinesAndJudgements(t *testing.T) {
	s, ann, bob := start(t)
	moves := []cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}}
	assert.JSONEq(t, `{"value":"loss","best":null,"chance":0,"win_in":0,"line":[],"candidates":[]}`,
		string(s.Post(ann, "/v1/analysis", withMoves(`"rows":3`, moves)).Body))
	type candidate struct {
		spot
		Value  string
		Chance float64
	}
	type analysis struct {
		Chance     float64
		WinIn      *int `json:"win_in"`
		Line       []cell
		Candidates []candidate
	}
	got := apitest.Decode[analysis](s.Post(ann, "/v1/analysis", withMoves(`"rows":3`, moves[:4])), 200)
	require.Len(t, got.Candidates, 3)
	got.Candidates = got.Candidates[:2]
	assert.Equal(t, analysis{1, new(1), []cell{{0, 2}}, []candidate{{spot{0, 2}, "win", 1}, {spot{1, 2}, "draw", 0.5}}}, got)
	assert.Nil(t, apitest.Decode[analysis](s.Post(ann, "/v1/analysis", `{"moves":[]}`), 200).WinIn)

	type judged struct {
		Chance             struct{ Before, After float64 }
		Line               []cell
		Judgement, Comment *string
	}
	game := s.Play(s.Create(ann, bob).ID, ann, bob, moves...)
	items := apitest.Decode[apitest.List[judged]](s.Get(game.Path()+"/analysis"), 200).Items
	assert.Nil(t, items[0].Judgement)
	items[1].Line = items[1].Line[:1]
	assert.Equal(t, judged{struct{ Before, After float64 }{0.5, 0}, []cell{{1, 1}}, new("blunder"), new("allows a forced win in 3; b2 forces a draw")}, items[1])
}

func TestAnalysisOfLargerBoards(t *testing.T) {
	s, ann := startThinking(t, 0)
	assert.Equal(t, "draw", analyse(s, ann, `"rows":4`).Value)
	assert.Equal(t, "win", analyse(s, ann, `"rows":3,"cols":4`).Value)
	empty := analyse(s, ann, gomoku)
	assert.Equal(t, "unknown", empty.Value)
	assert.NotNil(t, empty.Best)

	three := []cell{{7, 5}, {0, 0}, {7, 6}, {0, 14}, {7, 7}, {14, 0}}
	got := analyse(s, ann, gomoku, three...)
	assert.Equal(t, "win", got.Value)
	assert.Contains(t, []spot{{7, 4}, {7, 8}}, *got.Best)
	assert.Equal(t, "loss", analyse(s, ann, gomoku, append(three, cell{7, 8})...).Value)

	// X can only make six in a row, and O has four.
	six := []cell{{7, 0}, {0, 0}, {7, 1}, {0, 1}, {7, 2}, {0, 2}, {7, 3}, {0, 3}, {7, 5}, {14, 14}}
	assert.Equal(t, verdict{"win", &spot{7, 4}}, analyse(s, ann, gomoku, six...))
	assert.Equal(t, &spot{0, 4}, analyse(s, ann, gomoku+`,"rule":"exact"`, six...).Best)
}

func TestReviewOfAnImportedGameOnALargeBoard(t *testing.T) {
	s, ann := startThinking(t, 0)
	// With four against four, X passes up the win at ply 9, and so does O at ply 10.
	moves := []cell{{7, 0}, {0, 0}, {7, 1}, {0, 1}, {7, 2}, {0, 2}, {7, 3}, {0, 3}, {14, 14}, {14, 0}, {7, 4}}
	game := mustImport(s, ann, "", withMoves(gomoku, moves)).Items[0]
	items := review(s, game)
	require.Len(t, items, len(moves))
	for ply, best := range map[int]spot{9: {7, 4}, 10: {0, 4}} {
		item := items[ply-1]
		assert.Equal(t, []any{true, "win", "loss", best}, []any{item.Mistake, item.Value.Before, item.Value.After, item.Best})
	}
	assert.False(t, items[10].Mistake)
	assert.Equal(t, "unknown", items[0].Value.Before)
	assert.False(t, items[0].Mistake)
	assert.Equal(t, items, review(s, game))

	cancelled := s.Resign(ann, s.Create(ann, computer).ID).Game(200)
	assert.JSONEq(t, `{"items":[],"next_cursor":null}`, string(s.Get(cancelled.Path()+"/analysis").Body))
}

func TestReviewOfTheLongestGameEnds(t *testing.T) {
	s, ann := startThinking(t, 0)
	// Pairs of marks, shifted by a pair in each row, fill the board with no line of five.
	var sides [2][]cell
	for i := range 2500 {
		side := (i/50 + i%50/2) % 2
		sides[side] = append(sides[side], cell{i / 50, i % 50})
	}
	var moves []cell
	for i := range sides[0] {
		moves = append(moves, sides[0][i], sides[1][i])
	}
	game := mustImport(s, ann, "", withMoves(`"rows":50,"cols":50,"win_length":5`, moves)).Items[0]
	began := time.Now()
	items := review(s, game)
	assert.Less(t, time.Since(began), apitest.Patience/2)
	require.Len(t, items, 2500)
	assert.Equal(t, "draw", items[2499].Value.Before)
}

func TestBadAnalysis(t *testing.T) {
	s, ann := startThinking(t, 0)
	refuse(t, s, posting(ann, "/v1/analysis"), []refusal{
		{``, malformed, "moves"},
		{`{"moves":null}`, malformed, "moves"},
		{`{"moves":[[0]]}`, malformed, "move 1"},
		{`{"moves":"0,0"}`, malformed, "moves"},
		{`{"moves":[],"level":"hard"}`, malformed, "level"},
		{`{"moves":[],"rows":51}`, badValue, "rows"},
		{`{"moves":[],"win_length":4}`, badValue, "win_length"},
		{`{"moves":[],"rule":"renju"}`, badValue, "rule"},
		{`{"moves":[[0,0],[0,0]]}`, badValue, "move 2"},
		{`{"moves":[[-1,` + huge + `]]}`, badValue, "out of range"},
		{`{"moves":[[0,0],[1,0],[0,1],[1,1],[0,2],[1,2]]}`, badValue, "game is over"},
		{`{"moves":[` + strings.Repeat("[0,0],", 20000) + `[0,0]]}`, "too_large", "limit"},
	})
	refuse(t, s, posting(apitest.Player{}, "/v1/analysis"), []refusal{{`{"moves":[]}`, "unauthorized", "authorization"}})
	refuse(t, s, getting("/v1/games/"), []refusal{
		{"nothing/analysis", notFound, "game"},
		{s.Create(ann, computer).ID + "/analysis?ply=1", malformed, "ply"},
	})
}
