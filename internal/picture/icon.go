package picture

// Icon draws the site's emblem, a cross and a ring, on a square of so many pixels. The emblem
// stays inside the circle that a phone may crop an icon to.
func Icon(size int) *Picture {
	p := &Picture{width: size, height: size, top: rgb(0xfffdf8), bottom: rgb(0xfffdf8)}
	unit := float64(size) / 100
	at := func(x, y float64) point { return point{x * unit, y * unit} }
	blue, orange := rgb(0x3b82d0), rgb(0xd9731a)
	p.add(
		stroke{at(27, 27), at(46, 46), 7 * unit, blue},
		stroke{at(46, 27), at(27, 46), 7 * unit, blue},
		ring{at(62.5, 62.5), 11.5 * unit, 7 * unit, orange},
	)
	return p
}
