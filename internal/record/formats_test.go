package record

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	sampleREC    = "Zoé\nhomo-bob\n0,1,0\n19,14,71\n2,1,5\n-1\n"
	samplePlayOK = `[Event "?"]
[Date "2026.01.31"]
[Black "zoé"]
[White "bob"]
[Result "0-1"]
[GameType "61,19"]

1. a19 s1 2. b19 black
3. -- c3 0-1
`
)

func readGames(text string, options Options) (games []Game, sentences []string, err error) {
	var warnings Warnings
	for game, err := range Games(strings.NewReader(text), options, &warnings) {
		if err != nil {
			return games, warnings.Sentences(), err
		}
		games = append(games, game)
	}
	return games, warnings.Sentences(), nil
}

// summary writes the games of a file, each on a line.
func summary(t *testing.T, text string, options Options) string {
	t.Helper()
	games, _, err := readGames(text, options)
	require.NoError(t, err, "%q", text)
	var lines []string
	for _, read := range games {
		g, err := domain.CheckImport(read.Record)
		require.NoError(t, err)
		line := fmt.Sprint(g.Variant, " ", g.X.Name, "/", g.O.Name, " ", read.Moves(), " ", g.Ending, " ", g.Winner)
		if !read.CreatedAt.IsZero() {
			line += " " + read.CreatedAt.Format(time.DateTime)
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

func withEncoding(t *testing.T, label string) Options {
	t.Helper()
	options, err := NewOptions(nil, "", label)
	require.NoError(t, err)
	return options
}

func TestEveryWayOfSavingALineFormatGivesTheSameGame(t *testing.T) {
	for text, want := range map[string]string{
		sampleREC:            "20x20x5 Zoé/bob [{1 0} {14 19} {1 2}]",
		samplePlayOK:         "19x19x5 zoé/bob [{0 0} {18 18} {0 1} {16 2}] forfeit O 2026-01-31 00:00:00",
		"1. a15 o1\n2. h8\n": "15x15x5 / [{0 0} {14 14} {7 7}]",
	} {
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		for _, saved := range []string{
			text, "\ufeff" + crlf + "\x1a", strings.ReplaceAll(text, "\n", "\r"), strings.TrimSpace(text),
			"\n \n" + strings.ReplaceAll(text, "\n", " \t\n\n  "), strings.ReplaceAll(text, "\n", ",,\n"),
			encode(t, charmap.Windows1252, text), encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), crlf),
		} {
			assert.Equal(t, want, summary(t, saved, Options{}), "%q", saved)
		}
		assert.Equal(t, want+"\n"+want, summary(t, text+text, Options{}))
	}
}

func TestMoveListsInAllTheirForms(t *testing.T) {
	for _, text := range []string{
		"h8 h12 a1", "h8h12a1", "H8, H12, A1.", "h8\nh12\na1", "1. h8 h12 2. a1", "1.h8 2.h12 3.a1", "1.h8h122.a1", "1.h82.h123.a1",
		"1) h8 h12\n2) a1 *", "1\th8\th12\n2\ta1", "1. h8 1... h12 2. a1", "h8 ｈ１２　a1",
	} {
		assert.Equal(t, "15x15x5 / [{7 7} {3 7} {14 0}]", summary(t, text, Options{}), text)
	}
	assert.Equal(t, "15x15x5 / [{7 7} {8 7}] agreement", summary(t, "h8 h7 1/2-1/2", Options{}))
}

func TestWhatOtherProgramsWrite(t *testing.T) {
	const two, moves = ";B[aa];W[bb])", "[{0 0} {1 1}]"
	for text, want := range map[string]string{
		"(;GM[1]SZ[15]RU[Japanese]" + two: "15x15x5 / " + moves,
		"(;GM[5]SZ[15]" + two:             "15x15x5 / " + moves,
		"(;RE[b]" + two:                   "15x15x5 / " + moves + " forfeit X",
		"(;RE[黑胜]" + two:                  "15x15x5 / " + moves + " forfeit X",
		"(;RE[白胜]" + two:                  "15x15x5 / " + moves + " forfeit O",
		"(;RE[和棋]" + two:                  "15x15x5 / " + moves + " agreement",
		"(;DT[2026年3月04日]" + two:          "15x15x5 / " + moves + " 2026-03-04 00:00:00",
		"(;DT[2026年03月04日 10:30]" + two:   "15x15x5 / " + moves + " 2026-03-04 10:30:00",
		"(;DT[4.3.2026]" + two:            "15x15x5 / " + moves + " 2026-03-04 00:00:00",
		"(;B[aa];W[bb];B[resign])":        "15x15x5 / " + moves + " resignation O",
		"(;RE[W];B[aa];W[bb];B[Resign])":  "15x15x5 / " + moves + " resignation O",
		"(;AB[aa:ba]AW[bb:ab])":           "15x15x5 / [{0 0} {1 0} {0 1} {1 1}]",
		"[Fwd] Our game (1)\nHere: (;" + two + " Regards\n--\n(from Ada)\n(;" + two: "15x15x5 / " + moves + "\n15x15x5 / " + moves,
		"Piskvorky 9x9, 11:11, 1\n1,1\n2,2\nhomo-ann\nbob.exe\n0":                   "9x9x5 bob.exe/ann " + moves,
		"Round 2\nPiskvorky 9x9, 11:1\n1,1,0\n2,2,0\nann\nbob":                      "9x9x5 ann/bob " + moves,
	} {
		assert.Equal(t, want, summary(t, text, Options{}), text)
	}
	assert.Equal(t, "19x19x5 / "+moves, summary(t, "(;GM[1]SZ[19]"+two, Options{Defaults: Defaults{Rule: domain.Freestyle}}))
}

func TestNoPartOfAFileIsDroppedInSilence(t *testing.T) {
	for text, want := range map[string]string{
		"Dear Ada,\nhello":              `Line 1: "Dear Ada" does not start a game. These formats are read: PSQ`,
		strings.Repeat("x", 2*maxLine):  "These formats are read",
		"8,8,0\n9,9,0\n7,7,0":           "These formats are read",
		"(;GM[1]SZ[19];B[aa])":          "only if its size is SZ[15], or if you give rule",
		"(;GM[5];B[aa])":                "only if its size is SZ[15], or if you give rule",
		"(;GM[2]SZ[15])":                "another game",
		";B[aa];W[bb]\n(;B[cc])":        "Line 1: ",
		"(;B[aa])\n;W[bb])":             `Line 2: ";W[bb])" stands outside any game`,
		"(;B[aa])\n" + samplePSQ:        "Line 2: ",
		"(;B[aa];W[resign];B[cc])":      `"resign" is not a point`,
		"(;AB[aa:ZZ])":                  "Move 2 is illegal",
		"ann\nbob\n1,1,0\n2,x,0\n3,3,0": `Line 4: "2,x,0" is not a move`,
		"ann\nbob\n1,1,0\n-1\ncy":       `Line 5: "cy" is not a move`,
		"ann\nbob\n1,1,0\n20,0,0\n":     "Line 4: Move 2 is illegal: Position out of range.",
		"h8 h7\ni8 oops":                `Line 2: "oops" is not a move`,
		"h8 7 i8":                       `"7 i8" is not a move`,
		"h8 h7 1-0\n--":                 `Line 2: "--" stands after the end`,
		"ann\nbob\n8,,0\n9,9,0":         `Line 3: "8,,0" is not a move`,
		"h8 h16":                        "Move 2 is illegal: Position out of range.",
		"h8 h7 1-0 i8":                  `"i8" stands after the end`,
		`[GameType "61,big"]` + "\nh8":  "Line 1: GameType must end with",
		`[Result "won"]` + "\nh8":       "Line 1: Result must be",
	} {
		_, _, err := readGames(text, Options{})
		assert.ErrorContains(t, err, want, "%.100s", text)
	}
}

func TestTheStatedEncodingWins(t *testing.T) {
	gbk := encode(t, simplifiedchinese.GBK, "(;CA[Big5]PB[张三]RE[白胜];B[aa];W[bb])")
	assert.Equal(t, "15x15x5 张三/ [{0 0} {1 1}] forfeit O", summary(t, gbk, withEncoding(t, "GB2312")))
	assert.Equal(t, "20x20x5 Иван/bob [{0 0}]", summary(t, encode(t, charmap.Windows1251, "Иван\nbob\n0,0,0"), withEncoding(t, "cp1251")))
	for _, label := range []string{"klingon", "iso-2022-kr"} {
		_, err := NewOptions(nil, "", label)
		assert.Equal(t, domain.CodeInvalidValue, domain.CodeOf(err), label)
	}
}

func TestWarnings(t *testing.T) {
	// In Shift JIS, 表 ends with a backslash, which hides the bracket and so the last move.
	sjis := encode(t, japanese.ShiftJIS, "(;B[aa]\nC[表];W[bb])")
	assert.Equal(t, "15x15x5 / [{0 0} {1 1}]", summary(t, sjis, withEncoding(t, "shift_jis")))
	const notUTF8 = "The text is not UTF-8, .* the encoding option"
	for _, c := range []struct{ text, label, want string }{
		{sjis, "shift_jis", `^$`},
		{sjis, "", "^Line 2: " + notUTF8},
		{sjis, "utf-8", "^Line 2: The text does not fit the stated encoding"},
		{"(;CA[Shift_JIS]" + sjis[2:], "", `^$`},
		{strings.Repeat("(;C[表])\n", headBytes) + sjis, "", fmt.Sprintf("^Line %d: %s", headBytes+2, notUTF8)},
		{encode(t, charmap.Windows1252, samplePSQ), "", "^Line 5: " + notUTF8},
		{"(;PB[Zoé😀\ufffd]DT[????.??.??])", "", `^$`},
		{"(;\nDT[05/12/2026])", "", `^Line 2: The date "05/12/2026" could not be read[^\n]*2026-12-01\.$`},
		{strings.Repeat("(;DT[Tuesday])", 500), "", `^Line 1: The date "Tuesday" [^\n]* Games with such a date: 500\.$`},
		{small + `"moves":[],"created_at":"1/2/2026"}`, "", `^Line 1: The date "1/2/2026"`},
		{`[Date "2026.13.01"]` + "\nh8", "", `^Line 1: The date "2026.13.01"`},
	} {
		_, warnings, err := readGames(c.text, withEncoding(t, c.label))
		require.NoError(t, err)
		assert.Regexp(t, c.want, strings.Join(warnings, "\n"), "%.60q", c.text)
	}
	_, _, err := readGames(encode(t, japanese.ShiftJIS, "(;C[表];B[aa];W[bb])"), Options{})
	assert.Regexp(t, "Move 1 is illegal.* "+notUTF8, err)
}
