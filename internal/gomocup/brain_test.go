package gomocup

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/engine"
)

// talk returns the brain's answers, and the time that it allowed for each move.
func talk(t *testing.T, input string) (answers []string, allowed []time.Duration) {
	t.Helper()
	var out strings.Builder
	require.NoError(t, Serve(t.Context(), strings.NewReader(input), &out, Config{
		Version: "1.2",
		Move: func(ctx context.Context, b *domain.Board, within time.Duration) (domain.Cell, error) {
			allowed = append(allowed, within)
			return engine.Engine{ThinkTime: time.Millisecond, Seed: 1}.Move(ctx, b, domain.LevelHard)
		},
		Swap2: func(ctx context.Context, b *domain.Board, _ time.Duration) ([]domain.Cell, error) {
			return engine.Engine{Seed: 1}.Swap2(ctx, b, domain.LevelEasy)
		},
	}))
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n"), allowed
}

// fourInAColumn has four of the brain's marks at x=2, closed at the top, in no order.
const fourInAColumn = "BOARD\n2,0,2\n2,3,1\n2,1,1\n9,1,2\n2,4,1\n2,2,1\n7,3,2\n5,0,2\n"

func TestCommandsAsManagersSendThem(t *testing.T) {
	clean := "INFO timeout_turn 100\nABOUT\nRECTSTART 10,7\n" + fourInAColumn + "DONE\nTAKEBACK 2,5\nTAKEBACK 5,0\nTURN 6,6\nRESTART\nEND\nABOUT\n"
	for _, input := range []string{
		clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"\ufeff" + strings.NewReplacer("\n", " \n\n", ",", " , ", " ", "\t ").Replace(strings.ToLower(clean)),
	} {
		answers, _ := talk(t, input)
		assert.Equal(t, []string{`name="tictactoe", version="1.2"`, "OK", "2,5", "OK", "OK", "2,5", "OK"}, answers, "%q", input)
	}
}

func TestASizeIsOneNumberOrTwo(t *testing.T) {
	for start, corner := range map[string]string{
		"start 15 15": "14,14", "START 15,15": "14,14", "START 10 7": "9,6", "RECTSTART 10 7": "9,6", "RECTSTART 15": "14,14",
	} {
		answers, _ := talk(t, start+"\nTURN "+corner+"\nTAKEBACK "+strings.Replace(corner, ",", " ", 1)+"\nTURN 15,0")
		require.Len(t, answers, 4, start)
		assert.Equal(t, []string{"OK", "OK"}, []string{answers[0], answers[2]}, start)
		assert.Contains(t, answers[3], "is not a cell", start)
	}
}

func TestExactlyFiveIsPlayed(t *testing.T) {
	// Filling the gap makes six. The other side threatens five at 13,10.
	board := "START 15\n" + fourInAColumn + "2,6,1\n8,10,1\n9,10,2\n10,10,2\n11,10,2\n12,10,2\nDONE\n"
	for rule, want := range map[string]string{"0": "2,5", "1": "13,10"} {
		answers, _ := talk(t, "INFO rule "+rule+"\n"+board)
		assert.Equal(t, []string{"OK", want}, answers)
	}
}

func TestRenjuRestrictsWhoeverBegan(t *testing.T) {
	// Filling the gap makes six, and the other side threatens five at 13,10.
	board := "START 15\n" + fourInAColumn + "2,6,1\n8,10,1\n9,10,2\n10,10,2\n11,10,2\n12,10,2\n0,14,1\n"
	for _, rule := range []string{"4", "5"} {
		answers, _ := talk(t, "INFO rule "+rule+"\n"+board+"14,0,1\nDONE\n"+board+"DONE\n")
		assert.Equal(t, []string{"OK", "13,10", "OK", "2,5"}, answers)
	}
}

func TestInCaroAFiveClosedAtBothEndsDoesNotWin(t *testing.T) {
	board := "START 15\n" + fourInAColumn + "2,6,2\n9,10,1\n10,10,2\n11,10,2\n12,10,2\n13,10,2\nDONE\n"
	for rule, want := range map[string]string{"0": "2,5", "8": "14,10", "9": "14,10"} {
		answers, _ := talk(t, "INFO rule "+rule+"\n"+board)
		assert.Equal(t, []string{"OK", want}, answers)
	}
}

