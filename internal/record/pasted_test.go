package record_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/record"
)

var pastedBoard = domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: domain.Freestyle}

var pastedSpellings = []string{
	"h8 i9 j10", "h8i9j10", "H8, I9, J10.", "h8-i9-j10", "h8 – i9 – j10", "h8 -> i9 → j10", "1. h8 i9 2. j10 1-0", "1.h8 2.i9 3.j10",
	"1) h8\r\n2) i9\r\n3) j10\r\n", "\ufeff h8\u00a0i9\tj10 ", "ｈ８、ｉ９、ｊ１０", "Black: h8 White: i9?? Black: j10!", `["h8", "i9", "j10"]`,
	"7,7 6,8 5,9", "(7, 7), (6, 8), (5, 9)", "[[7,7],[6,8],[5,9]]", "7 7\n6 8\n5 9", "1. 7,7 2. 6,8 3. 5,9", "X: 7,7; O: 6,8; X: 5,9",
	"(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[jf])", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n10,6,0\n", "[Event \"?\"]\n\n1. h8 i9 2. j10 *",
}

func TestPastedMovesReadTheSameHoweverTheyAreWritten(t *testing.T) {
	want := record.Pasted{Variant: pastedBoard, First: domain.X, Moves: []domain.Cell{{Row: 7, Col: 7}, {Row: 6, Col: 8}, {Row: 5, Col: 9}}}
	for _, text := range pastedSpellings {
		for _, chosen := range []domain.Variant{pastedBoard, domain.DefaultVariant()} {
			got, err := record.ReadPasted(text, chosen)
			require.NoError(t, err, text)
			assert.Equal(t, want, got, "%q on %s", text, chosen)
		}
	}
}

func TestPastedMovesAreForTheChosenBoard(t *testing.T) {
	small, err := record.ReadPasted("b2 a1", domain.DefaultVariant())
	require.NoError(t, err)
	assert.Equal(t, []domain.Cell{{Row: 1, Col: 1}, {Row: 2, Col: 0}}, small.Moves)

	wide, err := record.ReadMoves("z1 aa1ax50", domain.Variant{Rows: 50, Cols: 50, WinLength: 5})
	require.NoError(t, err)
	assert.Equal(t, []domain.Cell{{Row: 49, Col: 25}, {Row: 49, Col: 26}, {Row: 0, Col: 49}}, wide)

	none, err := record.ReadPasted(" \n", pastedBoard)
	require.NoError(t, err)
	assert.Empty(t, none.Moves)
}

func TestWhatIsNoMoveIsNamed(t *testing.T) {
	for text, word := range map[string]string{"h8 nine j10": `"nine"`, "h8 9 j10": `"9"`, "7,7 6": `"6"`, "8,8,120 9,7,300": `"8,8,120"`} {
		_, err := record.ReadPasted(text, pastedBoard)
		assert.ErrorContains(t, err, word+" is not a move", text)
	}
}

func FuzzPasted(f *testing.F) {
	for _, text := range pastedSpellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if pasted, err := record.ReadPasted(text, domain.DefaultVariant()); err != nil {
			require.Contains(t, []domain.Code{domain.CodeInvalidValue, domain.CodeInvalidRecord}, domain.CodeOf(err))
		} else {
			require.NoError(t, pasted.Variant.Validate())
		}
	})
}
