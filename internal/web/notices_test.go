package web_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func (p shown) unread() string { return p.ok().first("id", "unread").text() }

func TestTheFrontPageTellsWhatHappenedMeanwhile(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g := newGuest(t, s, ann)
	assert.Contains(t, g.get("/notices").ok().text(), "Nothing yet")
	lost := s.Win(bob, ann).ID
	challenge(s, bob, ann)
	assert.Equal(t, "2", g.get("/help").unread())
	away := g.get("/").first("id", "away")
	assert.Len(t, away.all("li"), 1, "the challenge stands above it")
	assert.Equal(t, "/games/"+lost, away.link("You lost against bob."))
	assert.Regexp(t, `New: bob challenges you.*New: You lost`, g.get("/notices").first("id", "notices").text())

	assert.Equal(t, "2", g.post("/notices/read", "game="+lost).follow().unread(), "one is about another game")
	front := g.get("/").press("mark-read")
	assert.Equal(t, []string{"/", "", ""}, []string{front.address, front.unread(), front.first("id", "away").text()})
	assert.Regexp(t, `^Notices bob challenges you.* You lost`, g.get("/notices").first("id", "notices").text())
	assert.Equal(t, "", g.post("/notices/read", "game="+s.Win(ann, bob).ID).follow().unread())
}

func TestThePagesCanBeInstalled(t *testing.T) {
	s, _, _ := annAndBob(t)
	g := newGuest(t, s, apitest.Player{})
	var manifest struct {
		Display string
		Icons   []struct{ Src, Sizes string }
	}
	require.NoError(t, json.Unmarshal([]byte(g.get(g.get("/").first("rel", "manifest").attr("href")).ok().body), &manifest))
	assert.Equal(t, "standalone", manifest.Display)
	require.NotEmpty(t, manifest.Icons)
	for _, icon := range manifest.Icons {
		drawn, err := png.Decode(bytes.NewReader([]byte(g.get(icon.Src).ok().body)))
		require.NoError(t, err)
		size := drawn.Bounds().Size()
		assert.Equal(t, icon.Sizes, strconv.Itoa(size.X)+"x"+strconv.Itoa(size.Y))
		assert.NotEqual(t, drawn.At(0, 0), drawn.At(size.X/3, size.Y/3), "the cross")
	}
	assert.Equal(t, http.StatusNotFound, g.get("/icons/9999.png").status)
}
