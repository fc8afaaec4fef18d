package web

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// quietZone is the blank margin that a scanner needs around a code, in modules.
const quietZone = 4

// qrCode is a QR code as SVG, for the template of that name.
type qrCode struct {
	// Size is its width in modules, with the quiet zone.
	Size int
	// Path draws the dark modules as lines one module thick, a row at a time.
	Path string
}

func newQRCode(text string) (qrCode, error) {
	code, err := qr.Encode(text, qr.M, qr.Unicode)
	if err != nil {
		return qrCode{}, err
	}
	size := code.Bounds().Dx()
	dark := func(x, y int) bool { return x < size && code.At(x, y) == color.Black }
	var path strings.Builder
	for y := range size {
		fmt.Fprintf(&path, "M%d %d.5", quietZone, quietZone+y)
		for x, pen := 0, 0; x < size; x++ {
			start := x
			for dark(x, y) {
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "m%d 0h%d", start-pen, x-start)
				pen = x
			}
		}
	}
	return qrCode{size + 2*quietZone, path.String()}, nil
}
