package game

import "fmt"

// freestyle lets every line win that is long enough.
type freestyle struct{}

func (freestyle) wins(run) bool { return true }

func (freestyle) winLength() int { return 0 }

func (freestyle) title(v Variant) string {
	switch v {
	case DefaultVariant():
		return "Tic-tac-toe " + v.size()
	case Variant{Rows: 15, Cols: 15, WinLength: five, Rule: Freestyle}:
		return "Gomoku " + v.size()
	}
	return fmt.Sprintf("%s, %d in a row", v.size(), v.WinLength)
}
