package paging

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
)

func TestLimits(t *testing.T) {
	size, start, err := Resolve("games", Request{})
	require.NoError(t, err)
	assert.Equal(t, 50, size)
	assert.Nil(t, start)
	for limit, want := range map[int]int{-1: 0, 0: 0, 1: 1, 200: 200, 201: 0} {
		size, _, err := Resolve("games", Request{Limit: &limit})
		assert.Equal(t, want, size)
		assert.Equal(t, want == 0, game.CodeOf(err) == game.CodeInvalidValue)
	}
}

func TestTheExtraItemStartsTheNextPage(t *testing.T) {
	items, itself := []Position{{9, 1}, {0, 2}, {-7, 3}}, func(p Position) Position { return p }
	assert.Equal(t, Page[Position]{Items: items}, Cut("games", items, 3, itself))
	page := Cut("games", items, 2, itself)
	assert.Equal(t, items[:2], page.Items)
	_, start, err := Resolve("games", Request{Cursor: page.NextCursor})
	require.NoError(t, err)
	assert.Equal(t, &items[2], start)
}

func TestWrongCursorsAreRefused(t *testing.T) {
	good := Position{1_700_000_000_000_000, 42}.cursor("games")
	wrong := []string{"?", good + "A", Position{1, 1}.cursor("ratings"), Position{1 << 58, 1}.cursor("games"), Position{-1 << 57, 1}.cursor("games")}
	for i := 1; i < len(good); i++ {
		wrong = append(wrong, good[:i], good[:i]+string(good[i]^1)+good[i+1:])
	}
	for _, cursor := range wrong {
		_, _, err := Resolve("games", Request{Cursor: cursor})
		assert.Equal(t, game.CodeInvalidRequest, game.CodeOf(err), cursor)
	}
}

func FuzzCursor(f *testing.F) {
	f.Add(Position{5, 6}.cursor("games"))
	f.Fuzz(func(t *testing.T, cursor string) {
		if _, start, err := Resolve("games", Request{Cursor: cursor}); err != nil {
			assert.Equal(t, game.CodeInvalidRequest, game.CodeOf(err))
		} else if cursor != "" {
			assert.Equal(t, cursor, start.cursor("games"))
		}
	})
}
