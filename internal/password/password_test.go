package password

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
)

func TestOnlyItsPasswordMatchesAHash(t *testing.T) {
	const released = "$argon2id$v=19$m=19456,t=2,p=1$QlRESFhBQ0ZLS0kzRk01VjRKTEU3RzRGUVY$JZdA0fKImEo12l9UN7kuIa37wRk4dapunTXrY9gubQ8"
	h := NewHasher()
	accented, err := h.Hash(t.Context(), "café crème")
	require.NoError(t, err)
	for _, c := range []struct {
		password, hash string
		want           bool
	}{
		{"correct horse", released, true}, {"correct horsf", released, false}, {"", released, false},
		{"cafe\u0301 cre\u0300me", accented, true}, {"cafe creme", accented, false}, {"correct horse", "", false}, {"", "", false},
	} {
		matches, err := h.Matches(t.Context(), c.password, c.hash)
		require.NoError(t, err)
		assert.Equal(t, c.want, matches, c.password)
	}
	_, err = h.Matches(t.Context(), "correct horse", released[:20])
	assert.Error(t, err, "a damaged hash")
}

func TestHashingAndCheckingBothWaitForAPlace(t *testing.T) {
	h := NewHasher()
	leave, err := h.pool.Enter(t.Context())
	require.NoError(t, err)
	defer leave()
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = h.Hash(gone, "correct horse")
	assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
	_, err = h.Matches(gone, "correct horse", "")
	assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
}
