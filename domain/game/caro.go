package game

// caro lets five or more win, but not exactly five between two opposing marks. The edge blocks nothing.
type caro struct{}

func (caro) wins(r run) bool { return r.overline || !r.enclosed }

func (caro) winLength() int { return five }

func (caro) title(v Variant) string { return "Caro " + v.size() }
