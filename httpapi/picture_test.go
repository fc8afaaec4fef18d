package httpapi_test

import (
	"bytes"
	"image/png"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestTheBoardAsAPicture(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Play(s.Create(ann, bob, `"rows":9`).ID, ann, bob, cell{4, 4})
	board := game.Path() + "/board?format="
	svg, file := s.Get(board+"svg"), s.Get(board+"png")
	assert.Equal(t, "image/svg+xml", svg.Header.Get("Content-Type"))
	assert.Equal(t, "default-src 'none'", svg.Header.Get("Content-Security-Policy"))
	assert.Equal(t, "image/png", file.Header.Get("Content-Type"))
	_, err := png.Decode(bytes.NewReader(file.Body))
	require.NoError(t, err)

	s.Play(game.ID, bob, ann, cell{0, 0})
	assert.NotEqual(t, svg.Body, s.Get(board+"svg").Body)
	assert.Equal(t, file.Body, s.Get(board+"png&ply=1").Body)
	assert.Equal(t, svg.Body, s.Get(board+"svg&at="+url.QueryEscape(game.UpdatedAt.Format(time.RFC3339Nano))).Body)
	assert.Contains(t, s.Do(apitest.Request{Method: "GET", Path: board + "gif", Malformed: true}).Problem(422, "invalid_value"), `"png"`)
}
