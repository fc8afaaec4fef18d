package terminal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

func marked(t *testing.T, cols int, cell domain.Cell) *domain.Board {
	t.Helper()
	board := domain.NewBoard(domain.Variant{Rows: 12, Cols: cols, WinLength: 3, Rule: domain.Freestyle}, domain.X)
	require.NoError(t, board.Place(domain.X, cell))
	return board
}

func TestTheWideBoardIsTheTextStyleWithLabels(t *testing.T) {
	board := marked(t, 50, domain.Cell{Row: 11, Col: 49})
	var bare []string
	for _, line := range strings.Split(strings.TrimSuffix(picture{board: board, pitch: fullPitch}.String(), "\n"), "\n")[1:] {
		bare = append(bare, line[margin:])
	}
	assert.Equal(t, board.String(), strings.Join(bare, "\n"))
}

func TestEveryBoardFitsAndTheLastMoveStandsUnderItsLetters(t *testing.T) {
	for _, width := range []int{55, 80, 120, 160, 300} {
		for cols := domain.MinSide; cols <= domain.MaxSide; cols++ {
			for _, col := range []int{0, cols / 2, cols - 1} {
				last, pitch := domain.Cell{Row: 11, Col: col}, pitchFor(cols, width)
				text := picture{board: marked(t, cols, last), last: &last, pitch: pitch}.String()
				lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
				for _, line := range lines {
					require.LessOrEqual(t, len(line), width, text)
				}
				row := lines[len(lines)-1]
				require.Regexp(t, `^ 1 .*(\[X\]|x.*<)`, row)
				at := strings.IndexAny(row, "xX")
				letters := lines[0][at-1 : at+1]
				if pitch < 3 && cols <= 26 {
					letters = letters[1:]
				} else if pitch < 3 {
					letters = fmt.Sprintf("%c%c", lines[0][at], lines[1][at])
				}
				require.Equal(t, params.CellName(last, domain.Variant{Rows: 12}), strings.TrimSpace(letters)+"1", text)
			}
		}
	}
}

func TestNoControlCharacterIsPrinted(t *testing.T) {
	var out strings.Builder
	c := NewConsole(strings.NewReader(""), &out)
	c.sayf("%s resigned.", "a\x1b[2J\r\n\u009b\u202eb")
	c.prompt("Waiting for \a...")
	assert.Equal(t, "a\ufffd[2J\ufffd\ufffd\ufffd\ufffdb resigned.\nWaiting for \ufffd... ", out.String())
}
