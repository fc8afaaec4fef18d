package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/outside"
)

const (
	samplePSQ  = "Piskvorky 20x15, 11:11, 0\n1,2,0\n20,15,71\n3,2\nZoé\nBOB.zip\n-1\n2,Freestyle15_1\n"
	sampleSGF  = "(;FF[4]GM[4]SZ[20:15]PB[Zoé]PW[BOB.zip]\n;B[ab]C[a (;B[cc\\]]\n;W[to]\n;B[cb])\n"
	sampleJSON = "{\n\"rows\": 15, \"cols\": 20, \"win_length\": 5,\n\"players\": {\"X\": \"Zoé\", \"O\": \"BOB.zip\"},\n\"moves\": [\n[1, 0],\n[14, 19],\n[1, 2]\n]}\n"
	small      = `{"rows":3,"cols":3,"win_length":3,`
)

func readAll(text string, defaults Defaults) (records []*domain.Record, err error) {
	for record, err := range Read(strings.NewReader(text), defaults) {
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

func readOne(t *testing.T, text string, defaults Defaults) (*domain.Record, *domain.Game) {
	t.Helper()
	records, err := readAll(text, defaults)
	require.NoError(t, err, "%.500s", text)
	require.Len(t, records, 1)
	game, err := domain.CheckImport(records[0])
	require.NoError(t, err)
	return records[0], game
}

func encode(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := as.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestRealRecordsGiveTheRefereesResults(t *testing.T) {
	folder := outside.Path(t, "records")
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	require.NoError(t, err)
	files, err := filepath.Glob(filepath.Join(folder, "*", "*"))
	require.NoError(t, err)
	var got []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		records, err := readAll(string(text), Defaults{})
		require.NoError(t, err, file)
		for i, r := range records {
			g, err := domain.CheckImport(r)
			require.NoError(t, err)
			onBoard := map[domain.Ending]string{domain.EndingBoardFull: "draw", domain.EndingLine: map[domain.Mark]string{"X": "first", "O": "second"}[g.Winner]}
			got = append(got, fmt.Sprintf("%s/%s\t%d\t%d\t%d\t%s\t%d\t%s", filepath.Base(filepath.Dir(file)), filepath.Base(file),
				i+1, g.Variant.Rows, g.Variant.Cols, g.Variant.Rule, g.Board.Ply(), cmp.Or(onBoard[g.Ending], "unfinished")))
			if g.Ending == domain.EndingForfeit { // The file's name ends with the winner.
				assert.True(t, strings.HasSuffix(file, map[domain.Mark]string{"X": "_1.psq", "O": "_2.psq"}[g.Winner]), file)
			}
		}
	}
	assert.ElementsMatch(t, strings.Split(strings.TrimSpace(string(table)), "\n")[1:], got)
}

func TestEveryWayOfSavingAFileGivesTheSameGame(t *testing.T) {
	want := &domain.Record{
		Setup: domain.Setup{
			Variant: domain.Variant{Rows: 15, Cols: 20, WinLength: 5, Rule: domain.Freestyle},
			First:   domain.X, X: domain.Player{Name: "Zoé"}, O: domain.Player{Name: "BOB.zip"},
		},
		Log: placements(domain.X, []domain.Cell{{Row: 1}, {Row: 14, Col: 19}, {Row: 1, Col: 2}}),
	}
	names := strings.NewReplacer("ZOÉ", "Zoé", "zoé", "Zoé", "BOB.ZIP", "BOB.zip", "bob.zip", "BOB.zip")
	for _, text := range []string{samplePSQ, sampleSGF, sampleJSON, "[" + sampleJSON + "]"} {
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		for _, saved := range []string{
			text, crlf, "\ufeff" + crlf + "\x1a", strings.ReplaceAll(text, "\n", "\r"), strings.TrimSpace(text),
			"\n \n" + strings.ReplaceAll(text, "\n", " \t\n\n  "), strings.ReplaceAll(text, ",", " , "),
			names.Replace(strings.ToUpper(text)), names.Replace(strings.ToLower(text)),
			encode(t, charmap.Windows1252, text),
			encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), crlf), encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), text),
			encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), crlf), encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), text),
		} {
			got, _ := readOne(t, saved, Defaults{})
			assert.Equal(t, want, got, "%q", saved)
		}
		joined, err := readAll(text+"\ufeff"+text, Defaults{})
		require.NoError(t, err)
		assert.Equal(t, []*domain.Record{want, want}, joined)
	}
}

