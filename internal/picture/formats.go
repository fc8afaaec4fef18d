package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
)

// SVG returns the picture as an SVG file that needs no style, script or other file.
func (p *Picture) SVG() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" fill="none" stroke-linecap="round">`, p.width, p.height)
	const stops = `<stop stop-color="%s"/><stop offset="1" stop-color="%s"/>`
	fmt.Fprintf(&out, `<linearGradient id="board" x2="0" y2="1">`+stops+`</linearGradient>`, hex(p.top), hex(p.bottom))
	for _, s := range [...]shading{blackStone, whiteStone} {
		fmt.Fprintf(&out, `<radialGradient id="%s" cx="%.2f" cy="%.2f" r="%.2f">`+stops+`</radialGradient>`,
			s.name, 0.5-lightOffset, 0.5-lightOffset, lightReach, hex(s.lit), hex(s.dark))
	}
	fmt.Fprintf(&out, `<rect width="%d" height="%d" fill="url(#board)"/>`, p.width, p.height)
	for _, s := range p.shapes {
		out.WriteString(s.svg())
	}
	out.WriteString("</svg>\n")
	return out.Bytes()
}

// PNG returns the picture as a PNG file.
func (p *Picture) PNG() ([]byte, error) {
	canvas := image.NewNRGBA(image.Rect(0, 0, p.width, p.height))
	for y := range p.height {
		ink := mix(p.top, p.bottom, float64(y)/float64(p.height))
		for x := range p.width {
			canvas.SetNRGBA(x, y, ink)
		}
	}
	for _, s := range p.shapes {
		paint(canvas, s)
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}

// paint lays a shape over the canvas. A pixel on its edge is covered in part, which smooths the edge.
func paint(canvas *image.NRGBA, s shape) {
	box := s.bounds().Intersect(canvas.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			ink, outside := s.sample(point{float64(x) + 0.5, float64(y) + 0.5})
			if outside < 0.5 {
				canvas.SetNRGBA(x, y, mix(canvas.NRGBAAt(x, y), ink, clamp(0.5-outside)*float64(ink.A)/255))
			}
		}
	}
}
