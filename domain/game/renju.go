package game

import "slices"

// renju lets the second player win with five or more, and the first only with exactly five. The
// first player may not make an overline, two fours or two threes, unless the move also makes five.
type renju struct{}

func (renju) wins(r run) bool { return !r.overline || !r.byFirst }

func (renju) winLength() int { return five }

func (renju) title(v Variant) string { return "Renju " + v.size() }

func (renju) fouls(b *Board) func(Cell) Foul {
	j := &renjuJudge{variant: b.variant, cells: slices.Clone(b.cells), own: b.first[0]}
	return func(c Cell) Foul {
		j.lookAhead = maxLookAhead
		return j.foul(c)
	}
}

// maxLookAhead bounds the further marks that are tried to judge one cell. Whether a three counts
// depends on whether its next mark is allowed, and so on, which on a crafted board could take
// exponential time. Beyond the bound, a mark that is still in question is taken as allowed.
const maxLookAhead = 100

// renjuJudge tries the first player's marks on its own copy of the cells.
type renjuJudge struct {
	variant   Variant
	cells     []byte
	own       byte
	lookAhead int
}

// stretch is what lies along one direction through a cell, taken as the first player's.
type stretch struct {
	// length is that of the unbroken run through the cell.
	length int
	// ends are the two cells just beyond that run. joined is the length that a mark on each would
	// give the run, or 0 if it is not free.
	ends   [2]Cell
	joined [2]int
}

// waysToFive counts the marks that would make the run exactly five.
func (s stretch) waysToFive() (n int) {
	for _, length := range s.joined {
		if length == five {
			n++
		}
	}
	return n
}

// fours counts the fours in the line. An unbroken four is one, even if it has two ways to five.
func (s stretch) fours() int {
	if s.length == five-1 {
		return min(s.waysToFive(), 1)
	}
	return s.waysToFive()
}

func (j *renjuJudge) holds(c Cell, content byte) bool {
	return j.variant.Contains(c) && j.cells[j.variant.number(c)] == content
}

// follow counts the first player's marks that follow c, and returns the cell after them.
func (j *renjuJudge) follow(c, step Cell) (n int, end Cell) {
	for end = c.plus(step, 1); j.holds(end, j.own); end = end.plus(step, 1) {
		n++
	}
	return n, end
}

func (j *renjuJudge) stretch(c, step Cell) stretch {
	s := stretch{length: 1}
	steps := [...]Cell{step, {-step.Row, -step.Col}}
	for side, step := range steps {
		n, end := j.follow(c, step)
		s.length, s.ends[side] = s.length+n, end
	}
	for side, end := range s.ends {
		if j.holds(end, 0) {
			beyond, _ := j.follow(end, steps[side])
			s.joined[side] = s.length + 1 + beyond
		}
	}
	return s
}

// foul judges a mark on a free cell.
func (j *renjuJudge) foul(c Cell) Foul {
	foul, _ := j.judge(c)
	return foul
}

// judge returns why a mark on a free cell is forbidden, if it is, and whether it makes exactly five.
func (j *renjuJudge) judge(c Cell) (foul Foul, wins bool) {
	var lines [len(directions)]stretch
	overline, fours := false, 0
	for i, step := range directions {
		if lines[i] = j.stretch(c, step); lines[i].length == five {
			return "", true
		}
		overline, fours = overline || lines[i].length > five, fours+lines[i].fours()
	}
	switch {
	case overline:
		return Overline, false
	case fours >= 2:
		return DoubleFour, false
	case j.twoThrees(c, lines):
		return DoubleThree, false
	}
	return "", false
}

// twoThrees reports whether a mark on c makes a three in two of its lines.
func (j *renjuJudge) twoThrees(c Cell, lines [len(directions)]stretch) bool {
	j.cells[j.variant.number(c)] = j.own
	defer func() { j.cells[j.variant.number(c)] = 0 }()

	// A line looks like a three if one more mark would make an unbroken four with two ways to five.
	var makers [len(directions)][]Cell
	possible := 0
	for i, line := range lines {
		for side, end := range line.ends {
			if line.joined[side] == five-1 && j.stretch(end, directions[i]).waysToFive() == 2 {
				makers[i] = append(makers[i], end)
			}
		}
		possible += min(len(makers[i]), 1)
	}
	threes := 0
	for i := 0; i < len(makers) && possible >= 2 && threes < 2; i++ {
		if slices.ContainsFunc(makers[i], j.playable) {
			threes++
		} else if len(makers[i]) > 0 {
			possible--
		}
	}
	return threes == 2
}

// playable reports whether a mark that would turn a three into a four is allowed and makes no five.
func (j *renjuJudge) playable(c Cell) bool {
	if j.lookAhead == 0 {
		return true
	}
	j.lookAhead--
	foul, wins := j.judge(c)
	return foul == "" && !wins
}
