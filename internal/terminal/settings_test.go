package terminal

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSizeMayNameAVariant(t *testing.T) {
	for want, flags := range map[string]Flags{
		"15x15x5":       {Size: "Gomoku"},
		"3x3x3":         {Size: "tic-tac-toe"},
		"9x7x4-exact":   {Size: "9x7x4-exact"},
		"15x15x6-exact": {Size: "gomoku", WinLength: "6", Rule: "exact"},
	} {
		s, err := flags.Parse()
		require.NoError(t, err)
		assert.Equal(t, want, s.variant.String())
	}
}

func TestTheLineLengthThatASizeSuggests(t *testing.T) {
	for _, c := range []struct {
		size, input string
		typed       bool
		want        string
	}{
		{"", "19\n\n", false, "19x19x5"},
		{"4x9", "\n", false, "4x9x4"},
		{"15x15", "\n", false, "15x15x5"},
		{"15x15", "6\n", false, "15x15x6"},
		{"15x15", "", true, "15x15x5"},
		{"15", "6\n", true, "15x15x6"},
	} {
		s, err := Flags{Size: c.size, Mark: "X"}.Parse()
		require.NoError(t, err)
		console := NewConsole(strings.NewReader(c.input), io.Discard)
		if c.typed {
			console.keyboard = 0
		}
		s, err = s.complete(t.Context(), console)
		require.NoError(t, err, c)
		assert.Equal(t, c.want, s.variant.String(), c)
	}
}
