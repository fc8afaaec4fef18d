package terminal

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/engine"
)

var (
	versus = Flags{Size: "3", WinLength: "3", Mark: "x", First: "me", Level: "hard"}
	shared = Flags{Size: "3", WinLength: "3", Mark: "x", First: "me", TwoPlayers: true}
)

func played(t *testing.T, flags Flags, input string) string {
	t.Helper()
	settings, err := flags.Parse()
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, Play(t.Context(), NewConsole(strings.NewReader(input), &out), settings, engine.Engine{Seed: 1}))
	return out.String()
}

func TestResults(t *testing.T) {
	const opening = "0 0\n0 1\n0 2\n1 0\n1 2\n1 1\n2 0\n"
	assert.True(t, strings.HasSuffix(played(t, shared, opening+"2 1\nn\n"), `
    a     b     c
 3  X  |  O  |  X
    --------------
 2  O  |  O  |  X
    --------------
 1  X  | [O] |  -

Last move: O at b1.
"O" wins!
Play again? [y/N] `+"\n"))
	out := played(t, shared, opening+"2 1\nmaybe\nundo\n2 2\n2 1\ny\n"+opening+"2 1")
	assert.Regexp(t, `(?s)"O" wins!.*Type y, n or undo.*\nGame is tied!\nPlay again\?.*X starts.*"O" wins!`, out)
}

func TestInputAsPeopleWriteItPlaysTheSameGame(t *testing.T) {
	flags := Flags{First: "me", TwoPlayers: true}
	clean := played(t, flags, "3x4\n3\no\n0 0\n1 0\n0 1\n1 1\n0 2\nno\n")
	assert.Contains(t, clean, `"O" wins!`)
	messy := "\ufeff3 X 4\r\n\r\n O \r\n0,0\r\n(1, 0)\r\n" + strings.Repeat(" ", 200_000) + "0\t1\r\n１，１\r\n0 2\r\nNO"
	assert.Equal(t, clean, played(t, flags, messy))
}

func TestABadEntryGetsItsReasonAndAnotherTry(t *testing.T) {
	out := played(t, Flags{First: "me", TwoPlayers: true},
		"2\n51\n7x9\n10\n4\n0\n\nundo\n7 0\n6 8\n6 8\n\x1b[2J\n"+strings.Repeat("9", 2*maxLine)+"\n0 0\nquit\n1 1\n")
	assert.Regexp(t, `(?s)(The size is a number.*){2}from 3 to 9.*letter X or O.*7x9, 4 in a line. X starts.*no move to undo.*`+
		`Position out of range.*X at i1.*Position already taken.*is not a move.*far too long.*O at a7`, out)
	assert.NotContains(t, out, "\x1b")
	assert.NotContains(t, out, "at b6")
}

func TestItAsksOnlyForWhatNoFlagGave(t *testing.T) {
	assert.Regexp(t, `^Board size.*\[3\] \nLine length.*\[3\] \nX or O\? \[X\] \nYou are X .*\(medium\) on 3x3`, played(t, Flags{}, "\n\n\n"))
	assert.Regexp(t, `^Board size.*\[5\] \nA line of 5 does not fit.*\nBoard size.*\nYou are O .* 5x5, exactly 5`,
		played(t, Flags{WinLength: "5", Mark: "O", Rule: "Exact"}, "4\n\n"))
}

func TestBadFlagsAreNamed(t *testing.T) {
	for name, flags := range map[string]Flags{
		"--size": {Size: "3x"}, "--win-length": {Size: "4", WinLength: "5"}, "--mark": {Mark: "z"},
		"--first": {First: "you"}, "--level": {Level: "11"}, "--rule": {Rule: "pente"},
	} {
		_, err := flags.Parse()
		assert.ErrorContains(t, err, name+": ")
	}
}

func TestEitherSideMayStart(t *testing.T) {
	starts := map[bool]bool{}
	for range 64 {
		starts[strings.Contains(played(t, Flags{TwoPlayers: true}, "\n\n\n"), "X starts.")] = true
	}
	assert.Len(t, starts, 2)
}

func TestHintAndUndo(t *testing.T) {
	assert.Contains(t, played(t, shared, "0 0\n1 0\n0 1\n1 1\nHINT\n"), "Hint: c3\n")
	out := played(t, versus, "0 0\nundo\nundo\n1 1\n")
	assert.Regexp(t, `(?s)O at b2.*no move to undo.*\[O\]`, out)
	assert.NotContains(t, out, "already taken")
	second := versus
	second.First = "opponent"
	assert.Regexp(t, `(?s)O starts.*Last move: O.*no move to undo`, played(t, second, "undo\n"))
}

func TestACancelledContextEndsAPrompt(t *testing.T) {
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.NoError(t, Play(ctx, NewConsole(silent, io.Discard), Settings{}, engine.Engine{}))
}

func TestEveryWayToWriteAMovePlaysTheSameGame(t *testing.T) {
	byRowAndColumn := played(t, shared, "0,0\n1,0\n0,1\n2,2\n0,2\n")
	assert.Contains(t, byRowAndColumn, `"X" wins!`)
	assert.Equal(t, byRowAndColumn, played(t, shared, "a3\nA2\n b 3\nc1\nｃ３\n"))
	assert.Equal(t, byRowAndColumn, played(t, shared, "1\n4\n２\n9\n3\n"))
	assert.Regexp(t, `(?s)"0" is not a move.*"10" is not a move.*(Position out of range.*){3}`, played(t, shared, "0\n10\nd1\na4\na0\n"))
	assert.Regexp(t, `(?s)"5" is not a move.\nType a cell such as h8.*\n 8 [-| ]*\[X\].*X at h8`,
		played(t, Flags{Size: "gomoku", Mark: "x", First: "me", TwoPlayers: true}, "5\nh8\n"))
}

func TestHelpExplainsTheRulesTheMovesAndEachCommand(t *testing.T) {
	assert.Regexp(t, `(?s)3 marks in a row.*such as b2.*4 5 6.*hint +Shows.*undo +Takes.*quit +Leaves`, played(t, versus, "help\n"))
	out := played(t, Flags{Size: "15x15x5-exact", Mark: "x", First: "me"}, "?\n")
	assert.Regexp(t, `(?s)5 marks in a row.*more than 5 does not win.*such as h8.*such as 7,7`, out)
	assert.NotContains(t, out, "4 5 6")
}

func TestReviewListsTheMistakesOfTheGameAsItStands(t *testing.T) {
	out := played(t, shared, "1\n5\nundo\n4\n2\n5\n3\nreview\nn\n")
	assert.Contains(t, out, "\nMove 2, O at a2 (blunder): allows a forced win in 3; b2 forces a draw.\nPlay again?")
	assert.Contains(t, played(t, shared, "1\n5\n2\n3\n7\n4\n6\n8\n9\nreview\nn\n"), "The computer found no mistake.")
}