func TestSGFNamesFollowTheBytesBeforeTheCharset(t *testing.T) {
	const text = "(;CA[Shift_JIS]PB[ソ表];B[aa])" // In Shift JIS, both characters end with a backslash.
	for _, saved := range []string{text, encode(t, japanese.ShiftJIS, text)} {
		_, game := readOne(t, saved, Defaults{})
		assert.Equal(t, "ソ表", game.X.Name)
	}
}

func TestSGFMovesInAllTheirForms(t *testing.T) {
	for _, moves := range []string{
		";B[aa];W[bb];B[cc]", "B[aa]W[bb]B[cc]", ";;AB[aa];AW[bb];;AB[cc];", "AB[aa][cc]AW[bb]", "AW[bb]AB[aa];B[cc];W[]",
		";B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]RE[W+R])", ";Black[aa]XY[?];White[bb];B[ cc ];W[tt]",
	} {
		r, game := readOne(t, "(;GM[4]DT[2026.12.25 02:00:38]"+moves+")", Defaults{})
		assert.Equal(t, []domain.Cell{{}, {Row: 1, Col: 1}, {Row: 2, Col: 2}}, r.Moves(), moves)
		assert.Equal(t, "15x15x5 aborted 2026-12-25 02:00:38 +0000 UTC", fmt.Sprint(game.Variant, " ", game.Status, " ", game.CreatedAt))
	}
}

func TestStatedResults(t *testing.T) {
	const two, line = ";B[aa];W[bb])", ";B[aa];W[ab];B[ba];W[bb];B[ca])"
	for text, want := range map[string]string{
		"(;RE[W+R]" + two: "2 finished resignation O", "(;RE[b+time]" + two: "2 finished timeout X",
		"(;RE[B+1]" + two: "2 finished forfeit X", "(;RE[B+]" + two: "2 finished forfeit X",
		"(;RE[0]" + two: "2 finished agreement ", "(;RE[Void]" + two: "2 aborted  ",
		"(;RE[B+R];B[aa])": "1 finished forfeit X", "(;RE[Draw])": "0 finished agreement ",
		"(;RE[W+R]" + line: "5 finished line X", "(;RE[who knows]" + line: "5 finished line X",
		"(;B[aa];W[bb];B[aa])": "2 finished forfeit O", "(;RE[W+T];B[aa];W[bb];B[aa])": "2 finished timeout O",
		"Piskvorky 3x3\n1,1\n1,1\n": "1 finished forfeit X",
		small + `"moves":[[0,0],[1,1]],"winner":"o","ending":"Resignation"}`:  "2 finished resignation O",
		small + `"moves":[[0,0],[1,1]],"status":"finished","winner":null}`:    "2 finished agreement ",
		small + `"moves":[[0,0],[1,1]],"ending":"decision","winner":"X"}`:     "2 finished decision X",
		small + `"moves":[[0,0],[1,0],[0,1],[1,1],[0,2]],"ending":"void"}`:    "5 aborted void ",
		small + `"moves":[["0",0.0]],"status":"active","a later field":true}`: "1 aborted  ",
	} {
		_, g := readOne(t, text, Defaults{WinLength: 3})
		assert.Equal(t, want, fmt.Sprintf("%d %s %s %s", g.Board.Ply(), g.Status, g.Ending, g.Winner), text)
	}
}

func TestAFilesOwnVariantWins(t *testing.T) {
	for text, want := range map[string]string{
		"(;)": "15x15x4-exact", "(;RU[Gomoku])": "15x15x4-exact", "(;RU[Renju])": "15x15x5-renju", "(;RU[0]WINLENGTH[6])": "15x15x6",
		"Piskvorky 9x8": "8x9x4-exact", small + `"rule":"Freestyle","moves":[]}`: "3x3x3", `{"rows":5,"cols":5,"moves":[]}`: "5x5x4-exact",
	} {
		_, game := readOne(t, text, Defaults{4, domain.Exact})
		assert.Equal(t, want, game.Variant.String(), text)
	}
}

