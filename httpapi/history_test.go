package httpapi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// history is a whole game in which X moves first.
type history struct {
	name     string
	settings []string
	moves    []cell
	resigns  string // the mark that resigns after the moves
	ending   string
	winner   string
	line     []cell
}

var histories = []history{
	{name: "row", moves: []cell{{1, 0}, {0, 0}, {1, 2}, {0, 1}, {1, 1}},
		ending: "line", winner: "X", line: []cell{{1, 0}, {1, 1}, {1, 2}}},
	{name: "column", moves: []cell{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {1, 1}, {2, 0}, {2, 1}},
		ending: "line", winner: "O", line: []cell{{0, 1}, {1, 1}, {2, 1}}},
	{name: "falling diagonal", moves: []cell{{0, 0}, {0, 1}, {1, 1}, {0, 2}, {2, 2}},
		ending: "line", winner: "X", line: []cell{{0, 0}, {1, 1}, {2, 2}}},
	{name: "rising diagonal", moves: []cell{{0, 0}, {2, 0}, {0, 1}, {0, 2}, {2, 2}, {1, 1}},
		ending: "line", winner: "O", line: []cell{{0, 2}, {1, 1}, {2, 0}}},
	{name: "win on the last cell", moves: []cell{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {1, 1}, {2, 1}, {2, 0}, {2, 2}},
		ending: "line", winner: "X", line: []cell{{0, 2}, {1, 2}, {2, 2}}},
	{name: "tie", moves: []cell{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {1, 1}, {2, 0}, {2, 2}, {2, 1}},
		ending: "board_full"},
	{name: "resignation on turn", moves: []cell{{0, 0}, {1, 1}}, resigns: "X", ending: "resignation", winner: "O"},
	{name: "resignation off turn", moves: []cell{{0, 0}, {1, 1}}, resigns: "O", ending: "resignation", winner: "X"},
	{name: "short diagonal of a wide board", settings: []string{`"rows":4`, `"cols":7`, `"win_length":3`},
		moves:  []cell{{1, 6}, {0, 0}, {3, 4}, {0, 1}, {2, 5}},
		ending: "line", winner: "X", line: []cell{{1, 6}, {2, 5}, {3, 4}}},
	{name: "overline wins in freestyle", settings: []string{`"rows":5`, `"win_length":3`},
		moves:  []cell{{0, 0}, {4, 0}, {0, 1}, {4, 1}, {0, 3}, {2, 2}, {0, 2}},
		ending: "line", winner: "X", line: []cell{{0, 0}, {0, 1}, {0, 2}, {0, 3}}},
	{name: "overline does not win in exact", settings: []string{`"rows":5`, `"win_length":3`, `"rule":"exact"`},
		moves:  []cell{{0, 0}, {4, 0}, {0, 1}, {4, 1}, {0, 3}, {2, 2}, {0, 2}, {4, 2}},
		ending: "line", winner: "O", line: []cell{{4, 0}, {4, 1}, {4, 2}}},
}

// mover is the mark that makes the given ply.
func mover(ply int) string { return []string{"O", "X"}[ply%2] }

func (h history) board(rows, cols, ply int) [][]string {
	board := make([][]string, rows)
	for row := range board {
		board[row] = slices.Repeat([]string{"-"}, cols)
	}
	for i, c := range h.moves[:ply] {
		board[c[0]][c[1]] = mover(i + 1)
	}
	return board
}

// play returns the game after each row of its log, as the server first answered it.
func (h history) play(t *testing.T, s *apitest.Server, seats map[string]apitest.Player) []apitest.Game {
	created := s.Create(seats["X"], seats["O"], h.settings...)
	var states []apitest.Game
	for i, c := range h.moves {
		ply := i + 1
		game := s.Move(seats[mover(ply)], created.ID, c).Game(201)
		states = append(states, game)

		want := created
		want.Board, want.NextTurn = h.board(created.Rows, created.Cols, ply), mover(ply+1)
		want.Ply, want.Seq, want.UpdatedAt = ply, ply, game.UpdatedAt
		if ply == len(h.moves) && h.resigns == "" {
			want = h.ended(t, want, game)
		}
		require.Equal(t, want, game, "ply %d", ply)
	}
	if h.resigns != "" {
		want, game := states[len(states)-1], s.Resign(seats[h.resigns], created.ID).Game(200)
		want.Seq, want.UpdatedAt = want.Seq+1, game.UpdatedAt
		require.Equal(t, h.ended(t, want, game), game)
		states = append(states, game)
	}
	return states
}

