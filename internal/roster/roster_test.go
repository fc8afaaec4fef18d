package roster

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/tictactoe/tictactoe/domain/game"
)

var class = []string{"Ada Lovelace", "José de la Peña", "Ada Lovelace"}

// saved holds the class in the ways that schools save it.
var saved = map[string]string{
	"pasted":           "Ada Lovelace\nJosé de la Peña\nAda Lovelace",
	"untidy":           "\ufeff Ada\u00a0 Lovelace \r\n\r\nJose\u0301 de la Peña\u200b,\rAda Lovelace\t\n\x1a",
	"numbered":         "Class 7B\n\n1. Ada Lovelace\n2) José de la Peña\n• Ada Lovelace\nTotal: 3",
	"surname first":    "Lovelace, Ada\nde la Peña, José\nLovelace, Ada\n",
	"turned, titled":   "Class 7B\nLovelace, Ada\nde la Peña,José\nLovelace, Ada\n",
	"some turned":      "Ada Lovelace\nde la Peña, José\nAda Lovelace\n",
	"quoted":           "\"Lovelace, Ada\"\n\"de la Peña, José\"\n\"Lovelace, Ada\"\n",
	"one column":       "Pupils\nName\nLovelace, Ada\nde la Peña, José\nLovelace, Ada\n",
	"headed as turned": "Surname, Name\nLovelace, Ada\nde la Peña, José\nLovelace, Ada\n",
	"title":            "Hill School, 7B,,\n,,\nNo.,Last name,First name\n1,Lovelace,Ada\n,,\n2,de la Peña,José\n3,Lovelace,Ada\n",
	"German":           "sep=;\nName;Vorname;Klasse\nLovelace;Ada;7b\nde la Peña;José;7b\nName;Vorname;Klasse\nLovelace;Ada;7b\n",
	"Spanish":          "Apellidos|Nombre\nLovelace|Ada\nde la Peña|José\nLovelace|Ada\n",
	"tabs":             "Parent name\tPupil's name\nAnne\tLovelace, Ada\n\tde la Peña, José\nMay\tLovelace, Ada\n",
	"all three":        "Name,FIRST_NAME,Surname (legal)\nA L,Ada,Lovelace\nJ P,José,de la Peña\nA L,Ada,Lovelace\n",
	"a cell of lines":  "Student,Remarks\nAda Lovelace,\"one\ntwo\"\nJosé de la Peña,5\" tall\nAda Lovelace,\n",
	"two bare columns": "Ada,Lovelace\nJosé,de la Peña\nAda,Lovelace\n",
	"bare, titled":     "Autumn report\nAda;Lovelace\nJosé;de la Peña\nAda;Lovelace\n",
	"fenced":           "```text\nAda Lovelace\nJosé de la Peña\nAda Lovelace\n```",
	"bare, with more":  "1;Ada Lovelace;7B;F\n2;José de la Peña;7B;M\n3;Ada Lovelace;7B;F\n",
}

func names(t *testing.T, file []byte, encoding string) (all []string) {
	t.Helper()
	list, err := Read(file, encoding)
	require.NoError(t, err)
	for _, p := range list.People {
		all = append(all, p.RealName)
	}
	return all
}

func TestListsAsSchoolsSaveThem(t *testing.T) {
	for name, file := range saved {
		t.Run(name, func(t *testing.T) { require.Equal(t, class, names(t, []byte(file), "")) })
	}
}

func TestNamesThatLookLikeSomethingElse(t *testing.T) {
	for _, list := range [][]string{{"Pupil 1", "Pupil 2"}, {"Sum Ying", "Page Turner", "Li"}, {`"Bob" Smith`, "王芳"}, {"=cmd|x", "<b>Al</b>", "Jo"}} {
		require.Equal(t, list, names(t, []byte(strings.Join(list, "\n")), ""))
	}
	require.Equal(t, []string{"Martin King Jr.", "Al Day Jr"}, names(t, []byte("King, Martin, Jr.\nAl Day, Jr"), ""))
}

func TestUsernamesLinesAndNotes(t *testing.T) {
	list, err := Read([]byte("7B\nName;User name\n\nAda Lovelace;ada\n;lost\nAlan Turing;\n"), "")
	require.NoError(t, err)
	require.Equal(t, List{
		People: []Person{{"Ada Lovelace", "ada", 4}, {"Alan Turing", "", 6}},
		Notes:  []string{"Names were read from the column “Name”.", "Line 1 was not read as a person: “7B”.", "Line 5 was not read as a person: “lost”."},
	}, list)
}

