package game

import "fmt"

// exact lets no line win that is longer than the winning length.
type exact struct{}

func (exact) wins(r run) bool { return !r.overline }

func (exact) winLength() int { return 0 }

func (exact) title(v Variant) string {
	return fmt.Sprintf("%s, exactly %d in a row", v.size(), v.WinLength)
}
