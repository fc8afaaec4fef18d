package account

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
)

func TestNamesCompareAsNicknames(t *testing.T) {
	for _, text := range []string{"Hoàng Lê", "HOÀNG LÊ", "Hoa\u0300ng Le\u0302", "  hoàng   lê\r\n", "hoàng\u00a0lê", "Ｈoàng lê"} {
		_, key, err := ParseName(text)
		require.NoError(t, err, text)
		assert.Equal(t, "hoàng lê", key)
	}
}

func TestNamesThatAreRefused(t *testing.T) {
	for _, text := range []string{"", " ", "a/b", "a／b", ".", "..", "…", "a\x00", "a\xff", "a\u202eb", "a\nb", strings.Repeat("大", 33)} {
		_, _, err := ParseName(text)
		assert.Equal(t, game.CodeInvalidValue, game.CodeOf(err), "%q", text)
	}
}