func TestEncodings(t *testing.T) {
	require.Equal(t, []string{"José"}, names(t, []byte("Jos\xe9"), "windows-1252"))
	require.Equal(t, []string{"王芳"}, names(t, []byte("\xcd\xf5\xb7\xbc"), "GBK"))
	require.Equal(t, []string{"Zoë"}, names(t, []byte("\xff\xfeZ\x00o\x00\xeb\x00"), ""))
	_, err := Read([]byte("Ada"), "klingon")
	require.ErrorContains(t, err, "encoding must be")
}

// workbook has an empty first sheet, and the rows from B2 of the second.
func workbook(t testing.TB, rows ...[]string) []byte {
	book := excelize.NewFile()
	_, err := book.NewSheet("7B")
	require.NoError(t, err)
	for i, r := range rows {
		require.NoError(t, book.SetSheetRow("7B", fmt.Sprint("B", i+2), &r))
	}
	file, err := book.WriteToBuffer()
	require.NoError(t, err)
	return file.Bytes()
}

func TestWorkbook(t *testing.T) {
	file := workbook(t, []string{"Class 7B"}, nil, []string{"Surname", "Forename"},
		[]string{"Lovelace", "Ada"}, nil, []string{"de la\nPeña", "José"}, []string{"Lovelace", "Ada"})
	require.Equal(t, class, names(t, file, ""))
	list, _ := Read(file, "")
	require.Equal(t, 5, list.People[0].Line)
	require.Contains(t, list.Notes[0], "only “7B” was read")
}

func TestUnclearFilesNameTheCause(t *testing.T) {
	var swollen [][]string
	for i := range 300 {
		swollen = append(swollen, []string{fmt.Sprint(i, strings.Repeat("a", 30000))})
	}
	for _, c := range [][2]string{
		{" \n", "no names"},
		{"Name,Class\n", "no names"},
		{"12\n13\n", "no names"},
		{"Ada\nJos\xe9\n", "Line 2 is not text in utf-8. Choose the file's encoding"},
		{"Ada\nBe\x00n", "Line 2 holds the control character U+0000"},
		{"Ada, Ben, Cleo", "not clear which column"},
		{"Ada Lovelace;Anne Byron\nAlan Turing;Sara Stoney", "not clear which column"},
		{"Name,Name\nAda,Anne", "two columns for the same thing"},
		{"Name,Class\nLovelace, Ada,7B", "Line 2 has more cells"},
		{"Name,Class\n\"Ada,7B\nAlan,7B\n", "Line 2 opens a double quote"},
		{"Ada\n" + strings.Repeat("a", 101), "Line 2: A real name may have at most 100"},
		{strings.Repeat("Ada\n", MaxPeople+1), "at most 1000 people"},
		{strings.Repeat("a", MaxBytes+1), "at most 1 MiB"},
		{`{"names": ["Ada"]}`, "JSON"},
		{"%PDF-1.7", "PDF"},
		{"\xd0\xcf\x11\xe0", "old Excel"},
		{"PK\x03\x04 cut short", "damaged"},
		{string(workbook(t, swollen...)), "more than 8 MiB"},
		{string(workbook(t, slices.Repeat([][]string{{strings.Repeat("a", 30000)}}, 200)...)), "more than 3 MiB of text"},
		{string(workbook(t, []string{strings.Repeat("é", 30000)})), "a cell of more than 32 KiB"},
		{string(workbook(t, slices.Repeat([]string{"a"}, maxColumns+1))), "a row of more than 500 cells"},
	} {
		_, err := Read([]byte(c[0]), "")
		require.ErrorContains(t, err, c[1], "%.40q", c[0])
	}
}

func TestKey(t *testing.T) {
	for _, same := range []string{"ZOË  O’NEIL-DAY", "O'Neil Day, Zoe\u0308", "Ｚoë ONeil–Day."} {
		require.Equal(t, Key("Zoë O'Neil-Day"), Key(same), same)
	}
	require.NotEqual(t, Key("Thomas Martin"), Key("Martin Thomas"))
	require.NotEqual(t, Key("Lê Hà"), Key("Lê Hạ"))
}

func FuzzRead(f *testing.F) {
	for _, file := range saved {
		f.Add([]byte(file))
	}
	f.Add(workbook(f, []string{"Name"}, []string{"Ada"}))
	f.Fuzz(func(t *testing.T, file []byte) {
		list, err := Read(file, "")
		if err != nil {
			require.NotEmpty(t, game.CodeOf(err))
			return
		}
		require.NotEmpty(t, list.People)
		for _, p := range list.People {
			clean, err := CleanName(p.RealName)
			require.NoError(t, err)
			require.Equal(t, clean, p.RealName)
			require.True(t, utf8.ValidString(p.RealName+p.Username))
			require.NotEmpty(t, Key(p.RealName))
		}
	})
}
