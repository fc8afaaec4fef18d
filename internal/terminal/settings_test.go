package terminal

import (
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