// ended adds the ending to want. It takes the time and the order of the line's cells from got.
func (h history) ended(t *testing.T, want, got apitest.Game) apitest.Game {
	require.NotNil(t, got.FinishedAt)
	assert.ElementsMatch(t, h.line, got.WinningLine)
	want.Status, want.Ending, want.Winner, want.NextTurn = "finished", h.ending, h.winner, ""
	want.WinningLine, want.FinishedAt = got.WinningLine, got.FinishedAt
	want.Message = "Game is tied!"
	if h.winner != "" {
		want.Message = `"` + h.winner + `" wins!`
	}
	return want
}

// replay checks that every way to read the game gives the states that play saw.
func (h history) replay(t *testing.T, s *apitest.Server, states []apitest.Game) {
	last := states[len(states)-1]
	assert.Equal(t, last, s.Game(last.ID))

	var log []apitest.LogRow
	for i, c := range h.moves {
		ply := i + 1
		assert.Equal(t, states[i], s.Get(fmt.Sprintf("%s?ply=%d", last.Path(), ply)).Game(200), "ply %d", ply)
		assert.Equal(t, asText(states[i].Board), boardText(s, fmt.Sprintf("%s/board?ply=%d", last.Path(), ply)))
		log = append(log, apitest.LogRow{
			Seq: ply, Kind: "place", Player: mover(ply), At: states[i].UpdatedAt, Ply: &ply, Row: &c[0], Col: &c[1],
		})
	}
	if h.resigns != "" {
		log = append(log, apitest.LogRow{Seq: len(states), Kind: "resign", Player: h.resigns, At: last.UpdatedAt})
	}
	assert.Equal(t, log, s.Moves(last.ID))

	last.Board = nil
	assert.Contains(t, apitest.All[apitest.Game](s, "/v1/games?ending="+h.ending), last)
}

func asText(board [][]string) string {
	var lines []string
	for _, row := range board {
		lines = append(lines, strings.Join(row, "  |  "))
	}
	return strings.Join(lines, "\n"+strings.Repeat("-", len(lines[0])+1)+"\n")
}

func boardText(s *apitest.Server, path string) string {
	return strings.TrimSuffix(string(s.Get(path).Body), "\n")
}

func TestHistoriesAtEveryPlyAndAfterRestart(t *testing.T) {
	s, ann, bob := start(t)
	played := map[string][]apitest.Game{}
	for _, h := range histories {
		t.Run(h.name, func(t *testing.T) {
			played[h.name] = h.play(t, s.For(t), map[string]apitest.Player{"X": ann, "O": bob})
			h.replay(t, s.For(t), played[h.name])
		})
	}
	s.Restart()
	for _, h := range histories {
		if states, ok := played[h.name]; ok {
			t.Run(h.name+" after a restart", func(t *testing.T) { h.replay(t, s.For(t), states) })
		}
	}
}

func TestGameGoesOnAfterRestart(t *testing.T) {
	s, ann, bob := start(t)
	before := s.Play(s.Create(ann, bob).ID, ann, bob,
		cell{0, 0}, cell{0, 1}, cell{0, 2}, cell{1, 0}, cell{1, 2}, cell{1, 1}, cell{2, 0})
	s.Restart()

	assert.Equal(t, before, s.Game(before.ID))
	assert.Equal(t, "X  |  O  |  X\n--------------\nO  |  O  |  X\n--------------\nX  |  -  |  -",
		boardText(s, before.Path()+"/board"))
	assert.Equal(t, `"O" wins!`, s.Move(bob, before.ID, cell{2, 1}).Game(201).Message)
}

func TestPlyZeroIsTheGameAsCreated(t *testing.T) {
	s, ann, bob := start(t)
	created := s.Create(ann, bob)
	s.Play(created.ID, ann, bob, cell{0, 0}, cell{1, 0}, cell{0, 1}, cell{1, 1}, cell{0, 2})
	assert.Equal(t, created, s.Get(created.Path()+"?ply=0").Game(200))
}

func TestTimesAreUTCToTheMicrosecond(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Win(ann, bob)
	const stamp = `":"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?Z"`
	body := string(s.Get(game.Path()).Body)
	for _, field := range []string{"created_at", "updated_at", "finished_at"} {
		assert.Regexp(t, `"`+field+stamp, body)
	}
	assert.Regexp(t, `"at`+stamp, string(s.Get(game.Path()+"/moves").Body))
}
