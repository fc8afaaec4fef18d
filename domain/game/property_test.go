package game

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// scanWinner looks for a line from every cell in every direction.
func scanWinner(v Variant, grid [][]string) Mark {
	at := func(row, col int) string {
		if row < 0 || col < 0 || row >= v.Rows || col >= v.Cols {
			return FreeCell
		}
		return grid[row][col]
	}
	for i := range v.Rows * v.Cols {
		row, col := i/v.Cols, i%v.Cols
		for _, d := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {-1, 1}} {
			mark, length := at(row, col), 0
			if mark == FreeCell || at(row-d[0], col-d[1]) == mark {
				continue
			}
			for at(row+length*d[0], col+length*d[1]) == mark {
				length++
			}
			if length == v.WinLength || length > v.WinLength && v.Rule == Freestyle {
				return Mark(mark)
			}
		}
	}
	return ""
}

// randomGame plays random moves to the end of a game on a random variant.
func randomGame(t *rapid.T) *Record {
	side := rapid.OneOf(rapid.IntRange(MinSide, 8), rapid.IntRange(MinSide, MaxSide))
	v := Variant{Rows: side.Draw(t, "rows"), Cols: side.Draw(t, "cols")}
	v.WinLength = rapid.IntRange(MinSide, max(v.Rows, v.Cols)).Draw(t, "length")
	v.Rule = rapid.SampledFrom([]Rule{Freestyle, Exact}).Draw(t, "rule")
	record := &Record{Setup: Setup{Variant: v, First: rapid.SampledFrom([]Mark{X, O}).Draw(t, "first")}}
	board := NewBoard(v, record.First)
	for _, i := range rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "order"), 0)).Perm(v.Rows * v.Cols) {
		if entry := (Entry{Kind: KindPlace, Mark: board.Next(), Cell: Cell{i / v.Cols, i % v.Cols}}); !board.Over() {
			require.NoError(t, board.Place(entry.Mark, entry.Cell))
			record.Log = append(record.Log, entry)
		}
	}
	return record
}

func TestTheRulesAgreeWithAScanOfTheWholeBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record := randomGame(t)
		v, last := record.Variant, len(record.Log)
		for _, ply := range []int{rapid.IntRange(0, last).Draw(t, "ply"), last - 1, last} {
			game, err := ReplayTo(record, ply)
			require.NoError(t, err)
			winner := scanWinner(v, game.Board.Grid())
			require.Equal(t, ply, game.Board.Ply())
			require.Equal(t, winner, game.Winner)
			require.Equal(t, winner != "" || ply == v.Rows*v.Cols, game.Over())
			require.Equal(t, winner, RestoreBoard(v, X, game.Board.At).Winner())
			if winner != "" {
				require.GreaterOrEqual(t, len(game.Board.Line()), v.WinLength)
				require.Contains(t, game.Board.Line(), record.Log[ply-1].Cell)
			}
			for _, cell := range game.Board.Line() {
				require.Equal(t, winner, game.Board.At(cell))
			}
		}
	})
}

func TestReplayGivesTheValidPrefixAndTheFailure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record := randomGame(t)
		bad := rapid.IntRange(1, len(record.Log)-1).Draw(t, "bad row")
		record.Log[bad].Cell = record.Log[0].Cell
		game, err := Replay(record)
		require.Equal(t, CodePositionTaken, CodeOf(err))
		require.Equal(t, bad, game.Seq)
		require.Equal(t, bad, game.Board.Ply())
	})
}
