package picture

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// position is a picture, with its PNG read back.
type position struct {
	*Picture
	variant domain.Variant
	pixels  image.Image
}

func drawn(t *testing.T, variant string, first domain.Mark, names string) position {
	t.Helper()
	v, err := domain.ParseVariant(variant)
	require.NoError(t, err)
	board := domain.NewBoard(v, first)
	var moves []domain.Cell
	for name := range strings.FieldsSeq(names) {
		cell, _ := params.ParseCellName(name, v)
		require.NoError(t, board.Place(board.Next(), cell))
		moves = append(moves, cell)
	}
	p := New(board, moves)
	file, err := p.PNG()
	require.NoError(t, err)
	pixels, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	return position{p, v, pixels}
}

// inkAt returns the colour that lies some part of a cell to the right of a cell's centre.
func (p position) inkAt(name string, right float64) color.NRGBA {
	cell, _ := params.ParseCellName(name, p.variant)
	at := p.centre(cell).plus(right*p.step, 0)
	return color.NRGBAModel.Convert(p.pixels.At(int(at.x), int(at.y))).(color.NRGBA)
}

func TestWhoeverMovedFirstHasBlack(t *testing.T) {
	p := drawn(t, "gomoku", domain.O, "h8 i9 a1")
	assert.Less(t, p.inkAt("h8", 0).B, uint8(90))
	assert.Greater(t, p.inkAt("i9", 0).B, uint8(220))
	assert.Equal(t, highlight, p.inkAt("a1", 0), "the last move")
	assert.Equal(t, woodInk, p.inkAt("d4", 0.05), "a star point")
	assert.Equal(t, 2, bytes.Count(p.SVG(), []byte("url(#black)")))
}

func TestTheWinningLineIsStruck(t *testing.T) {
	const four = "a1 a9 b1 b9 c1 c9 d1 d9 "
	assert.Equal(t, highlight, drawn(t, "9x9", domain.X, four+"e1").inkAt("b1", 0.5))
	assert.NotEqual(t, highlight, drawn(t, "9x9", domain.X, four+"f1").inkAt("b1", 0.5))
}

func TestSmallBoardsShowXAndO(t *testing.T) {
	p := drawn(t, "8x20", domain.O, "a1 b2 c3")
	assert.Equal(t, rgb(0x2b6cb8), p.inkAt("b2", 0))
	assert.Equal(t, rgb(0xd9701a), p.inkAt("a1", 0.25))
	assert.Equal(t, p.top, p.inkAt("a1", 0))
	assert.NotEqual(t, p.top, p.inkAt("c3", 0), "the last move")
}

func TestBothFormatsHoldTheWholeBoard(t *testing.T) {
	for _, variant := range []string{"3x3", "3x50", "50x3", "9x50", "50x50"} {
		p := drawn(t, variant, domain.X, "")
		var svg struct {
			Width  int `xml:"width,attr"`
			Height int `xml:"height,attr"`
		}
		require.NoError(t, xml.Unmarshal(p.SVG(), &svg), variant)
		assert.NotContains(t, string(p.SVG()), "%!", variant)
		assert.Equal(t, image.Rect(0, 0, svg.Width, svg.Height), p.pixels.Bounds(), variant)
		assert.Equal(t, 600, max(svg.Width, svg.Height), variant)
		cells := around(p.at(-0.5, -0.5), p.at(float64(p.variant.Rows)-0.5, float64(p.variant.Cols)-0.5), 0)
		assert.True(t, cells.In(p.pixels.Bounds()), variant)
	}
}

func TestStarPoints(t *testing.T) {
	for variant, want := range map[string]string{
		"8x19": "", "9x9": "c7 g7 e5 c3 g3", "10x10": "c8 h8 c3 h3", "15x15": "d12 l12 h8 d4 l4", "19x19": "d16 j16 p16 d10 j10 p10 d4 j4 p4",
	} {
		v, err := domain.ParseVariant(variant)
		require.NoError(t, err)
		var names []string
		for _, star := range StarPoints(v) {
			names = append(names, params.CellName(star, v))
		}
		assert.Equal(t, want, strings.Join(names, " "), variant)
	}
}
