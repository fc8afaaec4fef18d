package wire

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// Every field is drawn, so one that AppendJSON lacks fails here.
func TestAppendJSONWritesWhatMarshalDoes(t *testing.T) {
	t.Parallel()
	for seed := range 300 {
		game := rapid.Make[Game]().Example(seed)
		if seed%2 == 0 {
			game.CreatedAt, game.UpdatedAt = Time{time.UnixMicro(int64(seed))}, Time{time.Unix(1e9, 1001).In(time.FixedZone("", 3600))}
			game.Deadline, game.FinishedAt = Time{time.Unix(2e9, 0)}, Time{time.Unix(3e9, 0)}
		}
		want, err := json.Marshal(game)
		require.NoError(t, err)
		require.Equal(t, "kept"+string(want), string(game.AppendJSON([]byte("kept"))))
	}
}

func TestTextIsEscapedAsAnyString(t *testing.T) {
	t.Parallel()
	texts := []string{"Hoàng", "\u2028", "\xff"}
	for c := range 128 {
		texts = append(texts, "a"+string(rune(c)))
	}
	for _, text := range texts {
		want, err := json.Marshal(text)
		require.NoError(t, err)
		require.Equal(t, string(want), string(Text(text).append(nil)))
	}
}