func TestRefusalsNameTheLineAndTheCause(t *testing.T) {
	const psq, good = "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n\r\n", small + `"moves":[]}` + "\n"
	for text, want := range map[string]string{
		" \n":                                    "Line 1: The file holds no game.",
		"\nid,variant\n":                         `Line 2: "id,variant" does not start a game`,
		"Piskvorky 3x3":                          "Line 1: A line of 5 does not fit a 3x3 board: give win_length.",
		"Piskvorky 51x9":                         "Line 1: cols must be from 3 to 50.",
		psq + "8,8,0\n1,1,0":                     "Line 4: Move 2 is illegal: Position already taken.",
		psq + "0,1,0":                            "Line 4: Move 2 is illegal: Position out of range.",
		psq + "8,x,0":                            `Line 4: "8,x,0" is not a move`,
		psq + "x,8,0\ny,9,0":                     `Line 4: "x,8,0" is not a move`,
		psq + "ann\nbob\n1,1,0":                  `Line 4: "ann" is not a move`,
		psq + "ann\nbob\n-1\ncy":                 `Line 7: "cy" stands after the end`,
		"(;GM[1])":                               "Line 1: GM is",
		"(;\nSZ[big])":                           "Line 2: SZ must be",
		"(;RU[9])":                               "give rule",
		"(;B[aa]\n;B[bb])":                       `Line 2: Move 2 is illegal: "O" moves next.`,
		"(;B[aa]\n;W[h8])":                       `Line 2: "h8" is not a point`,
		"(;B[aa]\nRE[1-0])":                      "Line 2: RE must be",
		"(;B[aa];AE[aa])":                        "Line 1: AE takes",
		"(;)\n(;B[aa]":                           "Line 2: The game that starts here is not closed",
		"(;\nC[a\n)":                             "Line 2: The value that starts here is not closed",
		"(;)\n)":                                 `Line 2: ")" stands outside any game`,
		strings.Repeat("(", MaxNesting+1):        "nested deeper than the limit of 3000",
		"[" + good:                               "Line 1: The list that starts here is not closed",
		good + small + "\n" + good:               "Line 2: The game that starts here is not closed",
		good + "{\n\"rows\":3,,}":                "Line 3: This is not valid JSON",
		good + `{"cols":3,"moves":[]}`:           "Line 2: rows is missing.",
		`{"rows":3,"cols":3,"moves":[]}`:         "Line 1: win_length is missing.",
		small + `"moves":[[0,null]]}`:            "Move 1 must be a pair",
		small + `"moves":[[0,1.5]]}`:             "moves must be a list of [row, col] pairs",
		small + `"moves":[[0,0]],"log":[]}`:      "moves and log differ",
		small + `"moves":[],"ending":"timeout"}`: "Line 1: winner is missing",
		small + `"log":[` + "\n" + `{"kind":"jump","player":"X"}]}`:   `Line 2: Row 1 of the log is illegal: "jump" is not a kind of move.`,
		small + `"moves":[[0,0],[1,0],[0,1],[1,1],[0,2],[0,0]]}`:      "Move 6 is illegal: Game is over.",
		good + strings.Replace(sampleJSON, "[14, 19]", "[15, 19]", 1): "Line 7: Move 2 is illegal: Position out of range.",
	} {
		_, err := readAll(text, Defaults{})
		assert.ErrorContains(t, err, want, "%.200s", text)
		assert.Equal(t, domain.CodeInvalidRecord, domain.CodeOf(err))
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (n int, _ error) {
	for len(p)-n >= len(e) {
		n += copy(p[n:], e)
	}
	return n + copy(p[n:], strings.Repeat(" ", len(p)-n)), nil
}

func TestAGameWithoutEndIsRefusedAtItsLimit(t *testing.T) {
	for start, rest := range map[string]endless{"(;C[": "a", "(;": ";", `{"a":"`: "a", `{"log":[`: "0,", "Piskvorky": "a"} {
		var last error
		for _, last = range Read(io.MultiReader(strings.NewReader(start), rest), Defaults{}) {
			assert.Equal(t, domain.CodeInvalidRecord, domain.CodeOf(last))
		}
		assert.ErrorContains(t, last, "Line 1: ")
	}
}

func TestAFileThatBreaksOffYieldsNoPartOfAGame(t *testing.T) {
	broken := errors.New("the disk is gone")
	var errs []error
	for _, err := range Read(io.MultiReader(strings.NewReader("Piskvorky 9x9\n1,1\n"), iotest.ErrReader(broken)), Defaults{}) {
		errs = append(errs, err)
	}
	assert.Equal(t, []error{broken}, errs)
}
