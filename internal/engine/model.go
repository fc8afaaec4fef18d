package engine

import "sync"

// cross is a cell's four shapes for one side, four bits for each line through it.
type cross uint16

func (c cross) along(direction int) shape { return shape(c >> (4 * direction) & 15) }

// threats says what a mark on a cell would do.
type threats uint8

const (
	isNear      threats = 1 << iota // joins a mark of its own side
	makesThree                      // an open one
	makesThrees                     // two open threes
	makesFour                       // at least one
	makesFourUp                     // a four, and something on another line
	makesFourThree
	makesFork // two ways to win at once
	makesFive
)

// suspect reports whether the cell may be forbidden in renju. Such a cell has
// makesThrees without makesThree, as no other can.
func (t threats) suspect() bool { return t&(makesThrees|makesThree) == makesThrees }

func (c cross) threats() (t threats) {
	var count [shapes]int
	for direction := range 4 {
		count[c.along(direction)]++
	}
	open, fours := count[openThree]+count[wideThree], count[four]+2*count[openFour]
	for flag, holds := range [...]bool{
		count[dead]+count[one]+count[openOne] < 4,
		open > 0,
		open > 1,
		fours > 0,
		fours > 0 && fours+open+count[three]+count[splitTwo]+count[openTwo]+count[wideTwo] > 1,
		fours > 0 && open > 0,
		fours > 1,
		count[five] > 0,
	} {
		if holds {
			t |= 1 << flag
		}
	}
	return t
}

// census counts a side's cells by threat, in fields of twelve bits.
type census uint64

const (
	fives census = (1<<12 - 1) << (12 * iota)
	forks
	fourThrees
	fours
	doubleThrees
)

func (t threats) census() (c census) {
	if t.suspect() {
		t &^= makesThrees
	}
	for field, flag := range [...]threats{makesFive, makesFork, makesFourThree, makesFour, makesThrees} {
		if t&flag != 0 {
			c |= 1 << (12 * field)
		}
	}
	return c
}

// presence has a bit for each kind of threat that a quiet position can hold.
func (c census) presence() (p int) {
	if c&fourThrees != 0 {
		p |= 1
	}
	if c&fours != 0 {
		p |= 2
	}
	if c&doubleThrees != 0 {
		p |= 4
	}
	if c&forks != 0 {
		p |= 8
	}
	return p
}

const (
	pairs     = int(shapes * (shapes + 1) / 2)
	presences = 16
	distances = 12
)

// weights are what the engine learned in play against itself. A cell is worth the
// sum over each pair of its four shapes.
type weights struct {
	// A position's score for the side to move, in units of scoreScale × scoreGrain to a logit.
	mover, waiter [pairs]int16
	presence      [2][presences]int16
	// How promising a move is, in units of orderScale to a logit: by what it makes,
	// what it blocks, and its distance from each of the last two moves.
	attack, defend [pairs]int16
	distance       [2][distances]int16
}

const (
	scoreScale = 200
	// scoreGrain is how much finer than a score its weights are.
	scoreGrain = 8
	orderScale = 100
)

// eachPair visits the weight index of each pair of a cell's shapes.
func (c cross) eachPair(visit func(int)) {
	for i := range 4 {
		for j := range i {
			visit(pairOf(c.along(i), c.along(j)))
		}
	}
}

func pairOf(a, b shape) int {
	low, high := int(min(a, b)), int(max(a, b))
	return high*(high+1)/2 + low
}

// model is weights summed up for each cross.
type model struct {
	*weights
	cells  [1 << 16]cellWorth
	order  [1 << 16]struct{ attack, defend int16 }
	census [256]census
	// restricted returns the model for renju's first player.
	restricted func() *model
}

type cellWorth struct {
	mover, waiter int16
	threats       threats
}

var learnedModel = sync.OnceValue(func() *model { return newModel(&learned) })

func newModel(w *weights) *model {
	m := sumUp(w)
	m.restricted = sync.OnceValue(func() *model { return restrictedModel(*w) })
	return m
}

func sumUp(w *weights) *model {
	m := &model{weights: w}
	for i := range m.census {
		m.census[i] = threats(i).census()
	}
	for i := range m.cells {
		c := cross(i)
		if max(c.along(0), c.along(1), c.along(2), c.along(3)) >= shapes {
			continue
		}
		m.cells[c].threats = c.threats()
		c.eachPair(func(pair int) {
			m.cells[c].mover += w.mover[pair]
			m.cells[c].waiter += w.waiter[pair]
			m.order[c].attack += w.attack[pair]
			m.order[c].defend += w.defend[pair]
		})
	}
	m.cells[0] = cellWorth{} // A taken or useless cell adds nothing to the score.
	return m
}
