package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
)

// point is a place in a picture, in pixels from its top left corner.
type point struct{ x, y float64 }

func (p point) plus(dx, dy float64) point { return point{p.x + dx, p.y + dy} }

func (p point) distance(q point) float64 { return math.Sqrt((p.x-q.x)*(p.x-q.x) + (p.y-q.y)*(p.y-q.y)) }

// around returns the pixels that are within reach of the box that two points span.
func around(p, q point, reach float64) image.Rectangle {
	return image.Rect(int(p.x), int(p.y), int(q.x), int(q.y)).Inset(-int(reach) - 2)
}

// shape is a part of a picture, which describes itself for each format.
type shape interface {
	svg() string
	bounds() image.Rectangle
	// sample returns the shape's colour at a point, and how far outside its edge the
	// point lies. Inside, the distance is negative.
	sample(at point) (ink color.NRGBA, outside float64)
}

// stroke is a straight line with round ends.
type stroke struct {
	from, to point
	width    float64
	ink      color.NRGBA
}

func (s stroke) svg() string {
	return fmt.Sprintf(`<path d="M%.1f %.1fL%.1f %.1f" stroke-width="%.1f" stroke="%s"/>`, s.from.x, s.from.y, s.to.x, s.to.y, s.width, hex(s.ink))
}

func (s stroke) bounds() image.Rectangle { return around(s.from, s.to, s.width/2) }

func (s stroke) sample(at point) (color.NRGBA, float64) {
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	along := clamp(((at.x-s.from.x)*dx + (at.y-s.from.y)*dy) / (dx*dx + dy*dy))
	return s.ink, at.distance(s.from.plus(along*dx, along*dy)) - s.width/2
}

// ring is the outline of a circle.
type ring struct {
	centre        point
	radius, width float64
	ink           color.NRGBA
}

func (r ring) svg() string {
	return fmt.Sprintf(`<circle cx="%.1f" cy="%.1f" r="%.1f" stroke-width="%.1f" stroke="%s"/>`, r.centre.x, r.centre.y, r.radius, r.width, hex(r.ink))
}

func (r ring) bounds() image.Rectangle { return around(r.centre, r.centre, r.radius+r.width/2) }

func (r ring) sample(at point) (color.NRGBA, float64) {
	return r.ink, math.Abs(at.distance(r.centre)-r.radius) - r.width/2
}

// tile is a filled square with round corners. It reaches from its centre to each side.
type tile struct {
	centre        point
	reach, corner float64
	ink           color.NRGBA
}

// dot returns a filled circle, which is a tile that is all corners.
func dot(centre point, radius float64, ink color.NRGBA) tile {
	return tile{centre, radius, radius, ink}
}

func (t tile) svg() string {
	return fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1[3]f" rx="%.1f" fill="%s"/>`, t.centre.x-t.reach, t.centre.y-t.reach, 2*t.reach, t.corner, hex(t.ink))
}

func (t tile) bounds() image.Rectangle { return around(t.centre, t.centre, t.reach) }

func (t tile) sample(at point) (color.NRGBA, float64) {
	flat := t.reach - t.corner
	beyond := point{max(0, math.Abs(at.x-t.centre.x)-flat), max(0, math.Abs(at.y-t.centre.y)-flat)}
	return t.ink, beyond.distance(point{}) - t.corner
}

// shading is a stone's colour where the light falls on it, and at its far side.
type shading struct {
	name      string
	lit, dark color.NRGBA
}

// The light falls lightOffset above and to the left of a stone's centre, and fades over
// lightReach. Both are parts of the stone's width.
const (
	lightOffset = 0.16
	lightReach  = 0.62
)

// stone is a circle that is lit from the top left.
type stone struct {
	centre point
	radius float64
	shading
}

func (s stone) svg() string {
	return fmt.Sprintf(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="url(#%s)"/>`, s.centre.x, s.centre.y, s.radius, s.name)
}

func (s stone) bounds() image.Rectangle { return around(s.centre, s.centre, s.radius) }

func (s stone) sample(at point) (color.NRGBA, float64) {
	width := 2 * s.radius
	light := s.centre.plus(-lightOffset*width, -lightOffset*width)
	return mix(s.lit, s.dark, clamp(at.distance(light)/(lightReach*width))), at.distance(s.centre) - s.radius
}

func clamp(part float64) float64 { return min(max(part, 0), 1) }

// mix returns the opaque colour that lies a part of the way from a to b.
func mix(a, b color.NRGBA, part float64) color.NRGBA {
	between := func(a, b uint8) uint8 { return uint8(float64(a) + part*(float64(b)-float64(a)) + 0.5) }
	return color.NRGBA{between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), 255}
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
