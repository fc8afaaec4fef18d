package terminal

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

func TestRenjuShowsAndExplainsItsForbiddenCells(t *testing.T) {
	out := played(t, Flags{Size: "renju", Mark: "o", First: "me", TwoPlayers: true}, "f8\na1\ng8\nc1\nh10\ne1\nh9\ng1\nh8\nhelp\n")
	assert.Regexp(t, `(?s)15x15, renju.*\n 8 [-| ]*O[| ]*O[| ]*![^\n]*\n.*Forbidden for O, and shown as !: h8 \(two threes\)\.\n`+
		`O to move: \nThat move is forbidden: it makes two threes\..*O moves first, and so wins only with exactly five`, out)
	assert.Equal(t, 1, strings.Count(out, "Forbidden for"))
}

func TestAnEnclosedFiveDoesNotWinCaro(t *testing.T) {
	const moves = "b8\na8\nc8\ng8\nd8\na1\ne8\nb1\nf8\n"
	assert.Contains(t, played(t, Flags{Size: "gomoku", Mark: "x", First: "me", TwoPlayers: true}, moves), `"X" wins!`)
	out := played(t, Flags{Rule: "caro", Mark: "x", First: "me", TwoPlayers: true}, "\n"+moves+"help\n")
	assert.Regexp(t, `(?s)^Board size.*\[15\] \nTwo players on 15x15, caro.*X at f8.\nO to move.*at both ends`, out)
}

func TestRulesMustFitTheBoard(t *testing.T) {
	for name, flags := range map[string]Flags{
		"--rule": {Size: "15x15x4", Rule: "caro"}, "--win-length": {Size: "renju", WinLength: "6"}, "--opening-rule": {Size: "8", OpeningRule: "swap2"},
	} {
		_, err := flags.Parse()
		assert.ErrorContains(t, err, name+": ")
	}
	assert.Regexp(t, `(?s)\[15\].*9x9 or more.*9x9, 5 in a line, with Swap2`,
		played(t, Flags{OpeningRule: "Swap2", Mark: "x", TwoPlayers: true}, "8\n9\n\n"))
}

func TestTwoPlayersAreGuidedThroughSwap2(t *testing.T) {
	flags := Flags{Size: "gomoku", OpeningRule: "swap2", Mark: "x", First: "me", TwoPlayers: true}
	assert.Regexp(t, `(?s)first three marks: X, O and X.*Three cells: \nThe game starts with three.*already taken.*X at j10.*`+
		`To play X, type swap.*two cells on one line.*X at b2.*placed two more marks.*A move or swap: \nThe choice now.*`+
		`first three marks plays X.*O to move.*placed two more marks.*first three marks plays O.*O at c3.\nX to move`,
		played(t, flags, "h8\nh8 h9 h8\nh8 h9 j10\na1 b2\nc3 c4\nswap\nundo\nc3\n"))
	clean := played(t, flags, "h8 h9 j10\nswap\n")
	for _, typed := range []string{"H8, H9, J10\r\n SWAP \r\n", "h8h9j10\nswap\n", "(7,7) (6, 7) 5,9\nswap\n"} {
		assert.Equal(t, clean, played(t, flags, typed))
	}
}

// scripted makes the given choices in Swap2, and otherwise moves to the top left.
type scripted struct {
	domain.Engine
	choices map[int][]domain.Cell // by the number of marks
}

func (scripted) Move(context.Context, *domain.Board, domain.Level) (domain.Cell, error) {
	return domain.Cell{}, nil
}

func (s scripted) Swap2(_ context.Context, board *domain.Board, _ domain.Level) ([]domain.Cell, error) {
	return s.choices[board.Ply()], nil
}

func TestSwap2AgainstTheComputerFollowsTheSeats(t *testing.T) {
	three, two := []domain.Cell{{Row: 7, Col: 7}, {Row: 6, Col: 7}, {Row: 5, Col: 9}}, []domain.Cell{{Row: 14}, {Row: 14, Col: 1}}
	for _, c := range []struct {
		first   string
		choices map[int][]domain.Cell
		input   string
		want    string
	}{
		{"me", nil, "h8 h9 j10\nundo\n", `you play O.*O to move.*Three cells`},
		{"me", map[int][]domain.Cell{3: two}, "h8 h9 j10\nhint\nswap\n", `A move or swap: \nHint: swap.*you play X.*O at a15.\nX to move`},
		{"opponent", map[int][]domain.Cell{0: three}, "undo\nswap\n", `To play O, type swap.*no move to undo.*you play O.*X at a15.\nO to move`},
		{"opponent", map[int][]domain.Cell{0: three}, "a1 b1\n", `you play X.*O at b1.\nX to move`},
	} {
		settings, err := Flags{Size: "gomoku", OpeningRule: "swap2", Mark: "x", First: c.first}.Parse()
		require.NoError(t, err)
		var out strings.Builder
		require.NoError(t, Play(t.Context(), NewConsole(strings.NewReader(c.input), &out), settings, scripted{choices: c.choices}))
		assert.Regexp(t, "(?s)"+c.want, out.String())
	}
}
