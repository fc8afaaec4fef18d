package httpapi_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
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

// noughts is a 3x3 position: the mover's cells and the other side's, as bits.
type noughts struct{ mine, theirs int }

func (n noughts) after(at spot) noughts { return noughts{n.theirs, n.mine | 1<<(3*at.Row+at.Col)} }

func (n noughts) lost() bool {
	for _, line := range []int{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
		if n.theirs&line == line {
			return true
		}
	}
	return false
}

func (n noughts) moves() (free []spot) {
	for i := range 9 {
		if (n.mine|n.theirs)>>i&1 == 0 && !n.lost() {
			free = append(free, spot{i / 3, i % 3})
		}
	}
	return free
}

// minimax is 1, 0 or -1 for the mover.
func (n noughts) minimax(known map[noughts]int) int {
	best, ok := known[n]
	if ok || !n.lost() && n.mine|n.theirs == 0o777 {
		return best
	}
	best = -1
	for _, move := range n.moves() {
		best = max(best, -n.after(move).minimax(known))
	}
	known[n] = best
	return best
}

func TestAnalysisAndReviewAgreeWithMinimax(t *testing.T) {
	s, ann := startThinking(t, 0)
	bob, random, known := s.Register("bob"), rand.New(rand.NewPCG(5, 5)), map[noughts]int{}
	words := map[int]string{1: "win", 0: "draw", -1: "loss"}
	mistakes := 0
	for round := range 20 {
		game, players, marks := s.Create(ann, bob, `"first":"random"`), []apitest.Player{ann, bob}, "XO"
		if game.Player1 == "O" {
			players, marks = []apitest.Player{bob, ann}, "OX"
		}
		var moves []cell
		var n noughts
		for free := n.moves(); len(free) > 0; free = n.moves() {
			got := analyse(s, ann, `"rows":3`, moves...)
			require.Equal(t, words[n.minimax(known)], got.Value, moves)
			require.Contains(t, free, *got.Best)
			require.Equal(t, n.minimax(known), -n.after(*got.Best).minimax(known), moves)
			move := free[random.IntN(len(free))]
			n, moves = n.after(move), append(moves, cell{move.Row, move.Col})
		}
		assert.Equal(t, verdict{Value: words[n.minimax(known)]}, analyse(s, ann, `"rows":3`, moves...), "a position that is over")

		if round%4 == 0 { // Some games are resigned half way.
			moves = moves[:4]
		}
		if s.Play(game.ID, players[0], players[1], moves...).Status == "active" {
			s.Get(game.Path()+"/analysis").Problem(409, "not_over")
			s.Resign(ann, game.ID).Game(200)
		}
		items := review(s, game)
		require.Len(t, items, len(moves))
		n = noughts{}
		for i, item := range items {
			before, after := n.minimax(known), -n.after(item.spot).minimax(known)
			require.Equal(t, []any{i + 1, marks[i%2 : i%2+1], moves[i], words[before], words[after], after < before},
				[]any{item.Ply, item.Player, cell{item.Row, item.Col}, item.Value.Before, item.Value.After, item.Mistake}, moves)
			require.Contains(t, n.moves(), item.Best)
			require.Equal(t, before, -n.after(item.Best).minimax(known), moves)
			if n = n.after(item.spot); item.Mistake {
				mistakes++
			}
		}
	}
	assert.Greater(t, mistakes, 20)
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