func TestSwap2IsOpenedAndChosen(t *testing.T) {
	for cells, want := range map[string]string{
		"":                            `^\d+,\d+ \d+,\d+ \d+,\d+$`,
		"7,7\n0,0\n8,7\n":             `^SWAP$`,
		"0,0\n7,7\n14,14\n":           `^\d+,\d+$`,
		"7,7\n0,0\n8,7\n0,14\n7,8\n":  `^SWAP$`,
		"0,0\n7,7\n14,0\n8,8\n0,14\n": `^\d+,\d+$`,
	} {
		answers, _ := talk(t, "START 15\nSWAP2BOARD\n"+cells+"DONE\n")
		require.Len(t, answers, 2)
		assert.Regexp(t, want, answers[1], cells)
	}
	// After the swap the three in a row is the brain's, and it makes a four of it.
	answers, _ := talk(t, "START 15\nSWAP2BOARD\n1,7\n0,0\n2,7\n0,14\n3,7\nDONE\nTURN 14,14\nTURN 0,7\n")
	assert.Equal(t, []string{"OK", "SWAP", "4,7", "5,7"}, answers)
}

func TestRulesThatItLacksAreRefused(t *testing.T) {
	for _, rule := range []string{"2", "3", "6", "12", "-1", "99999999999"} {
		answers, allowed := talk(t, "START 15\nINFO rule "+rule+"\nBEGIN\nSTART 15\n")
		require.Len(t, answers, 3)
		assert.Regexp(t, `^ERROR rule \S+ is not supported`, answers[1])
		assert.Equal(t, answers[1], answers[2])
		assert.Empty(t, allowed)
	}
}

func TestBadCommandsNameTheirCauseAndChangeNothing(t *testing.T) {
	for command, want := range map[string]string{
		"START 4": "ERROR the board must", "START 51": "ERROR the board must", "START": "ERROR the board must",
		"START 15 15 15": "ERROR the board must", "START 15,": "ERROR the board must", "TURN 1,,1": `ERROR "1,,1" is not a cell`,
		"TURN 15,0": `ERROR "15,0" is not a cell`, "TURN x": `ERROR "x" is not a cell`, "TURN 2,1": "ERROR 2,1 is taken",
		"TAKEBACK 9,9": "ERROR 9,9 is free", "BOARD\n1,1,3\n2,2,1\nDONE": `ERROR "1,1,3" is not a line`,
		"BOARD\n1,1,1\n1,1,2\nDONE": "ERROR 1,1 is taken", "PLAY": `UNKNOWN "PLAY"`,
		"SWAP2BOARD\n1,1\nDONE": "ERROR SWAP2BOARD takes 0, 3 or 5 cells, not 1", "SWAP2BOARD\n1,1\n1,1\n2,2\nDONE": "ERROR 1,1 is taken",
	} {
		answers, _ := talk(t, "START 15\n"+fourInAColumn+"DONE\nTAKEBACK 2,5\n"+command+"\nTURN 14,14\nTURN 13,13")
		require.Len(t, answers, 6, command)
		assert.Contains(t, answers[3], want)
		assert.Equal(t, []string{"2,5", "ERROR the game is over"}, answers[4:])
	}
	for _, command := range []string{"BEGIN", "TURN 1,1", "RESTART", "BOARD\nDONE"} {
		answers, _ := talk(t, command)
		assert.Equal(t, []string{"ERROR " + errNotStarted.Error()}, answers)
	}
}

func TestTheTimeForAMoveIsWithinEveryLimit(t *testing.T) {
	const ms = time.Millisecond
	for info, want := range map[string]time.Duration{
		"":                      940 * ms,
		"INFO timeout_turn 200": 180 * ms,
		"INFO timeout_turn 0":   0,
		"INFO timeout_turn 5000\nINFO timeout_match 15000":               940 * ms,
		"INFO timeout_turn 5000\nINFO time_left 3000":                    180 * ms,
		"INFO timeout_turn 200\nINFO timeout_match 0\nINFO time_left 0":  180 * ms,
		"INFO timeout_turn 200\nINFO timeout_match 9\nINFO time_left -5": 0,
	} {
		s := defaultSettings()
		for line := range strings.SplitSeq(info, "\n") {
			s.set(strings.TrimPrefix(line, "INFO "))
		}
		assert.Equal(t, want, max(s.thinkTime(), 0), info)
		_, allowed := talk(t, info+"\nSTART 15\nBEGIN\n")
		require.Len(t, allowed, 1)
		assert.Positive(t, allowed[0])
		assert.LessOrEqual(t, allowed[0], max(want, time.Microsecond))
	}
}

func TestAnEndlessLineNamesTheLimit(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader(strings.Repeat("a", 70_000)), &strings.Builder{}, Config{})
	require.EqualError(t, err, "a command is longer than 64 KiB")
}
